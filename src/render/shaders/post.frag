// The wave of a bomb: its centre, its radius and its strength.
uniform vec4 wave;
uniform vec3 wave_color;
uniform vec3 flash;
uniform vec2 field;
varying vec2 spot;

void main() {
    float inside = wave.z - length((spot - 0.5) * field * vec2(1.0, -1.0) - wave.xy);
    float front = smoothstep(-3.0, 0.0, inside);
    float behind = max(inside, 0.0);
    vec3 ring = front * (0.55 * exp(-behind / 4.0) + 0.45 * wave_color * exp(-behind / 45.0));
    gl_FragColor = vec4(flash + ring * wave.w, 0.0);
}
