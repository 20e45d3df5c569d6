varying vec2 spot;

void main() {
    vec3 scenery = backdrop((spot - 0.5) * vec2(2.0, -2.0) * view.xy, view.z, view.w);
    // Dark, slow gradients show bands without it.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    gl_FragColor = vec4(scenery + dither / 255.0, 1.0);
}
