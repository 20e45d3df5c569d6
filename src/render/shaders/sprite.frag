uniform sampler2D picture;
varying vec3 place;
varying vec4 tint;
varying vec3 strength;
#ifdef CUT_OUT
// The colour of what lies between the sprite and the eye, and how much it hides.
varying vec4 haze;
#endif

void main() {
    vec4 drawn = texture2D(picture, place.xy, place.z);
    vec3 color = mix(mix(drawn.rgb, tinted(drawn.rgb, tint.rgb), tint.a), drawn.aaa, strength.z);
#ifdef CUT_OUT
    if (drawn.a < 0.5) discard;
    gl_FragColor = vec4(mix(color / drawn.a * strength.x, haze.rgb, haze.a), 1.0);
#else
    gl_FragColor = vec4(color * strength.x, drawn.a * strength.y);
#endif
}
