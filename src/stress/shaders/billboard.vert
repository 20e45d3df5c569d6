// An `Instance` on the floor, as a quad that faces the camera.
// own[0] has the length of a step and whether it is afloat; own[1] has the eye.
varying vec4 haze;

// Of a creature's sprite, in field units.
const float LENGTH = 28.0;
const float NEAREST = 0.5;
const vec4 OUT_OF_SIGHT = vec4(2.0, 2.0, 2.0, 1.0);

void main() {
    vec2 ground = instance_steps() * own[0].x;
    vec4 word = instance_word();
    float afloat = own[0].y;
    vec3 eye = own[1].xyz;

    // A school rises and falls as one, and a fish's tint is its own height within that.
    float wave = sin(ground.x * 0.17 + ticks * 0.011) * sin(ground.y * 0.13 - ticks * 0.007);
    float height = 0.5 + afloat * (0.5 + 0.5 * wave + mod(floor(word.y / 4.0), 16.0) / 14.0);
    vec3 middle = vec3(ground.x, height, ground.y);
    vec4 clip = projection * vec4(middle, 1.0);

    // From lengths to clip space, rightwards and upwards.
    vec2 zoom = vec2(length((vec4(1, 0, 0, 0) * projection).xyz), length((vec4(0, 1, 0, 0) * projection).xyz));
    // Its heading as the eye sees it: rightwards and upwards.
    vec4 course = projection * vec4(sin(word.w / 256.0 * TURN), 0.0, -cos(word.w / 256.0 * TURN), 0.0);
    vec2 heading = (course.xy - clip.xy / clip.w * course.w) / zoom;

    // Sprites are drawn facing right.
    vec2 offset = sprite_corner(word) * vec2(1.0, -1.0);
    float size = abs(offset.x) * 2.0;
    vec2 along = normalize(vec2(abs(heading.x) + 0.35, afloat * heading.y));
    offset = offset.x * along + offset.y * vec2(-along.y, along.x);
    offset.x *= heading.x < 0.0 ? -1.0 : 1.0;
    float scale = fixed_size > 0.0 ? clip.w / zoom.y : 1.0 / LENGTH;

    // The whole quad has one depth, spread so that 16 bits are enough and nothing is too far.
    float depth = (clip.w - 3.0 * eye.y) / (clip.w + 3.0 * eye.y);
    vec4 corner_clip = vec4(clip.xy + offset * scale * zoom, depth * clip.w, clip.w);
    gl_Position = clip.w > NEAREST ? corner_clip : OUT_OF_SIGHT;

    // Past the third mip level, a creature would be thinned to nothing by the space around it.
    float pixels = size * scale * zoom.y / max(clip.w, NEAREST) * pixels_per_unit;
    place.z = min(-0.4, 3.0 - log2(2.0 * LENGTH / max(pixels, 0.01)));
    float brightness = 0.8 + 0.2 * min(height / 2.0 + 1.0 - afloat, 1.2);
    vec4 veil = water(eye, middle);
    haze = vec4(veil.rgb * veil.a, brightness * (1.0 - veil.a));
}
