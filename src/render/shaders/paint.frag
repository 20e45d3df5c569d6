uniform sampler2D Texture;
varying vec3 place;
varying vec4 color;

void main() {
    vec4 drawn = texture2D(Texture, place.xy, -0.55);
    gl_FragColor = vec4(mix(drawn.rgb * color.rgb, tinted(drawn.rgb, color.rgb), place.z), drawn.a) * color.a;
}
