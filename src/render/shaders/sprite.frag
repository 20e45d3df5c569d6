// `creature.glsl` comes first, and declares the textures.
varying vec4 place;
#ifdef CUT_OUT
// The light of what lies between the sprite and the eye, and the share of the sprite's own that comes through.
varying vec4 haze;
#endif

void main() {
    vec2 shade = vec2(fract(place.w), (floor(place.w) + 0.5) / 128.0);
#ifdef CREATURES
    vec4 drawn = place.z > 0.0 ? creature(place.xy, shade.x, floor(place.z)) : texture2D(picture, place.xy, place.z);
#else
    vec4 drawn = texture2D(picture, place.xy, place.z);
#endif
    vec4 tint = texture2D(table, shade);
    vec3 strength = texture2D(table, shade + vec2(0.0, 16.0 / 128.0)).rgb;
    vec3 color = mix(mix(drawn.rgb, tinted(drawn.rgb, tint.rgb), tint.a), drawn.aaa, strength.z);
#ifdef CUT_OUT
    if (drawn.a < 0.5) discard;
    gl_FragColor = vec4(color / drawn.a * haze.a + haze.rgb, 1.0);
#else
    gl_FragColor = vec4(color * strength.x, drawn.a * strength.y);
#endif
}
