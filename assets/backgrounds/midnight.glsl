// The Midnight zone: a sunless canyon.

vec3 backdrop(vec2 point, float seconds, float menace) {
    vec3 fog = mix(vec3(0.03,0.04,0.12), vec3(0.1,0.02,0.06), menace) * (0.4 + blob(point - vec2(0.0, -1.0 * 400.0), vec2(900.0)));
    Scene scene = open_water(fog, vec3(0.08,0.12,0.25), vec2(0.0, -1.0));
    vec2 far = point * 2.4 + vec2(0.0, seconds * 26.0);
    cover_with_rock(scene, cliffs(far, 220.0), far, vec3(0.5, 0.55, 0.6), 0.35);
    vec2 middle = point * 1.55 + vec2(0.0, seconds * 26.0);
    cover_with_rock(scene, cliffs(middle, 240.0), middle, vec3(0.5, 0.55, 0.6), 0.65);
    vec2 near = point + vec2(0.0, seconds * 26.0);
    cover_with_rock(scene, cliffs(near, 215.0), near, vec3(0.6, 0.55, 0.5), 0.92);
    return illuminate(scene, point, seconds);
}
