// A `Position`, as the fraction and the whole of x, then of y. miniquad passes them as unsigned.
attribute vec4 halves;
attribute vec4 word;

void main() {
    vec2 centre = halves.yw - 65536.0 * step(32768.0, halves.yw) + halves.xz / 65536.0;
    gl_Position = projection * vec4(centre + sprite_corner(word), 0.0, 1.0);
}
