// Helpers for every zone's `backdrop`. Lengths are in field units, and y points down.
// The diver sinks, so scenery rises: that also sets it apart from bullets, which mostly fall.
// The particles and the seabed scene are also compiled after this file, so it knows nothing of light.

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

// A cheap sine, from -1 to 1, that repeats when `turns` grows by 1.
float undulation(float turns) {
    float part = fract(turns) - 0.5;
    return part * (16.0 * abs(part) - 8.0);
}

// A number from 0 to 1 for each whole number, far from those of its neighbours.
float lot(float index) {
    float seed = fract(index * 0.618034 + 0.31) * 9.0;
    return fract(seed * (seed + 3.7));
}

// Turns a vector clockwise on the screen. Multiplying from the right turns it back.
mat2 rotation(float angle) {
    float cosine = cos(angle), sine = sin(angle);
    return mat2(cosine, sine, -sine, cosine);
}

// Smooth hills about 1 across: the way downhill in x and y, and the height, from -0.5 to 0.5, in z.
vec3 hills(vec2 point) {
    vec2 cell = floor(point);
    vec2 part = point - cell;
    vec2 blend = part * part * (3.0 - 2.0 * part);
    vec4 corners = scramble(cell.x + vec4(0.0, 1.0, 0.0, 1.0), cell.y + vec4(0.0, 0.0, 1.0, 1.0));
    vec2 rows = mix(corners.xz, corners.yw, blend.x);
    vec2 columns = mix(corners.xy, corners.zw, blend.y);
    vec2 downhill = vec2(columns.x - columns.y, rows.x - rows.y) * 6.0 * part * (1.0 - part);
    return vec3(downhill, mix(rows.x, rows.y, blend.y) - 0.5);
}

// One of the stones, each about 1 across, of a crazy paving.
struct Slab {
    // From the stone's middle.
    vec2 offset;
    // How far it is to the nearest crack, from 0 to about 0.6.
    float margin;
    // A number from 0 to 1 that differs from stone to stone.
    float roll;
};

Slab paving(vec2 point) {
    vec2 cell = floor(point);
    vec4 x = cell.x + vec4(0.0, 1.0, 0.0, 1.0), y = cell.y + vec4(0.0, 0.0, 1.0, 1.0);
    vec4 rolls = scramble(x, y);
    x = point.x - x - 0.6 * (rolls - 0.5);
    y = point.y - y - 0.6 * (fract(rolls * 7.0) - 0.5);
    vec4 squares = x * x + y * y;
    float nearest = min(min(squares.x, squares.y), min(squares.z, squares.w));
    vec4 chosen = step(squares, vec4(nearest));
    squares += 9.0 * chosen;
    float next = min(min(squares.x, squares.y), min(squares.z, squares.w));
    return Slab(vec2(dot(x, chosen), dot(y, chosen)), min(next - nearest, 0.6), fract(dot(rolls, chosen) * 31.0));
}

// How far `value` is past the nearest multiple of `spacing`. It is negative short of one.
float repeated(float value, float spacing) {
    return (fract(value / spacing + 0.5) - 0.5) * spacing;
}

// A shape is a vec3. Its x and y are the surface's tilt: 0 where it faces the diver, and about 1 long,
// pointing outwards, at a rounded edge. Its z is how many units inside the edge the point is.

// The shape of something round, at `offset` from its middle or its axis.
vec3 rounded(vec2 offset, float radius) {
    return vec3(offset / max(radius, 0.5), radius - length(offset));
}

// The shape of a rod with round ends, whose radius goes from `radii.x` to `radii.y`.
vec3 rod(vec2 point, vec2 start, vec2 end, vec2 radii) {
    vec2 axis = end - start;
    float along = clamp(dot(point - start, axis) / dot(axis, axis), 0.0, 1.0);
    return rounded(point - start - axis * along, mix(radii.x, radii.y, along));
}

// The shape of two things together.
vec3 joined(vec3 one, vec3 other) {
    return one.z > other.z ? one : other;
}

// The shape of two things that flow into each other over about `fillet` units.
vec3 melded(vec3 one, vec3 other, float fillet) {
    float share = clamp(0.5 + 0.5 * (one.z - other.z) / fillet, 0.0, 1.0);
    return mix(other, one, share) + vec3(0.0, 0.0, fillet * share * (1.0 - share));
}

// The shape of a strip, at `offset` from its middle line, which runs at right angles to `across`.
vec3 strip(float offset, float radius, vec2 across) {
    return vec3(across * offset / max(radius, 0.5), radius - abs(offset));
}

// A shape cut off where `inside` is negative.
vec3 trimmed(vec3 shape, float inside) {
    return vec3(shape.xy, min(shape.z, inside));
}

// A shape that hides only `opacity`, from 0 to 1, of what is behind it.
vec3 faded(vec3 shape, float opacity) {
    return vec3(shape.xy, clamp(shape.z + 1.0, 0.0, 2.0) * opacity - 1.0);
}

// A shape that was drawn in the frame `point * frame`, with its tilt turned back to the screen's.
vec3 turned(vec3 shape, mat2 frame) {
    return vec3(frame * shape.xy, shape.z);
}

// The shape of ledged cliffs, which leave water open for roughly `clearing` units to each side of x = 0.
vec3 cliffs(vec2 place, float clearing) {
    // Further out, where only menus see them, the cliffs break into a row of stacks.
    float aside = abs(place.x) - clearing;
    aside -= 560.0 * floor(max(aside + 140.0, 0.0) / 560.0);
    vec3 mass = hills(place * vec2(0.004, 0.0052) + clearing);
    float ledge = fract(place.y * 0.0058 + 0.9 * mass.z + 0.4 * sign(place.x));
    float shelf = min(ledge * 7.0, (1.0 - ledge) * 1.17);
    float inside = min(aside, 280.0 - aside) + 120.0 * mass.z + 44.0 * (shelf - 0.6);
    float edge = within(-20.0, 110.0, inside);
    float shelf_top = within(0.1, 0.2, ledge) * smoothstep(0.0, 0.03, ledge);
    vec2 tilt = vec2(sign(place.x) * sign(aside - 140.0) * edge, 0.3 - 1.2 * shelf_top);
    return vec3(tilt + 0.3 * mass.xy, inside);
}

// The landmarks come round again after this many seconds.
const float TOUR_SECONDS = 120.0;

// The seconds since a landmark was level with the middle of the field, from -60 to 60.
float since(float arrival, float seconds) {
    return repeated(seconds - arrival, TOUR_SECONDS);
}

// Where `point` is on a landmark that rises at `speed` and is in the middle of the field at `arrival`.
vec2 passing(vec2 point, float seconds, float arrival, float speed) {
    return point + vec2(0.0, speed * since(arrival, seconds));
}

// Whether `point` is in the box that reaches this far from the origin. A GPU skips a landmark that fails
// this test, but llvmpipe runs both sides of every branch, so there a zone costs the sum of its landmarks.
bool is_near(vec2 point, vec2 reach) {
    return abs(point.x) < reach.x && abs(point.y) < reach.y;
}
