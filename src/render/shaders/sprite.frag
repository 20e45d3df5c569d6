uniform sampler2D picture;
uniform sampler2D table;
varying vec4 place;
#ifdef CUT_OUT
// The light of what lies between the sprite and the eye, and the share of the sprite's own that comes through.
varying vec4 haze;
#endif

void main() {
    vec4 drawn = texture2D(picture, place.xy, place.z);
    vec4 tint = texture2D(table, vec2(place.w, 3.5 / 8.0));
    vec3 strength = texture2D(table, vec2(place.w, 4.5 / 8.0)).rgb;
    vec3 color = mix(mix(drawn.rgb, tinted(drawn.rgb, tint.rgb), tint.a), drawn.aaa, strength.z);
#ifdef CUT_OUT
    if (drawn.a < 0.5) discard;
    gl_FragColor = vec4(color / drawn.a * haze.a + haze.rgb, 1.0);
#else
    gl_FragColor = vec4(color * strength.x, drawn.a * strength.y);
#endif
}
