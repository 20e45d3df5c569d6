// The water between the eye and what it sees, which the floor and its creatures fade into alike.

// Its colour, and how much of a thing it hides. It clears as the eye rises, or nothing would be left to see.
vec4 water(vec3 eye, vec3 point) {
    vec3 way = point - eye;
    float far = length(way);
    vec3 color = mix(vec3(0.02, 0.13, 0.22), vec3(0.07, 0.36, 0.46), smoothstep(-0.5, 0.12, way.y / far));
    float thickness = far / (90.0 + 6.0 * eye.y);
    return vec4(color, 1.0 - exp(-thickness * (0.45 + 0.55 * thickness)));
}
