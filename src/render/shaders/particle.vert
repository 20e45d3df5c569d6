// z is the particle's column.
attribute vec3 corner;
attribute vec4 color;
// Its height in the texture, its age and its life.
attribute vec3 row;
uniform sampler2D state;
uniform mat4 projection;
uniform float columns;
uniform float radius;
uniform float lag;
varying vec3 light;

void main() {
    vec4 particle = texture2D(state, vec2((corner.z + 0.5) / columns, row.x));
    float luck = fract(corner.z * 0.618034 + row.x * 37.0);
    float left = max(1.0 - row.y / (row.z * (0.6 + 0.4 * luck)), 0.0);
    // They start crowded, so they start dim.
    light = mix(color.rgb, vec3(1.0), 0.4 * luck * luck * left) * color.a * left * min(0.05 + row.y * row.y / 400.0, 1.0);

    // One triangle, which costs a GPU half as much as a round quad: a bright head, and a tail along its way.
    float speed = length(particle.zw) + 1e-4;
    vec2 along = particle.zw / speed;
    float is_head = step(0.0, corner.x);
    vec2 offset = corner.x * along * (radius + 0.25 * speed) + is_head * corner.y * vec2(-along.y, along.x) * radius;
    light *= 1.15 * is_head;
    gl_Position = projection * vec4(particle.xy - lag * particle.zw + offset * sign(left), 0.0, 1.0);
}
