// The Abyss: black basalt with embers in its cracks, and a vast spiral shell far below.
// A boss wakes the shell, and the embers go cold.

// The lit seams of a chambered shell that turns slowly about the origin, from 0 to about 1.
float great_shell(vec2 point, float seconds) {
    float radius = length(point) + 1.0;
    // The nudge keeps atan defined at the origin. Every use of `turn` repeats once a revolution.
    float turn = atan(point.y, point.x + 0.001) / 6.28319 + fract(seconds * 0.004);
    float whorl = fract(1.5 * log(radius) - turn);
    float chamber = fract(turn * 22.0 + 3.4 * whorl * (1.0 - whorl) - whorl);
    float wall = whorl * whorl * whorl * within(0.96, 1.0, whorl);
    float septum = chamber * chamber * within(0.86, 1.0, chamber) * whorl * within(0.9, 1.0, whorl);
    float pulse = 0.75 + 0.25 * sin(radius * 0.018 - seconds * 0.8);
    return (0.6 * wall + 0.55 * septum) * pulse * smoothstep(2.0, 50.0, radius) * within(60.0, 620.0, radius);
}

vec3 backdrop(vec2 point, float seconds, float menace) {
    vec3 ember = mix(vec3(0.24, 0.065, 0.035), vec3(0.1, 0.05, 0.22), menace);
    vec3 ghost = mix(vec3(0.015, 0.11, 0.115), vec3(0.045, 0.14, 0.16), menace);
    float depth = smoothstep(-160.0, 520.0, point.y);

    vec2 rising = point + vec2(0.0, seconds * 26.0);
    float billow = swell(rising * 0.006);
    float smoke = 0.6 * billow + 0.4 * swell(rising * vec2(0.019, 0.011) + 2.5 * billow + seconds * 0.05);
    vec3 water = vec3(0.008, 0.02, 0.042) + ember * depth * (0.25 + 0.8 * smoke) + 0.3 * ghost * smoke;

    vec3 colour = water + ghost * great_shell(point + vec2(0.0, 110.0), seconds) * (1.2 - 0.5 * smoke);
    float far_rock = crags(point * vec2(2.2, 1.1) + vec2(0.0, seconds * 7.0), 440.0);
    colour = mix(colour, water * 0.62, smoothstep(-3.0, 3.0, far_rock));

    vec2 wall = point + vec2(0.0, seconds * 15.0);
    float near_rock = crags(wall * vec2(1.0, 0.7), 200.0);
    // Cracks follow the rock's own contours, which saves a second noise.
    float crack = within(0.0, 1.6, abs(mod(near_rock, 19.0) - 9.5));
    float heat = smoothstep(0.35, 0.9, swell(wall * 0.012 + vec2(seconds * 0.08, 0.0)));
    vec3 stone = 0.25 * water + ember * (heat * (0.7 * crack + 0.1) + 0.22 * within(0.0, 6.0, near_rock) * (0.3 + depth));
    colour = mix(colour, stone, smoothstep(-1.0, 1.0, near_rock));

    return colour + mix(vec3(0.07, 0.1, 0.1), 0.7 * ember, depth) * marine_snow(point, seconds);
}
