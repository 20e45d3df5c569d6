uniform sampler2D picture;
// 1 if the top of the picture lies at the right of the window, and 0 if at the left.
uniform float is_right;
varying vec2 spot;

void main() {
    vec2 place = mix(vec2(spot.y, 1.0 - spot.x), vec2(1.0 - spot.y, spot.x), is_right);
    gl_FragColor = vec4(texture2D(picture, place).rgb, 1.0);
}
