varying vec2 local;
varying vec3 light;

void main() {
    gl_FragColor = vec4(light * max(1.0 - dot(local, local), 0.0), 0.0);
}
