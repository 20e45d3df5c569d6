// An `Instance`. miniquad passes whole numbers as unsigned ones.
attribute vec2 steps;
attribute vec4 word;

void main() {
    vec2 centre = (steps - 65536.0 * step(32768.0, steps)) * own[0].x;
    gl_Position = projection * vec4(centre + sprite_corner(word), 0.0, 1.0);
}
