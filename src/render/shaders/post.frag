// The front of a bomb or a Flare: its centre, its radius and its strength.
uniform vec4 wave;
uniform vec3 wave_color;
// It is kept within a box of twice this size.
uniform vec2 wave_box;
uniform vec3 flash;
uniform vec2 field;
varying vec2 spot;

void main() {
    vec2 away = (spot - 0.5) * field * vec2(1.0, -1.0) - wave.xy;
    vec2 room = wave_box - abs(away);
    float inside = min(wave.z - length(away), min(room.x, room.y));
    float front = smoothstep(-3.0, 0.0, inside);
    float behind = max(inside, 0.0);
    vec3 ring = front * (0.55 * exp(-behind / 4.0) + 0.45 * wave_color * exp(-behind / 45.0));
    gl_FragColor = vec4(flash + ring * wave.w, 0.0);
}
