// The Twilight zone: the last of the sun, over a kelp wall, a whale and her calf, a reef arch, a wheeling
// shoal and a flight of mantas. A boss turns the water violet, and winds it into a whirlpool.

// How fast the middle distance rises, in units a second.
const float DESCENT = 22.0;

// The net of light that waves make, with meshes about 1 across, from 0 to 1.
float caustics(vec2 point, float seconds) {
    point += 0.13 * vec2(undulation(point.y * 0.7 + seconds * 0.11), undulation(point.x * 0.6 - seconds * 0.09));
    float thread = max(1.0 - 1.8 * paving(point + vec2(seconds * 0.1, 0.0)).margin, 0.0);
    return thread * thread * thread;
}

// Rays that fan out from the sun, from 0 to 1.
float sun_shafts(vec2 point, float seconds) {
    float bearing = (point.x + 90.0) / (point.y + 640.0);
    float broad = swell(vec2(bearing * 9.0 + seconds * 0.05, seconds * 0.13));
    return broad * broad * (0.75 + 0.25 * undulation(bearing * 6.1 - seconds * 0.04 + broad));
}

// The underside of the waves, which recedes from the top of the picture, from 0 to 1.
float sea_surface(vec2 point, float seconds) {
    float nearness = max(-30.0 - point.y, 40.0);
    return caustics(vec2(point.x * 3.4, 1500.0) / nearness, seconds) * smoothstep(90.0, 300.0, nearness);
}

// The arms of a whirlpool, from 0 to 1.
float whirlpool(vec2 point, float seconds) {
    point.y *= 1.35;
    float radius = length(point) + 1.0;
    float spiral = atan(point.y, point.x + 0.001) * 0.477465 + 1.7 * log(radius) + seconds * 0.12;
    float arm = fract(spiral);
    return arm * arm * within(0.8, 1.0, arm) * (0.8 + 0.2 * undulation(5.0 * spiral)) * smoothstep(10.0, 90.0, radius);
}

// A row of kelp. `place` is measured from the tallest tips, and the stalks fade into the gloom below.
void cover_with_kelp(inout Scene scene, vec2 place, float seconds, float clarity) {
    if (place.y < 0.0 || place.y > 1000.0) return;
    place.x += 13.0 * undulation(place.y * 0.0021 + place.x * 0.0011 - seconds * 0.07);
    float stalk = floor(place.x / 96.0 + 0.5), roll = lot(stalk + 40.0 * clarity);
    float across = repeated(place.x, 96.0) + 4.0 * undulation(place.y * 0.003 + roll);
    float side = sign(across), out_from = abs(across);
    float below_tip = place.y - 230.0 * roll * roll - 40.0;

    // Blades leave the stalk steeply, on each side in turn, and droop towards their ends.
    float row = (below_tip + out_from * (1.9 - 0.017 * out_from)) / 40.0 + 0.25 * side;
    float blade_roll = lot(floor(row) + 7.0 * stalk + side);
    float along = out_from / (31.0 + 12.0 * blade_roll);
    float off_rib = (fract(row) - 0.5) * 40.0 + 1.1 * undulation(out_from * 0.07 + blade_roll - seconds * 0.25);
    vec3 blade = strip(off_rib, 54.0 * along * (1.0 - along), vec2(0.7 * side, 0.7));
    blade.xy = 0.6 * blade.xy + vec2(blade_roll - 0.5, -0.3);
    blade.z = min(0.6 * blade.z, 20.0 * floor(row) - 5.0);
    vec3 shape = joined(blade, trimmed(strip(across, 2.2, vec2(1.0, 0.0)), below_tip - 50.0));

    vec3 paint = mix(vec3(0.2, 0.42, 0.14), vec3(0.85, 0.72, 0.14), min(along, 1.0) * (0.4 + 0.6 * blade_roll));
    cover(scene, faded(shape, within(700.0, 1000.0, place.y)), paint, clarity);
}

// A humpback that swims to the left, and her calf above her.
void cover_with_whales(inout Scene scene, vec2 point, float seconds) {
    mat2 frame = rotation(-0.36);
    float lateness = since(29.0, seconds);
    vec2 local = (point + vec2(9.0, 17.0) * lateness + vec2(10.0, 10.0)) * frame;
    if (!is_near(local, vec2(300.0, 200.0))) return;
    local *= 1.12;
    // The calf is the same drawing, smaller. `aft` runs from 0 at the snout to 1 at the tail.
    bool is_calf = local.y < -95.0;
    float scale = is_calf ? 2.5 : 1.0;
    local = (local - (is_calf ? vec2(-30.0, -140.0) : vec2(0.0))) * scale;
    float stroke = seconds * 0.13 + scale;
    float aft = clamp(local.x / 500.0 + 0.5, 0.0, 1.0);
    local.y += 24.0 * aft * aft * undulation(0.6 * aft - stroke);

    float taper = within(0.25, 1.1, aft);
    float girth = 64.0 * sqrt(min(aft * 3.0, 1.0) * (2.0 - min(aft * 3.0, 1.0))) * taper + 5.0 * aft;
    float belly = local.y - 0.35 * girth + 20.0;
    vec3 body = trimmed(strip(belly, girth, vec2(0.0, 1.0)), 250.0 - abs(local.x));
    body.x -= 0.8 * within(0.0, 0.15, aft);
    float below_lip = local.y + 18.0 - 150.0 * aft * aft - 14.0 * smoothstep(0.19, 0.27, aft);
    float underside = body.y + 0.5 - 1.7 * aft + 0.6 * aft * aft + 0.1 * within(0.0, 0.3, aft);
    float throat = smoothstep(0.05, 0.3, underside) * smoothstep(4.0, 14.0, below_lip);
    float pleat = undulation(body.y * 8.0) * throat * within(0.4, 0.6, aft);
    body.y += 0.25 * pleat - 0.6 * throat;

    vec2 tail = vec2(local.x - 232.0, abs(local.y + 17.0));
    float span = tail.y / 66.0;
    vec3 fluke = strip(tail.x - 46.0 * span - 6.0, 21.0 * (1.0 - span * span) * (0.7 + span), vec2(0.4, 0.3));
    vec3 dorsal = rod(local, vec2(70.0, -32.0), vec2(104.0, -54.0), vec2(13.0, 1.5));
    vec3 shape = melded(melded(body, fluke, 6.0), dorsal, 8.0);
    float mottle = swell(local * vec2(0.05, 0.1));
    vec3 hide = vec3(0.3, 0.42, 0.58) * (0.8 + 0.4 * mottle);
    vec3 paint = mix(hide, vec3(0.9, 0.9, 0.85) * (0.85 + 0.15 * pleat), throat);
    float mouth = within(0.5, 2.5, abs(below_lip)) * step(aft, 0.25);
    float eye = blob(local - vec2(-116.0, -3.0), vec2(8.0, 5.5));
    paint *= 1.0 - 0.85 * max(mouth, eye);

    // The long flipper lies over the body, and fades into it at the shoulder.
    float reach = clamp((local.y - 14.0) / 135.0, 0.0, 1.0);
    float sweep = local.x + 72.0 - reach * (40.0 + 50.0 * reach + 22.0 * undulation(stroke));
    float knobs = 2.0 * undulation(reach * 8.0) * step(sweep, 0.0);
    vec3 flipper = strip(sweep, (15.0 + 36.0 * reach + knobs) * (1.0 - reach), vec2(0.7, -0.4));
    flipper = faded(trimmed(flipper, 147.0 - local.y), smoothstep(0.0, 0.12, reach));
    float over = coverage(flipper.z);
    shape = vec3(mix(shape.xy, flipper.xy, over), max(shape.z, flipper.z));
    cover(scene, turned(shape, frame), mix(paint, vec3(0.3, 0.4, 0.5) + 0.55 * reach, over), 0.8);
}

// A skein of mantas, seen from below.
void cover_with_mantas(inout Scene scene, vec2 point, float seconds) {
    mat2 frame = rotation(0.5);
    vec2 local = (point + vec2(-9.0, 26.0) * since(100.0, seconds)) * frame;
    if (!is_near(local, vec2(420.0, 345.0))) return;
    float rank = floor(local.y / 230.0 + 0.5), scale = 1.0 + 0.5 * abs(rank) + 0.2 * rank;
    local = vec2(local.x + 110.0 * rank * rank - 40.0 + 60.0 * rank, repeated(local.y, 230.0) + 30.0) * scale;
    float beat = undulation(seconds * 0.16 + 0.3 * rank - abs(local.x) * 0.002);
    float span = abs(local.x) / (150.0 + 12.0 * beat);
    float front = -52.0 + span * (28.0 + span * (52.0 + 14.0 * beat));
    float back = 62.0 - span * (100.0 - span * (66.0 + 14.0 * beat));
    float camber = 0.3 * beat * span + 0.6 * blob(vec2(span - 0.2, 0.0), vec2(0.2));
    vec3 shape = vec3(sign(local.x) * camber, local.y / 70.0 - 0.2, 0.7 * min(local.y - front, back - local.y));
    shape = trimmed(shape, 100.0 * (1.0 - span));
    vec2 mirrored = vec2(abs(local.x), local.y);
    shape = melded(shape, rod(mirrored, vec2(19.0, -44.0), vec2(15.0, -70.0), vec2(6.0, 3.0)), 5.0);
    shape = melded(shape, rod(local, vec2(0.0, 50.0), vec2(6.0 * beat, 140.0), vec2(3.0, 0.5)), 8.0);
    float chest = within(5.0, 9.0, abs(mirrored.x - 18.0)) * within(16.0, 20.0, abs(local.y + 8.0));
    float gills = chest * max(undulation(local.y * 0.12), 0.0);
    vec3 paint = mix(vec3(0.14, 0.2, 0.3), vec3(0.8, 0.85, 0.85), smoothstep(4.0, 34.0, shape.z)) * (1.0 - 0.7 * gills);
    cover(scene, turned(shape, frame), paint, 1.05 - 0.25 * scale);
}

// A ring of fish that wheels about its middle. They are dark and slender, as no bullet is.
void cover_with_shoal(inout Scene scene, vec2 local, float seconds) {
    local.y = 1.2 * local.y + 0.25 * local.x;
    float radius = length(local) + 1.0;
    if (radius > 300.0) return;
    float turn = atan(local.y, local.x + 0.001) / 6.28319;
    // The fish swim nose to tail in lanes, each of which holds a whole number of them.
    float lanes = radius / 11.0 + 0.7 * undulation(2.0 * turn + seconds * 0.04), lane = floor(lanes);
    float count = 2.0 * lane + 3.0;
    float places = fract(turn + seconds * (0.16 + 0.06 * lot(lane)) / (lane + 4.0)) * count;
    float roll = lot(floor(places) + 53.0 * lane);
    float along = fract(places) * 2.0 - 1.0;
    float tail = min(-16.0 * (along + 0.5), 40.0 * (along + 0.72));
    float girth = max(3.6 * (1.0 - 2.0 * (along - 0.15) * (along - 0.15)), tail);
    vec3 fish = strip((fract(lanes) - 0.4 - 0.2 * roll) * 11.0, girth, local / radius);
    float is_present = step(abs(lane - 14.0), 11.0 * roll + 1.0);
    cover(scene, faded(fish, is_present), vec3(0.6, 0.75, 0.85), 0.35 + 0.4 * fract(roll * 7.0));
}

// The shape of an arch of rock, whose crown is at the origin and whose legs run into the cliffs.
vec3 reef_arch(vec2 local) {
    vec2 offset = (local - vec2(10.0, 230.0)) * vec2(0.92, 0.8);
    float radius = length(offset) + 1.0;
    return strip(radius - 200.0, 26.0 + 0.1 * abs(offset.x) - max(offset.y + 20.0, 0.0) * 0.75, offset / radius);
}

// Sea fans that stand along the top of the arch.
void cover_with_sea_fans(inout Scene scene, vec2 local, float seconds) {
    if (!is_near(local, vec2(250.0, 190.0))) return;
    float index = floor(local.x / 100.0 + 0.5), roll = lot(index + 3.0);
    local = vec2(repeated(local.x, 100.0), local.y + 42.0 - 25.0 * index * index);
    local.x += local.y * (0.1 * index + 0.05 * undulation(seconds * 0.12 + roll));
    float radius = length(local) + 0.1, bearing = local.x / (radius - min(local.y, 0.0));
    float vein = undulation(bearing * (radius < 38.0 ? 5.0 : 10.0) + 0.12 * undulation(radius * 0.06 + bearing * 3.0));
    float size = 37.0 + 9.0 * roll + 2.0 * undulation(bearing * 4.0 + roll);
    float inside = min(size - length(local * vec2(1.0, 0.9) + vec2(0.0, 0.9 * size)), 3.0);
    vec3 paint = mix(vec3(1.5, 0.25, 0.5), vec3(1.5, 0.6, 0.15), fract(0.4 * index + 0.1));
    cover(scene, faded(vec3(0.5 * bearing, -0.5, inside), 0.65 + 0.35 * vein), paint, 0.85);
}

vec3 backdrop(vec2 point, float seconds, float menace) {
    float height = within(-480.0, 420.0, point.y);
    float sun = blob(point - vec2(-60.0, -400.0), vec2(520.0, 560.0));
    vec3 sunlight = mix(vec3(0.07, 0.2, 0.17), vec3(0.19, 0.09, 0.17), menace);
    vec3 shallows = mix(vec3(0.0, 0.17, 0.34), vec3(0.05, 0.04, 0.19), menace);
    vec3 deeps = mix(vec3(0.005, 0.08, 0.22), vec3(0.035, 0.015, 0.1), menace);
    vec3 fog = mix(deeps, shallows, height) + 0.35 * sunlight * sun;
    Scene scene = open_water(fog, sunlight * (1.3 + 1.2 * height) + vec3(0.16, 0.02, 0.07), vec2(-0.25, -0.95));

    shine(scene, sunlight * sea_surface(point, seconds) * (0.25 + sun) * (1.0 - menace));
    if (menace > 0.0) {
        shine(scene, sunlight * menace * whirlpool(point + vec2(0.0, 150.0), seconds) * (0.45 + 0.8 * height));
    }

    vec2 sunk = point + vec2(0.0, seconds * DESCENT);
    vec2 far = point * 2.2 + vec2(0.0, seconds * DESCENT);
    cover_with_rock(scene, cliffs(far, 230.0), far, vec3(0.5, 0.55, 0.65), 0.33);
    cover_with_kelp(scene, passing(point * 1.7, seconds, -12.0, 29.0), seconds, 0.42);
    cover_with_shoal(scene, passing(point, seconds, 79.0, 19.0), seconds);
    cover_with_mantas(scene, point, seconds);

    vec2 arch = passing(point, seconds, 53.0, DESCENT);
    cover_with_sea_fans(scene, arch, seconds);
    vec3 reef = melded(cliffs(sunk * 1.5, 300.0), reef_arch(arch) * vec3(1.0, 1.0, 1.5), 40.0);
    float growth = swell(sunk * 0.021);
    vec3 paint = mix(vec3(0.75, 0.4, 0.55), vec3(0.45, 0.65, 0.45), smoothstep(0.3, 0.6, growth));
    reef = cover_with_rock(scene, reef, sunk * 1.5, paint, 0.72);
    cover_with_whales(scene, point, seconds);
    cover_with_kelp(scene, passing(point + vec2(52.0, 0.0), seconds, -6.0, 32.0), seconds, 0.85);

    // The waves' net of light plays on whatever faces upwards.
    float dapple = caustics(sunk * vec2(0.018, 0.028), seconds) * clamp(0.4 - scene.tilt.y, 0.0, 1.0);
    scene.colour += sunlight * scene.paint * dapple * (0.5 + height);
    shine(scene, sunlight * sun_shafts(point, seconds) * (0.3 + 0.7 * height) * (1.0 - 0.6 * menace));
    return illuminate(scene, point, seconds);
}
