// Helpers for every zone's `backdrop`. Lengths are in field units, and y points down.
// The diver sinks, so scenery rises: that also sets it apart from bullets, which mostly fall.

// Four unrelated numbers from 0 to 1, one for each pair of whole numbers (x[i], y[i]).
// There is no sine in it, because GPUs disagree about the sines of large angles.
vec4 scramble(vec4 x, vec4 y) {
    vec4 seed = fract(x * 0.1373 + y * 0.2917 + 0.31) * 23.0 + fract(x * 0.6131 - y * 0.4219) * 7.0;
    return fract(seed * (seed + 11.7));
}

// Four unrelated numbers from 0 to 1 for one cell of a grid.
vec4 dice(vec2 cell) {
    return scramble(cell.x + vec4(0.0, 37.0, 71.0, 113.0), cell.y + vec4(0.0, 59.0, 17.0, 83.0));
}

// Smooth noise from 0 to 1, with features about 1 across.
float swell(vec2 point) {
    vec2 cell = floor(point);
    vec2 blend = smoothstep(0.0, 1.0, point - cell);
    vec4 corners = scramble(cell.x + vec4(0.0, 1.0, 0.0, 1.0), cell.y + vec4(0.0, 0.0, 1.0, 1.0));
    vec2 rows = mix(corners.xz, corners.yw, blend.x);
    return mix(rows.x, rows.y, blend.y);
}

// 1 up to `inner`, easing to 0 at `outer`.
float within(float inner, float outer, float value) {
    return 1.0 - smoothstep(inner, outer, value);
}

// 1 at `point` = 0, easing to 0 on the ellipse with these radii.
float blob(vec2 point, vec2 radii) {
    vec2 scaled = point / radii;
    float rest = max(1.0 - dot(scaled, scaled), 0.0);
    return rest * rest;
}

// One soft fleck in each square of side `spacing`, rising at `speed` units a second.
float snow(vec2 point, float seconds, float spacing, float radius, float speed) {
    vec2 grid = (point + vec2(9.0 * sin(seconds * 0.23 + spacing), seconds * speed)) / spacing;
    vec4 roll = dice(floor(grid) + spacing);
    vec2 offset = (fract(grid) - 0.12 - 0.76 * roll.xy) * spacing;
    return blob(offset, vec2(radius * (0.6 + 0.4 * roll.z))) * roll.w;
}

// Three depths of marine snow: faint when small, and fainter still when near and out of focus.
float marine_snow(vec2 point, float seconds) {
    return 0.7 * snow(point, seconds, 31.0, 1.3, 9.0)
        + snow(point, seconds, 67.0, 1.9, 21.0)
        + 0.28 * snow(point, seconds, 173.0, 9.0, 46.0);
}

// Rays that fan out from a point far above the top left, from 0 to 1.
float light_shafts(vec2 point, float seconds) {
    float bearing = (point.x + 230.0) / (point.y + 1000.0);
    float broad = swell(vec2(bearing * 15.0 + seconds * 0.05, seconds * 0.11));
    float fine = swell(vec2(bearing * 47.0 - seconds * 0.09, seconds * 0.19));
    return broad * (0.25 + 0.75 * broad) * (0.45 + 0.55 * fine);
}

// Ledged pillars of rock, positive inside and about 1 a unit near the edge. They thin out towards
// x = 0, so that water stays open for roughly `clearing` units to each side.
float crags(vec2 point, float clearing) {
    float mass = swell(point * vec2(0.0075, 0.0026) + clearing);
    float ledges = swell(vec2(point.x * 0.014, point.y * 0.034 + mass * 3.0));
    float rubble = swell(point * vec2(0.07, 0.1));
    float opening = within(0.0, 2.0 * clearing, abs(point.x));
    return 150.0 * (mass - 0.46 - 0.66 * opening) + 24.0 * (ledges - 0.5) + 6.0 * rubble;
}

// Far jellyfish, in some of the squares of side `spacing`, from 0 to about 1.
float far_jellies(vec2 point, float seconds, float spacing) {
    vec2 grid = point / spacing;
    grid.y += 0.37 * floor(grid.x);
    vec4 roll = dice(floor(grid) + spacing);
    float beat = sin(seconds * 1.3 + roll.z * 6.3);
    // In radii of the bell, from the middle of its hem.
    vec2 local = (fract(grid) - vec2(0.25 + 0.5 * roll.x, 0.2 + 0.15 * roll.y)) / (0.06 + 0.05 * roll.z);
    local.x += (roll.x - 0.5) * 0.5 * local.y;
    float dome = length(local * vec2(1.0 + 0.08 * beat, 1.0 - 0.08 * beat));
    float hem = local.y - 0.22 * (1.0 - local.x * local.x);
    float bell = within(0.9, 1.05, dome) * within(-0.05, 0.12, hem) * (0.4 + 0.6 * dome * dome * dome);
    float across = local.x + 0.06 * local.y * sin(local.y * 1.7 - seconds * 1.3 + local.x * 2.0);
    float strands = smoothstep(0.2, 1.0, cos(across * 17.0)) * within(0.6, 0.9, abs(across));
    float trail = strands * smoothstep(0.0, 0.2, hem) * within(0.0, 5.5, local.y);
    return (bell + 0.5 * trail + 0.22 * blob(local, vec2(1.8))) * step(0.45, roll.w);
}
