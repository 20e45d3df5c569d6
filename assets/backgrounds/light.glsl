// How scenery is lit. A zone starts with `open_water`, lays things over it from far to near with `cover`,
// and ends with `illuminate`, which adds the bullets' light once, to whatever was left in front.

// No scenery is brighter than these lumas, in the dark and in the full light of a crowd.
const float MOST_UNLIT_LUMA = 0.235;
const float MOST_LIT_LUMA = 0.352;

// What is seen at one point.
struct Scene {
    // The colour of open water here, into which far things fade.
    vec3 fog;
    // The zone's own light, and the way to it on the screen.
    vec3 sky;
    vec2 skyward;
    // The picture so far, without the bullets' light.
    vec3 colour;
    // How much of the bullets' light the nearest surface gives back, and its tilt.
    vec3 paint;
    vec2 tilt;
    // How much of that light the water scatters here. It is 1 in plain water.
    float murk;
};

Scene open_water(vec3 fog, vec3 sky, vec2 skyward) {
    return Scene(fog, sky, skyward, fog, vec3(0.0), vec2(0.0), 1.0);
}

// How much of a pixel a shape covers, when the pixel is `inside` units within its edge.
float coverage(float inside) {
    return clamp(0.5 + 0.5 * inside, 0.0, 1.0);
}

// Lays a shape over the scene. `clarity` is 1 for the nearest things, and 0 for those lost in the fog.
void cover(inout Scene scene, vec3 shape, vec3 paint, float clarity) {
    float share = coverage(shape.z);
    vec2 tilt = clamp(shape.xy, -1.5, 1.5);
    float facing = clamp(0.48 + 0.52 * dot(tilt, scene.skyward), 0.0, 1.2);
    vec3 surface = paint * (0.35 * scene.fog + scene.sky * facing * facing);
    scene.colour = mix(scene.colour, mix(scene.fog, surface, clarity), share);
    scene.paint = mix(scene.paint, paint * clarity * (0.7 + 0.3 * clarity), share);
    scene.tilt = mix(scene.tilt, tilt, share);
}

// Adds the light of something that shines by itself. The bullets' light catches on it too.
void shine(inout Scene scene, vec3 light) {
    scene.colour += light;
    scene.murk += 3.0 * (light.r + light.g + light.b);
}

// Lays a face of broken rock over the scene, and roughens its outline outwards by up to about 20 units.
// `place` is the point on the rock. Returns the rough shape, for whatever grows on it.
vec3 cover_with_rock(inout Scene scene, vec3 shape, vec2 place, vec3 paint, float clarity) {
    if (shape.z < -20.0) return shape;
    vec3 grain = hills(vec2(place.x + 0.5 * place.y, place.y - 0.3 * place.x) * vec2(0.06, 0.11));
    Slab slab = paving(vec2(place.x, place.y + 0.3 * place.x) * vec2(0.014, 0.024) + 0.17 * grain.z);
    float bevel = within(0.0, 0.4, slab.margin);
    shape.xy += slab.offset * (0.5 + 1.1 * bevel) + 0.3 * grain.xy + (slab.roll - 0.5) * vec2(0.7, -0.4);
    shape.z += 24.0 * slab.margin + 7.0 * grain.z;
    cover(scene, shape, paint * (0.7 + 0.4 * slab.roll + 0.3 * grain.z) * (1.0 - 0.5 * bevel * bevel), clarity);
    return shape;
}

// One soft streak in each square of side `spacing`, rising at `speed` units a second.
float snow(vec2 point, float seconds, float spacing, vec2 radii, float speed) {
    vec2 grid = (point + vec2(0.2 * point.y, seconds * speed)) / spacing;
    vec4 roll = dice(floor(grid) + spacing);
    return blob((fract(grid) - 0.2 - 0.6 * roll.xy) * spacing, radii) * roll.w * roll.z;
}

// Dims a colour smoothly, keeping its hue, so that its luma stays under `ceiling`.
// Pure reds and blues have little luma, and are held back further so that they do not glare.
vec3 limited(vec3 colour, float ceiling) {
    float luma = dot(colour, vec3(0.2126, 0.7152, 0.0722));
    float excess = max(luma, 0.52 * max(colour.r, colour.b)) / ceiling;
    excess *= excess;
    return colour * inversesqrt(sqrt(1.0 + excess * excess));
}

// The finished picture: the scene, with marine snow before it, in the light of the bullets.
vec3 illuminate(Scene scene, vec2 point, float seconds) {
    vec3 above = bullet_light(point + vec2(0.0, -26.0));
    vec3 left = bullet_light(point + vec2(-22.5, 13.0));
    vec3 right = bullet_light(point + vec2(22.5, 13.0));
    vec3 light = (above + left + right) / 3.0;
    float strength = max(light.r, max(light.g, light.b));
    // As the eye does, this makes much of a little light and little more of a lot.
    float gain = 1.25 / (0.25 + strength);
    light *= gain;

    // The light comes from the brighter side. In the midst of a crowd it comes from above.
    vec2 brighter = vec2(dot(right - left, vec3(0.58)), dot(left + right - 2.0 * above, vec3(0.33)));
    vec3 lightward = normalize(vec3(1.3 * gain * brighter + vec2(-0.35, -0.5), 0.6));
    vec3 normal = normalize(vec3(scene.tilt, 0.75));
    float facing = max(dot(normal, lightward), 0.0);
    float glint = max(dot(normal, normalize(lightward + vec3(0.0, 0.0, 0.6))), 0.0);
    glint *= glint * glint;
    glint *= glint * glint;
    glint *= glint * glint;

    float solid = min(dot(scene.paint, vec3(0.9)), 1.0);
    vec3 reflected = scene.paint * (0.06 + 1.25 * facing * facing) + 0.2 * glint * solid;
    float haze = 0.15 * (1.0 - 0.8 * solid) * scene.murk;
    float flecks = snow(point, seconds, 23.0, vec2(1.2, 2.4), 11.0) + snow(point, seconds, 61.0, vec2(1.5, 5.0), 37.0);

    // The zone's own colour gives way a little, which keeps the light's hue pure.
    vec3 colour = scene.colour * (1.0 - 0.62 * strength * gain) + flecks * vec3(0.04, 0.06, 0.07);
    // A trace of white lets a surface keep its own colour under any hue.
    colour += mix(light, vec3(strength * gain), 0.16) * reflected + light * (haze + 0.2 * flecks);
    return limited(colour, mix(MOST_UNLIT_LUMA, MOST_LIT_LUMA, min(1.2 * strength * gain, 1.0)));
}
