// The Twilight zone: the last of the sun, with shoals and a whale against it. A boss turns it violet.

// A ribbon of small fish that winds across the water, from 0 to 1.
float shoal(vec2 point, float seconds) {
    point.y += 46.0 * sin(point.x * 0.007 + seconds * 0.13) + 0.22 * point.x;
    vec2 grid = vec2(point.x - seconds * 17.0, point.y + seconds * 7.0) / vec2(19.0, 8.0);
    grid.x += 0.41 * floor(grid.y);
    vec2 cell = floor(grid);
    vec4 roll = dice(cell);
    float crowding = sin(cell.y * 0.085) * (0.8 + 0.2 * sin(cell.x * 0.17 + cell.y * 0.05));
    vec2 local = (fract(grid) - 0.35 - 0.3 * roll.xy) * vec2(19.0, 8.0);
    float fish = blob(local, vec2(6.5, 1.9 + 0.13 * clamp(local.x, -6.0, 6.0)));
    return min(2.0 * fish, 1.0) * step(0.72 + 0.3 * roll.z, crowding);
}

// The shadow of a whale, seen from below, that crosses every two minutes, from 0 to 1.
float whale(vec2 point, float seconds) {
    vec2 local = mat2(0.94, 0.34, -0.34, 0.94) * (point + vec2(0.0, 120.0)) / 130.0;
    local.x += mod(seconds / 7.5 + 7.0, 16.0) - 8.0;
    float aft = clamp(0.5 + 0.5 * local.x, 0.0, 1.0);
    float side = abs(local.y + 0.07 * aft * aft * sin(local.x * 2.0 - seconds * 0.8));
    float girth = 0.5 * sqrt(aft) * (1.0 - aft) * (1.25 - 0.6 * aft) + 0.03 * aft;
    float body = within(-0.02, 0.02, max(side - girth, abs(local.x) - 1.0));
    float flipper = blob(vec2(local.x + 0.42 - 0.9 * side * side - 0.1 * side, side - 0.28), vec2(0.11, 0.36));
    float fluke = blob(vec2(local.x - 0.96 - 0.5 * side, side - 0.08), vec2(0.12, 0.26));
    return max(body, smoothstep(0.0, 0.5, max(flipper, fluke)));
}

vec3 backdrop(vec2 point, float seconds, float menace) {
    float height = within(-480.0, 480.0, point.y);
    vec3 sunlight = mix(vec3(0.05, 0.125, 0.125), vec3(0.12, 0.06, 0.15), menace);
    vec3 shallows = mix(vec3(0.018, 0.115, 0.18), vec3(0.075, 0.06, 0.19), menace);
    vec3 water = mix(vec3(0.018, 0.045, 0.125), shallows, height);
    water += 0.4 * sunlight * blob(point - vec2(-70.0, -480.0), vec2(640.0, 560.0));

    vec3 colour = water * (1.0 - 0.3 * whale(point, seconds));
    float far_rock = crags(point * 1.5 + vec2(0.0, seconds * 9.0), 250.0);
    colour = mix(colour, water * 0.8, smoothstep(-3.0, 3.0, far_rock));
    colour += sunlight * shoal(point, seconds) * (0.45 - 0.3 * menace);
    colour += sunlight * far_jellies(point + vec2(90.0, seconds * 11.0), seconds, 210.0) * (0.3 + 0.4 * menace);

    float near_rock = crags(point + vec2(0.0, seconds * 16.0), 235.0);
    vec3 stone = water * (0.42 + 0.3 * within(0.0, 26.0, near_rock));
    colour = mix(colour, stone, smoothstep(-1.0, 1.0, near_rock));

    colour += sunlight * light_shafts(point, seconds) * (0.14 + 0.54 * height);
    return colour + vec3(0.07, 0.1, 0.12) * marine_snow(point, seconds);
}
