// Reads an `Instance`: its position in steps of the grid, and the four bytes of its sprite.

#ifdef TEXTURE_WIDTH
// The texture coordinates of the first quad's two texels.
attribute vec2 start;
uniform sampler2D instances;

vec4 instance_bytes(float which) {
    return floor(texture2D(instances, start + vec2((2.0 * corner.z + which) / TEXTURE_WIDTH, 0.0)) * 255.0 + 0.5);
}
#define UNSIGNED_STEPS pair(instance_bytes(0.0))
#define WORD instance_bytes(1.0)
#else
attribute vec2 steps;
attribute vec4 bytes;
#define UNSIGNED_STEPS steps
#define WORD bytes
#endif

// miniquad passes whole numbers as unsigned ones.
vec2 instance_steps() {
    vec2 read = UNSIGNED_STEPS;
    return read - 65536.0 * step(32768.0, read);
}

vec4 instance_word() {
    return WORD;
}
