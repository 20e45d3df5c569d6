// The start of every sprite's vertex shader. What follows declares its attributes and a `main`.

// Which corner of the quad this is: -1 or 1, with y down. z numbers the quads of an instance.
attribute vec3 corner;

// From field units to clip space.
uniform mat4 projection;
// For `main` to use as it likes.
uniform vec4 own[2];
// Which palette, from 0.
uniform float palette;
// The soft glow in the atlas: left, top, width and height.
uniform vec4 halo;
// The size of a pixel of the atlas, in texture coordinates.
uniform vec2 texel;
uniform float pixels_per_unit;
// Unless 0, the longer side of every sprite, in units.
uniform float fixed_size;
uniform float ticks;
// `look_table.rs` says what it holds.
uniform sampler2D table;

// Texture coordinates, the bias of the mip level, and the shade's row in the table plus its share of the way across. It is the only varying,
// since each further one costs a GPU a fifth more time for small sprites, and a lookup costs it nothing.
// For a creature that bends, xy is the place in its frame, from -1 to 1, and z is the frame's number plus a half. A bias is negative.
varying vec4 place;

const float TURN = 6.2831853;
const float SPIN_TICKS = 150.0;
const float WARNING = 7.0;
const float BENDING_ROOM = 1.2;

vec4 table_bytes(float look, float row) {
    return floor(texture2D(table, vec2((look + 0.5) / 2048.0, (row + 0.5) / 128.0)) * 255.0 + 0.5);
}

vec2 pair(vec4 bytes) {
    return bytes.xz + 256.0 * bytes.yw;
}

// Takes the four bytes of a `Sprite`, and sets `place`.
// Gives the way from the sprite's centre to this corner, scaled and turned, in units with y down.
vec2 sprite_corner(vec4 word) {
    vec3 high = floor(word.xyz * vec3(0.125, 0.015625, 0.5));
    float look = high.x + 32.0 * (word.y - 64.0 * high.y);
    float fade = high.y + 4.0 * (word.z - 2.0 * high.z);

    vec4 traits = table_bytes(look, 32.0);
    float frames = floor(traits.z * 0.25), frame_ticks = floor(traits.w * 0.5);
    float facing = traits.z - 4.0 * frames, blooms = traits.w - 2.0 * frame_ticks;
    float shown = frame_ticks > 0.0 ? floor(mod((ticks + 0.5) / frame_ticks, frames)) : word.x - 8.0 * high.x;
    vec4 frame = vec4(pair(table_bytes(look, 33.0 + 2.0 * shown)), pair(table_bytes(look, 34.0 + 2.0 * shown)));
    float scale_step = high.z - 40.0;
    float sixteenths = 4.0 * scale_step - 3.0 * clamp(scale_step, -32.0, 63.0);
    vec2 size = frame.zw * exp2(pair(traits).x / 2048.0 - 16.0 + sixteenths / 16.0);
    float longer = max(max(size.x, size.y), 1e-6);
    size *= fixed_size > 0.0 ? fixed_size / longer : 1.0 + 0.14 * fade * blooms;

    if (fade * blooms == WARNING) {
        frame = halo;
        size = vec2(0.45 * (size.x + size.y) + 4.0) * (1.0 + 0.07 * sin(ticks * 0.2));
    }

    // The sharper of the two nearest mip levels, and never past the second: there, neighbours would bleed in.
    float level = log2(max(frame.z, 1.0) / max(size.x * pixels_per_unit, 1e-6));
    float shade = fade + 8.0 * palette + (look + 0.5) / 2048.0;
    place = vec4((frame.xy + (0.5 + 0.5 * corner.xy) * frame.zw) * texel, min(-0.55, 2.0 - level), shade);

    #ifdef CREATURES
    if (table_bytes(look, 16.0).w > 0.0) {
        size *= BENDING_ROOM;
        place.xyz = vec3(corner.xy * BENDING_ROOM, shown + 0.5);
    }
#endif

    float turns = min(facing, 1.0) * word.w / 256.0 + step(2.0, facing) * fract(ticks / SPIN_TICKS);
    vec2 right = vec2(cos(turns * TURN), sin(turns * TURN));
    vec2 offset = 0.5 * corner.xy * size;
    return offset.x * right + offset.y * vec2(-right.y, right.x);
}
