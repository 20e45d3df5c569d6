// The Midnight zone: a sunless canyon that only the bullets light. A wreck is wedged across it, with its
// anchor hanging far below; then come glass sponges and a great jellyfish.
// A boss turns the water wine red, and an eye opens in the far wall.

// How fast the middle distance rises, in units a second.
const float DESCENT = 22.0;

// The masts, torn sails and shrouds of the wreck, in its own frame.
void cover_with_rigging(inout Scene scene, vec2 local, mat2 frame, float rot, float seconds) {
    // The foremast is a smaller copy of the mainmast.
    vec2 mast = local.x < -45.0 ? (local - vec2(-112.0, 0.0)) * 1.25 : local - vec2(28.0, 0.0);
    float is_upper = step(mast.y, -172.0);
    float drop = mast.y + 170.0 + 72.0 * is_upper + 0.1 * mast.x;
    float width = 68.0 - 20.0 * is_upper;
    float fold = undulation(mast.x * 0.04 + 0.3 * undulation(drop * 0.008 - seconds * 0.08));
    float above_tatters = 1.3 * width - drop + 5.0 * fold - 80.0 * rot * rot;
    float cloth = min(min(drop, width - 5.0 - abs(mast.x) - 0.06 * drop), above_tatters);
    cover(scene, turned(vec3(0.55 * fold, drop / 90.0 - 0.6, cloth), frame), vec3(0.85, 0.8, 0.68), 0.72);

    float spread = abs(mast.x) / max(mast.y + 185.0, 1.0);
    float ropes = 1.0 - min(abs(repeated(spread, 0.085)) * (mast.y + 185.0), abs(repeated(mast.y, 12.0)) + 0.3);
    vec3 shrouds = vec3(0.0, -0.4, min(min(ropes, 200.0 * (0.26 - spread)), min(mast.y + 120.0, -mast.y)));
    vec3 pole = trimmed(strip(mast.x, 6.0 + 0.012 * mast.y, vec2(1.0, 0.0)), min(-mast.y, mast.y + 280.0));
    vec3 yard = trimmed(strip(drop, 3.2, vec2(0.0, 1.0)), width - abs(mast.x));
    vec3 bowsprit = rod(local, vec2(-170.0, -22.0), vec2(-270.0, -84.0), vec2(6.0, 2.0));
    cover(scene, turned(joined(joined(shrouds, pole), joined(yard, bowsprit)), frame), vec3(0.7, 0.48, 0.3), 0.85);
}

// A galleon, bow down, whose side is stove in.
void cover_with_wreck(inout Scene scene, vec2 local, float seconds) {
    mat2 frame = rotation(-0.24);
    local = local * frame;
    if (!is_near(local, vec2(280.0, 290.0))) return;
    float rot = swell(local * vec2(0.07, 0.03));
    cover_with_rigging(scene, local, frame, rot, seconds);

    // The planks follow the sheer, which sweeps up to both ends.
    float down = local.y + 0.0007 * local.x * local.x;
    float deck = -22.0 * step(96.0, local.x) - 22.0 * step(136.0, local.x) - 14.0 * step(local.x, -128.0);
    float below = max(down, 0.0) / 105.0;
    float from_bow = local.x + 200.0 - 75.0 * below * below - 15.0 * below;
    float from_stern = 196.0 - local.x - 0.2 * down - 20.0 * below * below;
    float ends = min(from_bow, from_stern);
    float inside = min(min(down - deck + 11.0, 105.0 - down), ends);
    float rail = max(abs(down - deck + 9.0) - 2.0, 0.0) * max(abs(repeated(local.x, 9.0)) - 1.5, 0.0);
    inside = min(inside, max(down - deck, 1.0 - rail));

    float plank = floor(down / 8.0), across = fract(down / 8.0) - 0.5;
    float roll = lot(plank * 13.0 + floor(local.x / 52.0 + lot(plank)));
    float wale = within(2.0, 4.0, abs(repeated(down - 4.0, 40.0)));
    vec2 tilt = vec2(0.8 * sign(local.x) * within(0.0, 50.0, ends), below - 0.5 + 0.7 * across - 0.4 * wale);
    vec3 paint = mix(vec3(0.72, 0.45, 0.26), vec3(0.3, 0.55, 0.4), smoothstep(0.5, 1.0, rot + 0.3 * below));
    paint = mix(paint * (0.7 + 0.4 * roll) * (1.0 - 2.2 * across * across), vec3(1.0, 0.75, 0.3), 0.7 * wale);

    float port = max(abs(repeated(local.x, 38.0)), abs(down - 24.0));
    paint *= (1.0 + 0.6 * within(8.5, 10.0, port)) * smoothstep(6.0, 7.5, port);
    float breach_width = 40.0 + 26.0 * lot(plank) - 0.035 * (down - 62.0) * (down - 62.0);
    float breach = smoothstep(-2.0, 2.0, breach_width - abs(local.x + 36.0));
    vec3 rib = strip(repeated(local.x - 14.0 * below * below, 17.0), 3.5, vec2(1.0, 0.0));
    paint = mix(paint, vec3(0.5, 0.36, 0.24) * coverage(rib.z), breach);
    cover(scene, turned(vec3(mix(tilt, rib.xy, breach), inside), frame), paint, 0.92);

    // Something glows in the cabin and in the hold.
    float cabin = within(7.0, 9.0, abs(down + 12.0)) * step(abs(local.x - 150.0), 37.0);
    float windows = cabin * within(4.0, 6.0, abs(repeated(local.x, 15.0)));
    float hold = breach * (1.0 - coverage(rib.z)) * below * coverage(inside);
    shine(scene, vec3(0.01, 0.13, 0.11) * (windows * (0.4 + 0.6 * rot) + hold));
}

// The shape of an anchor, whose ring is at the origin.
vec3 anchor(vec2 local) {
    float side = sign(local.x);
    vec2 mirrored = vec2(abs(local.x), local.y);
    vec2 bow = mirrored - vec2(0.0, 150.0);
    float radius = length(bow) + 0.1, hoop = length(local) + 0.1;
    vec3 shape = trimmed(strip(radius - 112.0, 5.0 + 0.09 * bow.y, bow / radius), bow.y - 24.0);
    shape = melded(shape, rod(mirrored, vec2(0.0, 30.0), vec2(0.0, 268.0), vec2(9.0, 13.0)), 14.0);
    vec2 palm = (mirrored - vec2(112.0, 142.0)) * rotation(0.28);
    float barb = min(0.42 * palm.y - abs(palm.x), 44.0 + 0.5 * abs(palm.x) - palm.y);
    shape = joined(shape, vec3(0.6 * sign(palm.x), -0.3, barb));
    shape = joined(shape, rod(mirrored, vec2(0.0, 58.0), vec2(82.0, 58.0), vec2(11.0, 7.0)));
    shape = joined(shape, strip(hoop - 22.0, 6.0, mirrored / hoop));
    return shape * vec3(side, 1.0, 1.0);
}

// A chain that hangs for `drop` units to the origin, and the anchor on its end.
void cover_with_chain(inout Scene scene, vec2 local, float drop, float seconds) {
    local.x += (local.y + drop) * 0.02 * undulation(seconds * 0.05);
    if (!is_near(local + vec2(0.0, 0.5 * drop - 150.0), vec2(150.0, 0.5 * drop + 150.0))) return;
    float along = repeated(local.y + 62.0, 64.0);
    vec2 offset = vec2(local.x, along - clamp(along, -10.0, 10.0));
    float radius = length(offset) + 0.1;
    vec3 open_link = strip(radius - 12.0, 4.8, offset / radius);
    vec3 edge_link = rod(vec2(local.x, repeated(local.y + 30.0, 64.0)), vec2(0.0, -14.0), vec2(0.0, 14.0), vec2(5.2));
    vec3 shape = joined(trimmed(joined(open_link, edge_link), -12.0 - local.y), anchor(local));
    vec3 rust = hills(local * 0.09);
    vec3 paint = mix(vec3(0.55, 0.62, 0.68), vec3(1.0, 0.48, 0.2), rust.z + 0.5);
    cover(scene, shape + rust * vec3(0.25, 0.25, 2.0), paint, 0.92);
}

// A row of glass sponges: curved vases of lattice, whose feet are at y = 0.
void cover_with_sponges(inout Scene scene, vec2 place, float seconds, float clarity) {
    if (place.y > 40.0 || place.y < -380.0) return;
    place.x += place.x * place.y * 0.0003;
    float roll = lot(floor(place.x / 112.0) + 20.0 * clarity + 2.0);
    float height = 170.0 + 170.0 * roll, rise = -place.y / height;
    float across = repeated(place.x - 56.0, 112.0) + 14.0 * undulation(0.5 * rise + roll * 3.0);
    float girth = (9.0 + rise * (58.0 - 34.0 * rise)) * (0.8 + 0.3 * roll);
    float side = clamp(across / max(girth, 1.0), -1.0, 1.0), bulge = sqrt(1.0 - side * side);
    float below_lip = place.y + height - 10.0 * bulge;
    float around = side * (1.2 + 0.6 * side * side);
    float weave = max(undulation(around + below_lip / 19.0), undulation(around - below_lip / 19.0));
    float glass = max(smoothstep(0.4, 1.0, weave), max(side * side, within(2.0, 6.0, abs(below_lip))));
    glass = below_lip < -3.0 ? within(1.0, 5.0, below_lip + 20.0 * bulge) : glass;
    vec3 shape = vec3(0.9 * side, -0.3, min(girth - abs(across), below_lip + 20.0 * bulge + 2.0));
    shape = faded(shape, (0.3 + 0.7 * glass) * within(0.0, 40.0, place.y));
    cover(scene, shape, vec3(0.85, 1.0, 1.05), clarity);
    float pulse = 0.7 + 0.3 * undulation(0.6 * rise - seconds * 0.12 + roll);
    shine(scene, vec3(0.02, 0.12, 0.14) * coverage(shape.z) * pulse * clarity * max(rise, 0.0));
}

// A jellyfish as wide as the canyon, with the middle of its hem at the origin.
void cover_with_jellyfish(inout Scene scene, vec2 local, float seconds) {
    local.x += 0.16 * local.y;
    if (!is_near(local - vec2(0.0, 170.0), vec2(170.0, 310.0))) return;
    float beat = 0.04 * undulation(seconds * 0.2);
    vec2 dome = local / vec2(135.0 + 135.0 * beat, 115.0 - 115.0 * beat);
    float radius = length(dome);
    float meridian = dome.x * inversesqrt(max(1.0 - dome.y * dome.y, 0.05));
    float rib = undulation(3.0 * meridian * (1.0 + 0.4 * dome.x * dome.x));
    float hem = 20.0 * (1.0 - dome.x * dome.x) + 3.0 * rib - local.y;

    float sway = 0.05 * undulation(local.y * 0.003 - seconds * 0.1 + local.x * 0.002);
    float across = local.x * (1.0 + local.y * 0.001) + local.y * sway;
    float frill = undulation(local.y * 0.022 + lot(floor(across / 36.0)) - seconds * 0.15);
    float girth = 12.0 + 2.0 * undulation(local.y * 0.06) - local.y * 0.025;
    vec3 arms = strip(repeated(across + 18.0, 36.0) + 4.0 * frill, girth, vec2(0.6, 0.0));
    arms = trimmed(arms, 72.0 - abs(across));
    arms.y = 0.5 * frill;
    vec3 threads = trimmed(strip(repeated(across, 21.0), 0.8, vec2(0.0)), 134.0 - abs(across));
    float trail = smoothstep(-50.0, 20.0, local.y) * within(100.0, 470.0, local.y);
    vec3 shape = faded(joined(arms, threads), 0.85 * trail);
    cover(scene, shape, vec3(1.0, 0.55, 0.8), 0.8);
    shine(scene, vec3(0.09, 0.025, 0.11) * coverage(shape.z));

    float rim = max(radius * radius * radius, within(0.0, 16.0, hem));
    vec3 bell = faded(vec3(dome + vec2(0.2 * rib, 0.0), min(110.0 * (1.0 - radius), hem)), 0.55 + 0.4 * min(rim, 1.0));
    cover(scene, bell, vec3(0.8, 0.6, 1.0), 0.85);
    vec3 skin = vec3(0.04, 0.06, 0.17) * (rim + 0.4 * smoothstep(0.6, 1.0, rib));
    vec3 heart = vec3(0.2, 0.03, 0.1) * blob(local + vec2(0.0, 36.0), vec2(80.0, 52.0));
    shine(scene, coverage(bell.z) * (skin + heart));
}

// An eye in the far wall, which is shut while `menace` is 0.
void cover_with_eye(inout Scene scene, vec2 local, float seconds, float menace) {
    float open = 105.0 * menace * (1.0 - local.x * local.x / 44000.0) - abs(local.y) - 2.0;
    float lids = within(0.0, 80.0, -open) * menace;
    float wrinkle = 0.6 * sign(local.y) * undulation(open * 0.035);
    cover(scene, faded(vec3(0.0, wrinkle, 1.0), lids), vec3(0.5, 0.35, 0.4), 0.5);

    vec2 gaze = local - vec2(24.0 * undulation(seconds * 0.04), 6.0);
    float radius = length(gaze) + 0.1;
    float fibres = swell(gaze / radius * 13.0 + radius * 0.012);
    float pupil = 24.0 * (1.0 - gaze.y * gaze.y / 8000.0) - abs(gaze.x);
    float iris = within(96.0, 118.0, radius) * smoothstep(0.0, 4.0, -pupil) * (0.45 + 0.55 * fibres);
    cover(scene, vec3(local / 150.0, 0.5 * open), vec3(0.15 + 0.4 * iris), 0.8);
    vec3 fire = mix(vec3(0.17, 0.025, 0.03), vec3(0.27, 0.14, 0.03), within(0.0, 60.0, -pupil));
    shine(scene, fire * iris * smoothstep(0.0, 30.0, open));
}

// The film of living light on the ledges of a rock, which brightens in slow waves, from 0 to 1.
float crust(vec3 rock, vec2 place, float seconds) {
    float wave = 0.55 + 0.45 * undulation(place.x * 0.002 + place.y * 0.0013 + seconds * 0.08);
    return wave * smoothstep(0.45, 1.5, -rock.y) * coverage(rock.z);
}

vec3 backdrop(vec2 point, float seconds, float menace) {
    vec3 haze = mix(vec3(0.03, 0.048, 0.14), vec3(0.095, 0.018, 0.06), menace);
    vec3 life = mix(vec3(0.0, 0.12, 0.12), vec3(0.17, 0.05, 0.02), menace);
    vec3 fog = haze * (0.35 + 0.85 * blob(point + vec2(0.0, 220.0), vec2(800.0, 760.0)));
    Scene scene = open_water(fog, mix(vec3(0.13, 0.21, 0.34), vec3(0.27, 0.11, 0.17), menace), vec2(0.3, -0.9));

    vec2 far = point * 2.1 + vec2(0.0, seconds * DESCENT);
    vec3 folds = hills(far * vec2(0.007, 0.002));
    vec2 folded = far * vec2(0.75, 0.32) + 70.0 * folds.z;
    cover_with_rock(scene, vec3(0.7 * folds.xy, 99.0), folded, vec3(0.5, 0.55, 0.7), 0.32 + 0.4 * folds.z);
    if (menace > 0.0) cover_with_eye(scene, point + vec2(0.0, 90.0), seconds, menace);

    cover_with_jellyfish(scene, passing(point - vec2(20.0, 0.0), seconds, 93.0, 26.0), seconds);
    vec2 garden = passing(point, seconds, 72.0, DESCENT);
    garden.y -= 0.0009 * min(garden.x * garden.x, 9e4);
    cover_with_sponges(scene, 1.6 * garden + vec2(30.0, -20.0), seconds, 0.55);
    cover_with_sponges(scene, garden * vec2(1.15, 1.0) + vec2(56.0, 0.0), seconds, 0.85);
    vec2 wreck = passing(point, seconds, 11.0, DESCENT);
    cover_with_chain(scene, wreck - vec2(-15.0, 520.0), 450.0, seconds);

    vec2 middle = 1.4 * (point + vec2(0.0, seconds * DESCENT));
    vec3 bridge = strip(garden.y - 30.0, 26.0 + 0.1 * min(abs(garden.x), 300.0), vec2(0.0, 1.0));
    vec3 wall = melded(cliffs(middle, 250.0), bridge, 30.0);
    wall = cover_with_rock(scene, wall, middle, vec3(0.55, 0.55, 0.65), 0.7);
    scene.colour += life * crust(wall, middle, seconds);
    cover_with_wreck(scene, wreck, seconds);

    vec2 near = 0.8 * point + vec2(0.0, seconds * 1.4 * DESCENT);
    wall = cover_with_rock(scene, cliffs(near, 205.0), near, vec3(0.62, 0.55, 0.52), 0.92);
    scene.colour += life * crust(wall, near, seconds);
    return illuminate(scene, point, seconds);
}
