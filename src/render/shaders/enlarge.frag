uniform sampler2D small;
// Centre, radius and strength.
uniform vec4 ripple;
uniform vec2 field;
uniform float light;
varying vec2 spot;

const float RIPPLE_WIDTH = 46.0;

void main() {
    vec2 units = field * vec2(1.0, -1.0);
    vec2 outward = (spot - 0.5) * units - ripple.xy;
    float far = max(length(outward), 1.0);
    float across = clamp((far - ripple.z) / RIPPLE_WIDTH, -1.0, 1.0);
    float crest = (1.0 - across * across) * (1.0 - across * across) * ripple.w;
    vec3 scenery = texture2D(small, spot - outward / far * across * crest * RIPPLE_WIDTH / units).rgb;
    gl_FragColor = vec4(scenery * light * (1.0 + 0.5 * crest), 1.0);
}
