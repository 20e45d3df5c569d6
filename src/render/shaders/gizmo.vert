attribute vec2 corner;
attribute vec4 ends;
attribute float radius;
attribute vec4 color;
uniform mat4 projection;
uniform float pixels_per_unit;
// In pixels: the way from the middle, along and across; half of the length; the radius.
varying vec4 shape;
varying vec4 ink;

void main() {
    vec2 way = ends.zw - ends.xy;
    float reach = 0.5 * length(way);
    vec2 along = reach > 0.0 ? normalize(way) : vec2(1.0, 0.0);
    vec2 local = corner * (vec2(reach, 0.0) + radius + 2.5 / pixels_per_unit);
    vec2 point = ends.xy + 0.5 * way + local.x * along + local.y * vec2(-along.y, along.x);
    gl_Position = projection * vec4(point, 0.0, 1.0);
    shape = vec4(local, reach, radius) * pixels_per_unit;
    ink = color / 255.0;
}
