attribute mat4 model;
attribute vec4 word;

void main() {
    gl_Position = projection * model * vec4(sprite_corner(word), 0.0, 1.0);
}
