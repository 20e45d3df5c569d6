uniform sampler2D picture;
// How many times the picture fits down the field, the light, and whether it is the first.
uniform vec3 layer;
// The picture has scrolled so far, in its own widths and heights.
uniform vec2 scrolled;
varying vec2 spot;

void main() {
    vec4 drawn = texture2D(picture, fract(vec2(spot.x, (1.0 - spot.y) * layer.x) - scrolled));
    gl_FragColor = vec4(drawn.rgb * layer.y, max(drawn.a, layer.z));
}
