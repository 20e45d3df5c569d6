varying vec4 shape;
varying vec4 ink;

void main() {
    float off_line = abs(length(vec2(max(abs(shape.x) - shape.z, 0.0), shape.y)) - shape.w);
    // A dark edge makes the line show on a bullet's white core.
    vec2 cover = clamp(vec2(1.2, 2.0) - off_line, 0.0, 1.0);
    gl_FragColor = vec4(ink.rgb * cover.x, max(cover.x, 0.75 * cover.y)) * ink.a;
}
