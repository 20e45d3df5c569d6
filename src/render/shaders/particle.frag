varying vec3 light;

void main() {
    gl_FragColor = vec4(light, 0.0);
}
