uniform sampler2D Texture;
varying vec3 place;
// Its alpha, in 255ths, is twice the fade of a bullet, plus 1 if the sprite is tinted.
varying vec4 color;

void main() {
    float code = floor(color.a * 255.0 + 0.5);
    float fade = floor(code / 2.0);
    vec4 drawn = texture2D(Texture, place.xy, -0.4);
    vec3 light = mix(drawn.rgb, tinted(drawn.rgb, color.rgb), code - 2.0 * fade);
    gl_FragColor = vec4(light * (1.0 - 0.065 * fade), drawn.a * (1.0 - 0.125 * fade));
}
