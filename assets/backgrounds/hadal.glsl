// The Hadal zone: a view steeply down a trench whose walls somebody carved, to a glow far below. A stone
// face, a thicket of crystals, a ring gate and a temple climb out of the glow in turn.
// A boss turns the glow to fire, and the carvings burn with it.
//
// Unlike the other zones, this one is in true perspective. The trench runs away from the diver, and the
// bridges and landmarks are drawn on upright planes that stand across it.

// How fast the diver sinks, in units a second.
const float DESCENT = 40.0;
// How far each wall is from the diver.
const float HALF_WIDTH = 250.0;

// The line of sight through a point: how far it goes to the right, down and ahead, for each unit of range.
vec3 sight_line(vec2 point) {
    return vec3(point.x, 321.0 + 0.743 * point.y, 357.0 - 0.669 * point.y);
}

// How clearly something is seen at this range, from 0 to 1.
float clarity_at(float range) {
    return 1.0 / (1.0 + 0.075 * range * range);
}

// Angular writing, with one stroke in each square of side 1, from 0 to 1.
float glyphs(vec2 grid, float blur) {
    vec2 cell = floor(grid), local = fract(grid) - 0.5;
    float roll = lot(cell.x + 29.0 * mod(cell.y, 64.0));
    local *= sign(fract(roll * vec2(2.0, 4.0)) - 0.5);
    float hook = abs(max(local.x, local.y) - 0.24), stroke = abs(roll < 0.5 ? local.x + 0.2 : local.x + local.y + 0.1);
    return within(0.03, 0.07 + blur, max(min(hook, stroke), max(abs(local.x), abs(local.y)) - 0.28));
}

// Both walls: storeys of arched galleries between fluted piers, under friezes of writing.
void cover_with_walls(inout Scene scene, vec2 point, vec3 sight, float range, vec3 glow, float seconds, float menace) {
    vec2 place = vec2(0.5 * sight.z, 0.75 * sight.y) * range + vec2(0.0, 0.75 * seconds * DESCENT);
    // The two walls are out of step, so that neither mirrors the other.
    place += sign(point.x) * vec2(30.0, 70.0);
    // Far carving is finer than a pixel, and would shimmer, so it blurs and then fades to plain stone.
    float blur = 1.0 + 1.5 * range * range, detail = within(1.4, 5.0, range);
    float bay = repeated(place.x, 150.0), storey = mod(place.y, 300.0);
    vec3 wear = hills(place * vec2(0.035, 0.03));
    Slab block = paving(place * vec2(0.022, 0.03) + 0.15 * wear.z);

    vec2 arch = vec2(bay, min(storey - 140.0, 0.0));
    float radius = length(arch) + 0.1, opening = min(40.0 - radius, 270.0 - storey);
    float hollow = smoothstep(-blur, blur, opening);
    float moulding = within(0.0, blur, abs(opening + 7.0) - 7.0);
    float pier = smoothstep(-blur, blur, abs(bay) - 58.0) * step(76.0, storey);
    float frieze = within(0.0, blur, abs(storey - 38.0) - 22.0);
    float cornice = within(0.0, blur, abs(abs(storey - 38.0) - 30.0) - 8.0);
    vec2 page = vec2(place.x / 37.5, (storey - 16.0) / 44.0 + floor(place.y / 300.0));
    float writing = frieze * glyphs(page, 0.012 * blur);

    // The tilt along the wall and down it.
    vec2 tilt = 0.25 * wear.xy + 0.5 * block.offset;
    tilt += pier * vec2(repeated(place.x - 75.0, 150.0) / 17.0, 0.0) - moulding * arch / radius * (opening + 7.0) / 8.0;
    tilt.y += cornice * repeated(storey - 8.0, 60.0) / 7.0;
    // The far side of each opening faces the diver.
    float jamb = smoothstep(-blur, blur, max(bay - 14.0, storey - 228.0));
    tilt = mix(tilt, vec2(-0.8, 0.0), hollow);
    // On the screen those two ways lead to the vanishing points of `sight_line`.
    vec2 ahead = normalize(vec2(0.0, -432.0) - point), down = normalize(vec2(0.0, 533.0) - point);
    vec2 screen_tilt = vec2(-0.4 * sign(point.x), 0.15) + detail * (tilt.x * ahead + tilt.y * down);

    vec3 paint = mix(vec3(0.5, 0.58, 0.62), vec3(0.95, 0.78, 0.42), max(cornice, moulding));
    paint *= 0.75 + 0.4 * wear.z + 0.25 * block.roll + 0.25 * pier;
    paint *= 0.6 + 0.4 * smoothstep(0.0, 0.14, block.margin);
    paint *= mix(1.0 - 0.4 * frieze, 0.45 * jamb, hollow);
    float clarity = clarity_at(range);
    cover(scene, vec3(screen_tilt, 9.0), mix(vec3(0.4, 0.43, 0.42), paint, detail), clarity);
    float pulse = 0.6 + 0.4 * undulation(place.y / 1200.0 + seconds * 0.1);
    float lit_room = 0.45 * hollow * (1.0 - jamb) * smoothstep(120.0, 240.0, storey);
    shine(scene, glow * clarity * detail * (writing * pulse * (0.7 + 0.5 * menace) + lit_room));
}

// Arched bridges, one above another, on the plane that is `ahead` of the diver.
void cover_with_bridges(inout Scene scene, vec3 sight, float ahead, float seconds) {
    float range = ahead / sight.z;
    vec2 place = vec2(sight.x * range, repeated(sight.y * range + seconds * DESCENT + ahead, 800.0));
    if (!is_near(place, vec2(HALF_WIDTH, 260.0))) return;
    float deck = 40.0 * sight.y / sight.z, down = place.y - 0.0005 * place.x * place.x;
    float underside = 36.0 + 0.0022 * place.x * place.x - down;
    float arcade = length(vec2(repeated(place.x, 56.0), min(down - 44.0, 0.0))) - 17.0;
    float inside = min(min(down + deck, underside), max(arcade, 24.0 - underside));
    vec2 tilt = vec2(0.0, down < 0.0 ? -0.8 : within(10.0, 30.0, underside));
    inside = min(inside, HALF_WIDTH - abs(place.x));
    cover(scene, vec3(tilt, inside / range), vec3(0.5, 0.52, 0.52), clarity_at(0.8 * range));
}

// A landmark's shape, its paint, and its own light.
struct Carving {
    vec3 shape;
    vec3 paint;
    vec3 radiance;
};

const vec3 STONE = vec3(0.62, 0.7, 0.7);
const vec3 GOLD = vec3(1.35, 0.85, 0.36);

// The tilt of a rounded swelling with these radii.
vec2 swelling(vec2 offset, vec2 radii) {
    vec2 scaled = offset / radii;
    return 2.6 * scaled * max(1.0 - dot(scaled, scaled), 0.0);
}

// A sleeping face in a crown of rays. A boss opens its eyes.
Carving stone_face(vec2 local, vec3 glow, float menace) {
    vec2 at = vec2(abs(local.x), local.y);
    vec3 head = rounded(at * vec2(1.0 + 0.0005 * at.y, 0.64), 132.0);
    float radius = 132.0 - head.z, ray = repeated(at.x / max(radius - 0.64 * at.y, 1.0), 0.2) * 10.0;
    vec3 crown = vec3(0.7 * ray, -0.2, min(225.0 - 45.0 * abs(ray) - radius, 60.0 - at.y + 0.3 * at.x));
    crown = joined(crown, strip(at.y - 60.0, 30.0, vec2(0.0, 1.0)));

    vec2 eye = at - vec2(56.0, -18.0);
    float nose = clamp((at.y + 50.0) / 120.0, 0.0, 1.0), lips = at.y - 118.0 + 0.003 * at.x * at.x;
    vec2 socket = -0.8 * swelling(eye + vec2(0.0, 6.0), vec2(54.0, 46.0));
    vec2 tilt = 0.8 * head.xy + socket + swelling(eye, vec2(38.0, 24.0));
    vec2 ridge = swelling(vec2(at.x, max(at.y - 50.0, 0.0)), vec2(14.0 + 18.0 * nose, 26.0));
    tilt += 1.4 * within(66.0, 76.0, at.y) * nose * ridge;
    tilt += swelling(vec2(at.x, abs(lips) - 9.0), vec2(52.0, 14.0)) * vec2(0.5, sign(lips));
    float almond = 1.0 - eye.x * eye.x / 1200.0;
    float opening = (3.0 + 12.0 * menace) * almond - abs(eye.y - 9.0 * almond * (1.0 - menace));
    float slit = smoothstep(-1.5, 2.5, opening);
    float mouth = within(1.0, 5.0, abs(lips)) * within(36.0, 50.0, at.x);
    float creases = max(mouth, blob(at - vec2(0.0, 76.0), vec2(34.0, 12.0)));
    creases = max(creases, 0.7 * within(1.0, 6.0, abs(eye.y + 26.0 + 18.0 * almond)) * step(-0.5, almond));
    float band = smoothstep(-2.0, 2.0, -104.0 - at.y + 0.002 * at.x * at.x);
    vec3 diadem = GOLD * (0.8 + 0.2 * undulation(at.y * 0.035 - at.x * at.x * 0.00007));
    vec3 paint = mix(STONE * 1.2 * (1.0 - 0.8 * creases), diadem, band);

    float is_face = smoothstep(-2.0, 2.0, head.z);
    vec3 shape = vec3(mix(crown.xy, tilt, is_face) * vec2(sign(local.x), 1.0), max(head.z, crown.z));
    return Carving(shape, mix(GOLD * (0.15 + 0.7 * smoothstep(0.0, 50.0, -head.z)), paint, is_face), 0.7 * glow * slit);
}

// The shape of a pointed prism that grows from the origin, with three faces showing.
vec3 crystal(vec2 local, vec2 heading, float reach, float girth) {
    vec2 sideways = vec2(-heading.y, heading.x);
    float across = dot(local, sideways), from_tip = reach - dot(local, heading);
    float taper = min(girth, 0.55 * from_tip);
    float facet = sign(across) * smoothstep(-1.5, 1.5, abs(across) - 0.4 * taper);
    return vec3(0.85 * facet * sideways + 0.7 * heading * step(taper, girth - 0.1), taper - abs(across));
}

// Great crystals that grow from both walls and cross in the middle.
Carving crystals(vec2 local) {
    vec2 left = local - vec2(-300.0, 90.0), right = local - vec2(300.0, 230.0);
    vec3 shape = crystal(left, vec2(0.8, -0.6), 520.0, 44.0);
    shape = joined(shape, crystal(right, vec2(-0.87, -0.5), 440.0, 48.0));
    shape = joined(shape, crystal(left, vec2(0.45, -0.89), 420.0, 30.0));
    shape = joined(shape, crystal(right, vec2(-0.42, -0.91), 400.0, 34.0));
    shape = joined(shape, crystal(left, vec2(0.87, 0.5), 290.0, 32.0));
    shape = joined(shape, crystal(right, vec2(-0.92, 0.39), 260.0, 28.0));
    float fire = 0.5 + 0.5 * undulation(dot(local, shape.xy + 0.4) * 0.004 + shape.x);
    vec3 paint = mix(vec3(0.75, 0.4, 1.2), vec3(0.45, 0.95, 1.1), fire);
    return Carving(shape, paint, paint * (0.03 + 0.08 * fire * fire + 0.12 * within(0.0, 6.0, shape.z)));
}

// Two rings of writing that turn against each other.
Carving ring_gate(vec2 local, vec3 glow, float seconds) {
    local.y *= 0.72;
    float radius = length(local) + 0.1, is_outer = step(150.0, radius);
    float off_middle = radius - mix(108.0, 196.0, is_outer), girth = mix(22.0, 34.0, is_outer);
    float turn = fract(atan(local.y, local.x + 0.001) / 6.28319 + seconds * (0.01 - 0.015 * is_outer));
    float rim = smoothstep(-1.5, 1.5, abs(off_middle) - 0.65 * girth);
    vec3 ring = strip(off_middle, girth, local / radius * (0.3 + 0.7 * rim));
    float writing = glyphs(vec2(turn * 26.0, 0.5 + off_middle / (1.4 * girth)), 0.04) * (1.0 - rim);
    vec3 spokes = strip(repeated(turn, 0.125) * 6.28 * radius, 7.0, vec2(-local.y, local.x) / radius);
    spokes = trimmed(spokes, 26.0 - abs(radius - 146.0));
    vec3 beam = trimmed(strip(local.y, 26.0, vec2(0.0, 1.0)), radius - 226.0);
    return Carving(joined(ring, joined(spokes, beam)), mix(0.6 * STONE, GOLD, rim), 0.7 * glow * writing);
}

// A temple of five storeys on a bridge, with the glow between its pillars.
Carving temple(vec2 local, vec3 glow) {
    float aside = abs(local.x);
    float storey = clamp(floor((local.y + 300.0) / 110.0), 0.0, 4.0), down = local.y + 300.0 - 110.0 * storey;
    float width = 40.0 + 36.0 * storey;
    float tiles = 0.4 * undulation(local.x / (width + abs(down)) * 7.0);
    float eaves = width - 44.0 + 0.033 * down * down;
    vec3 roof = vec3(tiles, 0.02 * down - 0.5, min(min(down, 48.0 - down), eaves - aside));
    vec3 pillar = strip(repeated(local.x + 18.0, 36.0), 8.0, vec2(1.0, 0.0));
    vec3 hall = vec3(pillar.xy * step(0.0, pillar.z), min(width - 12.0 - aside, min(down - 40.0, 112.0 - down)));
    float underside = 300.0 + 0.003 * aside * aside;
    vec3 bridge = vec3(0.0, 0.4 * undulation(local.y * 0.03), min(local.y - 250.0, underside - local.y));
    vec3 spire = rod(local, vec2(0.0, -270.0), vec2(0.0, -370.0), vec2(11.0, 2.0));
    bool is_roof = max(roof.z, spire.z) > -1.0;
    float gap = is_roof || local.y > 250.0 ? 0.0 : 1.0 - coverage(pillar.z);
    vec3 shape = is_roof ? joined(roof, spire) : joined(hall, bridge);
    shape.z = max(shape.z, hall.z);
    return Carving(shape, is_roof ? GOLD : STONE * (1.0 - 0.8 * gap), 0.8 * glow * gap * smoothstep(40.0, 120.0, down));
}

// The landmarks, one above another on the plane that is `ahead` of the diver.
void cover_with_landmarks(inout Scene scene, vec3 sight, float ahead, vec3 glow, float seconds, float menace) {
    float range = ahead / sight.z, spacing = 0.25 * TOUR_SECONDS * DESCENT;
    float depth = sight.y * range + mod(seconds, TOUR_SECONDS) * DESCENT - 760.0;
    vec2 local = vec2(sight.x * range, repeated(depth, spacing));
    if (!is_near(local, vec2(HALF_WIDTH + 2.0, 500.0))) return;
    float index = mod(floor(depth / spacing + 0.5), 4.0);
    Carving carving;
    if (index < 0.5) carving = stone_face(local, glow, menace);
    else if (index < 1.5) carving = crystals(local);
    else if (index < 2.5) carving = ring_gate(local, glow, seconds);
    else carving = temple(local, glow);

    vec3 wear = hills(local * 0.05);
    vec3 shape = trimmed(carving.shape + 0.12 * wear, HALF_WIDTH - abs(local.x));
    shape.z /= range;
    float clarity = clarity_at(range);
    cover(scene, shape, carving.paint * (1.0 + 0.3 * wear.z), clarity);
    shine(scene, carving.radiance * clarity * coverage(shape.z));
}

vec3 backdrop(vec2 point, float seconds, float menace) {
    vec3 glow = mix(vec3(0.03, 0.3, 0.27), vec3(0.38, 0.13, 0.03), menace);
    vec3 gloom = mix(vec3(0.045, 0.045, 0.16), vec3(0.07, 0.02, 0.09), menace);
    float rays = swell(vec2(14.0 * point.x / (620.0 - point.y), seconds * 0.15));
    vec3 fog = gloom + glow * blob(point - vec2(0.0, 400.0), vec2(460.0, 900.0)) * (0.7 + 0.35 * rays);
    Scene scene = open_water(fog, vec3(0.17, 0.1, 0.2) + 0.85 * glow, normalize(vec2(0.0, 620.0) - point));

    // The diver rolls a little from side to side.
    vec2 rolled = rotation(0.07 * undulation(seconds / 40.0)) * point;
    vec3 sight = sight_line(rolled);
    cover_with_walls(scene, rolled, sight, HALF_WIDTH / max(abs(sight.x), 4.0), glow, seconds, menace);
    cover_with_bridges(scene, sight, 1700.0, seconds);
    cover_with_bridges(scene, sight, 1050.0, seconds);
    cover_with_landmarks(scene, sight, 560.0, glow, seconds, menace);
    shine(scene, 0.12 * glow * rays * rays * smoothstep(-400.0, 300.0, point.y));
    return illuminate(scene, point, seconds);
}
