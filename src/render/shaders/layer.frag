uniform sampler2D picture;
// How many times the picture fits down the field, how far it has scrolled in its own heights, the light, and whether it is the first.
uniform vec4 layer;
varying vec2 spot;

void main() {
    vec4 drawn = texture2D(picture, vec2(spot.x, fract((1.0 - spot.y) * layer.x - layer.y)));
    gl_FragColor = vec4(drawn.rgb * layer.z, max(drawn.a, layer.w));
}
