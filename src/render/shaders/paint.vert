// The names are macroquad's. `normal` says whether the sprite is tinted.
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform mat4 Model;
uniform mat4 Projection;
varying vec3 place;
varying vec4 color;

void main() {
    gl_Position = Projection * Model * vec4(position, 1.0);
    place = vec3(texcoord, normal.x);
    color = color0 / 255.0;
}
