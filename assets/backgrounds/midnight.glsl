// The Midnight zone: a sunless canyon, lit by veils of plankton and by what grows on its walls.
// A boss turns it wine red.

// Folded curtains of light, each sharp along its lower hem and fading upwards, from 0 to 1.
float plankton_veil(vec2 point, float seconds) {
    float fold = swell(vec2(point.x * 0.005 + seconds * 0.04, point.y * 0.003));
    float rise = fract((point.y + 0.4 * point.x) / 430.0 + 0.55 * fold);
    float pleats = swell(vec2(point.x * 0.06 + fold * 9.0, seconds * 0.25 + point.y * 0.004));
    return rise * rise * rise * within(0.88, 1.0, rise) * (0.45 + 0.55 * pleats) * (0.4 + fold);
}

// A crust of tiny lights that brighten in slow waves, from 0 to 1.
float polyps(vec2 point, float seconds) {
    float wave = 0.6 + 0.4 * sin(seconds * 0.9 + point.y * 0.021 + point.x * 0.013);
    vec2 grid = mat2(0.8, 0.6, -0.6, 0.8) * point / 7.0;
    vec4 roll = dice(floor(grid));
    return wave * roll.w * blob(fract(grid) - 0.25 - 0.5 * roll.xy, vec2(0.25));
}

vec3 backdrop(vec2 point, float seconds, float menace) {
    vec3 haze = mix(vec3(0.058, 0.055, 0.17), vec3(0.105, 0.032, 0.095), menace);
    vec3 life = mix(vec3(0.02, 0.17, 0.2), vec3(0.19, 0.08, 0.07), menace);
    vec3 water = haze * (0.5 + 0.6 * blob(point + vec2(0.0, 140.0), vec2(900.0, 760.0)));

    vec3 colour = water + 0.5 * haze * light_shafts(point, seconds) * within(-400.0, 200.0, point.y);
    float far_rock = crags(point * 1.6 + vec2(0.0, seconds * 11.0), 210.0);
    colour = mix(colour, water * (0.6 + 0.2 * within(0.0, 24.0, far_rock)), smoothstep(-2.5, 2.5, far_rock));

    float veil = plankton_veil(point + vec2(0.0, seconds * 10.0), seconds);
    colour += mix(1.1 * haze, life, min(1.5 * veil, 1.0)) * veil;
    colour += haze * far_jellies(point + vec2(40.0, seconds * 14.0), seconds, 290.0);

    vec2 wall = point + vec2(0.0, seconds * 20.0);
    float near_rock = crags(wall, 185.0);
    float crust = within(0.0, 30.0, near_rock);
    vec3 stone = 0.28 * water + life * crust * (0.25 * crust * crust + polyps(wall, seconds));
    colour = mix(colour, stone, smoothstep(-1.0, 1.0, near_rock));

    return colour + vec3(0.08, 0.09, 0.13) * marine_snow(point, seconds);
}
