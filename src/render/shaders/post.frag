// The front of a bomb or a Flare: its centre, its radius and its strength.
uniform vec4 wave;
// Its colour, and half the width of the column that it is kept to.
uniform vec4 wave_color;
uniform vec3 flash;
uniform vec2 field;
varying vec2 spot;

void main() {
    vec2 away = (spot - 0.5) * field * vec2(1.0, -1.0) - wave.xy;
    float inside = min(wave.z - length(away), wave_color.w - abs(away.x));
    float front = smoothstep(-3.0, 0.0, inside);
    float behind = max(inside, 0.0);
    vec3 ring = front * (0.55 * exp(-behind / 4.0) + 0.45 * wave_color.rgb * exp(-behind / 45.0));
    gl_FragColor = vec4(flash + ring * wave.w, 0.0);
}
