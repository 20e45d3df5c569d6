// The Abyss: tiers of basalt, lit from below by the earth's heat. The diver passes a whale fall, smoking
// vents among tube worms, a river of lava and a stand of sea lilies.
// A boss turns the embers cold, and wakes a vast spiral shell.

// How fast the middle distance rises, in units a second.
const float DESCENT = 22.0;

// Tiers of six-sided columns, which leave water open for roughly `clearing` units to each side of x = 0.
// With a negative `clearing` they make an unbroken wall.
void cover_with_basalt(inout Scene scene, vec2 place, float clearing, float clarity, vec3 ember) {
    float column = floor(place.x / 44.0), across = fract(place.x / 44.0) * 2.0 - 1.0;
    float aside = abs(column + 0.5) * 44.0;
    float tiers = (place.y + 1.1 * aside + 70.0 * lot(column + clearing) + 90.0 * sign(place.x)) / 210.0;
    float tier = floor(tiers), down = fract(tiers) * 210.0, roll = lot(tier * 17.0 + column);
    float jut = 55.0 * undulation(tier * 0.29 + 0.2 * sign(place.x));
    float margin = min(aside - clearing, 2.2 * clearing + 130.0 - aside) + jut;
    if (clearing > 0.0 && margin < 0.0) return;

    float chamfer = max(abs(across) - 0.45, 0.0) * 17.0;
    float cap = within(-1.0, 1.0, down + chamfer - 20.0);
    float facet = sign(across) * smoothstep(0.39, 0.51, abs(across));
    float joint = within(0.0, 2.2, abs(repeated(down + chamfer + 60.0 * roll, 47.0 + 30.0 * roll))) * (1.0 - cap);
    float shade = (0.25 + 0.75 * within(40.0, 230.0, down)) * within(0.86, 1.06, abs(across)) * (1.0 - 0.6 * joint);
    vec2 tilt = mix(vec2(0.85 * facet + 0.4 * roll - 0.2, 0.25 * abs(facet)), vec2(0.0, -0.9), cap);
    float inside = min(down - chamfer, 210.0 - down - chamfer);
    // Far caps are small, so they are kept dull, or they would look like bullets.
    shade *= mix(0.7 + 0.6 * roll, 0.35 * clarity * clarity + 0.2, cap);
    cover(scene, vec3(tilt, inside), vec3(0.6, 0.64, 0.74) * shade, clarity);
    float hot_seam = step(0.66, roll) * smoothstep(0.7, 1.0, abs(across)) * smoothstep(60.0, 200.0, down);
    scene.colour += ember * (0.8 * clarity * hot_seam * coverage(inside));
}

// One side of a rib cage, which stands on y = 0.
vec3 ribs(vec2 local, float bow) {
    float rise = max(-local.y, 0.0) / 190.0;
    float along = local.x - bow * rise * (1.0 - 1.25 * rise);
    float index = floor(along / 31.0 + 0.5);
    float height = 195.0 - 3.6 * (index + 0.6) * (index + 0.6) - 75.0 * step(0.8, lot(index + bow));
    vec3 rib = strip(repeated(along, 31.0), min(7.5 - 3.0 * rise, 0.25 * (height + local.y)), vec2(1.0, 0.3 - rise));
    return trimmed(rib, min(-local.y, 139.0 - abs(along)));
}

// The skeleton of a whale, which lies on its back along y = 0 with its skull to the left.
void cover_with_whale_fall(inout Scene scene, vec2 local, mat2 frame, float mottle) {
    if (!is_near(local + vec2(0.0, 80.0), vec2(400.0, 140.0))) return;
    vec3 bone = mix(vec3(1.15, 1.1, 0.95), vec3(0.85, 0.6, 0.45), smoothstep(0.55, 0.9, mottle));
    local = 1.08 * local - vec2(85.0, 0.0);
    cover(scene, turned(ribs(1.1 * local - vec2(14.0, -6.0), 70.0), frame), 0.9 * bone, 0.65);

    float joint = repeated(local.x, 31.0), girth = 16.0 - 0.035 * max(local.x, 0.0);
    vec3 spine = strip(local.y, girth * (0.8 + 0.0016 * joint * joint), vec2(0.0, 1.0));
    spine = trimmed(spine + vec3(-0.03 * joint, 0.0, 0.0), 13.5 - abs(joint));
    spine = joined(spine, rod(vec2(joint, local.y), vec2(-4.0, 0.0), vec2(6.0, 2.4 * girth), vec2(6.0, 3.0)));
    vec3 shape = joined(trimmed(spine, 235.0 - abs(local.x - 90.0)), ribs(local, 110.0));

    vec2 head = local + vec2(160.0, 12.0);
    float snout = clamp(-head.x / 170.0, 0.0, 1.0);
    float bow = snout * (snout - 1.0);
    vec3 beak = rod(head - vec2(0.0, 56.0 * bow), vec2(0.0, -8.0), vec2(-170.0, -34.0), vec2(26.0, 4.0));
    vec3 skull = melded(rounded(head, 40.0), beak, 16.0);
    vec3 socket = rounded((head + vec2(12.0, 2.0)) * vec2(0.7, 1.0), 12.0);
    skull.xy -= socket.xy * within(0.0, 6.0, -socket.z);
    vec3 jaw = rod(head + vec2(0.0, 70.0 * bow), vec2(0.0, 34.0), vec2(-172.0, 14.0), vec2(11.0, 5.0));
    shape = joined(shape, joined(skull, jaw));
    bone *= 1.0 - 0.9 * smoothstep(-2.0, 3.0, socket.z);
    cover(scene, turned(shape, frame), bone, 0.9);
    // A film of bacteria makes the bones glow faintly.
    float film = coverage(shape.z) * clamp(0.7 - 0.6 * shape.x - 0.4 * shape.y, 0.0, 1.5);
    scene.colour += vec3(0.08, 0.11, 0.11) * bone * film;
}

// Where `local` is from the mouth of the nearest of three vents.
vec2 from_vent(vec2 local) {
    float index = clamp(floor(local.x / 150.0 + 0.5), -1.0, 1.0);
    return local - vec2(150.0 * index, 105.0 * index * index + 45.0 * index - 60.0);
}

// The shape of a vent's chimney, which widens downwards in knobbly steps.
vec3 chimney(vec2 vent) {
    float girth = min(13.0 + 0.17 * vent.y + 3.5 * undulation(vent.y * 0.021), 60.0);
    return trimmed(strip(vent.x, girth, vec2(1.0, 0.0)), min(vent.y, 290.0 - vent.y));
}

// The smoke that boils up from a vent, with the vent's glow on its underside.
void cover_with_smoke(inout Scene scene, vec2 vent, vec2 local, vec3 ember, float seconds) {
    if (!is_near(vent + vec2(0.0, 220.0), vec2(90.0, 280.0))) return;
    float rise = max(-vent.y, 0.0);
    vec3 billow = hills((local + vec2(0.0, seconds * 22.0)) * 0.028);
    vec3 eddies = hills((local + vec2(0.0, seconds * 15.0)) * 0.075 + 0.6 * billow.yx);
    float girth = 11.0 + 64.0 * rise / (rise + 120.0), plump = billow.z + 0.5 * eddies.z;
    float density = smoothstep(0.0, 0.4, 0.95 - abs(vent.x) / girth + 0.7 * plump) * within(56.0, 75.0, abs(vent.x));
    density *= within(180.0, 450.0, rise) * within(0.0, 14.0, vent.y);
    vec2 tilt = 0.55 * billow.xy + 0.4 * eddies.xy + vec2(0.6 * vent.x / girth, 0.0);
    cover(scene, faded(vec3(tilt, 1.0), density), vec3(0.85, 0.82, 0.9) * (0.8 + 0.7 * plump), 0.85);
    float underlit = density * within(0.0, 260.0, rise) * max(0.6 + 0.6 * tilt.y, 0.0);
    shine(scene, ember * (underlit + 0.5 * blob(vent, vec2(70.0, 60.0))));
}

// A bed of white tubes with red plumes, which fan out from y = 0.
void cover_with_tube_worms(inout Scene scene, vec2 local, float seconds) {
    if (!is_near(local + vec2(0.0, 50.0), vec2(330.0, 80.0))) return;
    float clump = undulation(local.x / 150.0);
    float height = 95.0 + 30.0 * undulation(local.x / 150.0 + 0.25);
    local.x += local.y * (0.11 * clump + 0.0007 * local.y * undulation(seconds * 0.1 + local.x * 0.002));
    float roll = lot(floor(local.x / 10.0 + 0.5));
    float below_tip = local.y + height * (0.55 + 0.45 * roll);
    // The plumes are long and dull, so that none looks like a red bullet.
    float plume = within(30.0, 46.0, below_tip);
    vec3 shape = strip(repeated(local.x, 10.0), min(0.25 * below_tip, 3.4 + plume), vec2(1.0, 0.0));
    shape = faded(shape, smoothstep(0.0, 20.0, below_tip) * within(0.0, 28.0, local.y));
    vec3 paint = mix(vec3(0.8, 0.8, 0.72), vec3(0.75, 0.1, 0.2), plume);
    cover(scene, shape, paint, 0.9);
    scene.colour += paint * (0.07 * coverage(shape.z));
}

// A river of lava that slants down the far wall through the origin, and carries plates of crust with it.
void cover_with_lava(inout Scene scene, vec2 local, vec3 ember, float seconds) {
    mat2 frame = rotation(-0.75);
    local = local * frame;
    if (!is_near(local, vec2(240.0, 460.0))) return;
    local.x += 34.0 * undulation(local.y * 0.0021);
    float across = local.x / (78.0 + 16.0 * undulation(local.y * 0.0031));
    Slab crust = paving(vec2(3.2 * across, (local.y - seconds * 7.0) * 0.02 + 0.9 * across * across));
    float inside = 80.0 * (1.0 - abs(across)) + 30.0 * crust.margin - 12.0;
    float heat = within(190.0, 400.0, abs(local.y));
    float molten = within(0.0, 0.12 + max(1.0 - 1.6 * abs(across), 0.0) * (0.5 + 1.2 * crust.roll), crust.margin);
    cover(scene, faded(vec3(frame * crust.offset * 1.4, inside), heat), vec3(0.5 - 0.5 * molten), 0.9);
    float halo = blob(local, vec2(200.0, 460.0));
    vec3 melt = vec3(1.3, 0.7 + 1.2 * molten, 1.0) * molten * heat * smoothstep(0.0, 20.0, inside);
    scene.colour += ember * (melt + 0.45 * halo);
    scene.murk *= 1.0 - halo;
}

// Sea lilies: feathered crowns on long, jointed stalks. The middle crown is at the origin.
void cover_with_sea_lilies(inout Scene scene, vec2 local, float seconds) {
    if (!is_near(local - vec2(0.0, 150.0), vec2(225.0, 300.0))) return;
    float index = floor(local.x / 150.0 + 0.5);
    local -= vec2(150.0 * index, 130.0 * index * index - 50.0 * index);
    float sway = undulation(seconds * 0.07 + 0.3 * index);
    local.x += 0.06 * sway * min(local.y, 0.0);
    float radius = length(local) + 0.1;
    // The arms rise as a cup and curl outwards, so the bearing of each one grows with the radius.
    float bearing = local.x / max(radius - local.y, 0.1) * (1.0 + 0.012 * radius - 0.00014 * radius * radius);
    float off_arm = abs(repeated(bearing + 0.02 * undulation(radius * 0.014 - seconds * 0.15), 0.11)) * radius * 1.6;
    float reach = min(102.0 - radius, 72.0 - abs(local.x));
    float feather = 0.45 + 0.25 * undulation((radius - 1.5 * off_arm) * 0.14);
    vec3 crown = vec3(0.7 * local / radius, min(min(6.5, 0.4 * reach) - off_arm, 40.0 * (0.6 - abs(bearing))));
    crown = faded(crown, max(feather, within(0.8, 2.4, off_arm)));
    float girth = 3.6 + 0.7 * undulation(local.y * 0.11) + 6.0 * within(0.0, 24.0, local.y);
    vec3 stalk = strip(local.x - 13.0 * undulation(local.y * 0.002) * (index + 0.5), girth, vec2(1.0, 0.0));
    vec3 shape = joined(crown, faded(trimmed(stalk, local.y + 6.0), within(200.0, 270.0, local.y)));
    vec3 paint = mix(vec3(1.1, 0.8, 0.5), vec3(0.75, 0.7, 1.2), within(-110.0, -20.0, local.y));
    cover(scene, shape, paint, 0.85);
    scene.colour += paint * coverage(shape.z) * 0.13 * within(-120.0, 120.0, local.y);
}

// A chambered shell that turns slowly about the origin.
void cover_with_great_shell(inout Scene scene, vec2 local, float seconds, float menace) {
    float radius = length(local) + 1.0;
    // The nudge keeps atan defined at the origin. Every use of `turn` repeats once a revolution.
    float turn = atan(local.y, local.x + 0.001) / 6.28319 + fract(seconds * 0.005);
    float whorl = fract(1.5 * log(radius) - turn), bulge = 4.0 * whorl * (1.0 - whorl);
    float rib = undulation(turn * 26.0 + 0.9 * bulge - whorl);
    vec2 outward = local / radius;
    vec2 tilt = outward * (2.0 * whorl - 1.0) + 0.4 * rib * vec2(-outward.y, outward.x);
    float opacity = menace * within(230.0, 400.0, radius);
    cover(scene, faded(vec3(tilt, 1.0), opacity), vec3(0.7, 0.75, 0.85) * min(2.0 * bulge, 1.0), 0.65);
    float pulse = 0.7 + 0.3 * undulation(radius * 0.003 - seconds * 0.13);
    float seam = smoothstep(0.5, 1.0, rib) * bulge * smoothstep(5.0, 70.0, radius);
    shine(scene, vec3(0.01, 0.11, 0.12) * opacity * pulse * seam);
}

vec3 backdrop(vec2 point, float seconds, float menace) {
    vec3 ember = mix(vec3(0.36, 0.115, 0.025), vec3(0.09, 0.08, 0.27), menace);
    float depth = smoothstep(-300.0, 480.0, point.y);
    float hearth = blob(point - vec2(0.0, 420.0), vec2(560.0, 640.0));
    vec3 fog = mix(vec3(0.015, 0.07, 0.115), vec3(0.05, 0.03, 0.07), depth) + ember * (0.15 * depth + 0.8 * hearth);
    vec3 sky = vec3(0.08, 0.22, 0.3) * (1.0 - depth) + ember * (0.2 + 1.5 * depth);
    Scene scene = open_water(fog, sky, vec2(0.7, 1.3 * depth - 0.6));

    cover_with_basalt(scene, point * 1.9 + vec2(0.0, seconds * DESCENT), -1.0, 0.36, ember);
    if (menace > 0.0) cover_with_great_shell(scene, point + vec2(0.0, 100.0), seconds, menace);
    cover_with_lava(scene, passing(point, seconds, 68.0, DESCENT), ember, seconds);
    vec2 sunk = point + vec2(0.0, seconds * DESCENT);
    cover_with_basalt(scene, 1.25 * sunk, 195.0, 0.7, ember);
    cover_with_sea_lilies(scene, passing(point, seconds, 92.0, DESCENT), seconds);

    // The whale's ledge and the vents are one shape, so that they share the cost of their rock.
    mat2 slope = rotation(-0.42);
    vec2 grave = passing(point, seconds, 11.0, DESCENT) * slope;
    vec2 field = passing(point, seconds, 39.0, DESCENT), vent = from_vent(field);
    float bed = field.y - 205.0 - 0.0005 * field.x * field.x;
    cover_with_smoke(scene, vent, field, ember, seconds);
    vec3 ledge = turned(strip(grave.y - 58.0, 42.0 - 0.0001 * grave.x * grave.x, vec2(0.0, 1.0)), slope);
    vec3 terrace = strip(bed - 30.0, 44.0 - 0.0002 * field.x * field.x, vec2(0.0, 1.0));
    vec3 ground = joined(ledge, melded(trimmed(chimney(vent), 30.0 - bed), terrace, 20.0));
    cover_with_rock(scene, vec3(ground.xy, 1.7 * ground.z - 6.0), 1.9 * sunk, vec3(0.85, 0.7, 0.58), 0.85);
    cover_with_tube_worms(scene, vec2(field.x, bed - 25.0), seconds);
    cover_with_whale_fall(scene, grave, slope, swell(sunk * 0.06));

    cover_with_basalt(scene, 0.75 * point + vec2(0.0, seconds * 1.3 * DESCENT), 200.0, 0.95, ember);
    return illuminate(scene, point, seconds);
}
