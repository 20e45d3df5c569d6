// Bends a great creature's picture, and lights it as the scenery is lit. `sprite.glsl` says what `place` holds for one.

uniform sampler2D picture;
uniform sampler2D table;
// The light of the bullets round the boss, and in w the seconds.
uniform vec4 glow;
// The way to that light, no longer than 1, and in z how far the boss leans into its move.
uniform vec3 poise;
uniform vec2 texel;

const vec3 WATER = vec3(0.66, 0.74, 0.92);

vec2 frame_pair(float column, float row) {
    vec4 bytes = floor(texture2D(table, vec2(column, (row + 0.5) / 128.0)) * 255.0 + 0.5);
    return (bytes.xz + 256.0 * bytes.yw) * texel;
}

// `spot` runs from -1 to 1 across the frame, which is clear beyond that.
vec4 frame_at(vec4 frame, vec2 spot) {
    vec4 drawn = texture2D(picture, frame.xy + (0.5 + 0.5 * clamp(spot, -1.0, 1.0)) * frame.zw, -0.55);
    return drawn * step(max(abs(spot.x), abs(spot.y)), 1.0);
}

vec4 creature(vec2 spot, float column, float shown) {
    vec4 frame = vec4(frame_pair(column, 33.0 + 2.0 * shown), frame_pair(column, 34.0 + 2.0 * shown));
    float seconds = glow.w;

    // The middle, which is the hitbox, keeps its place. A wave runs out from it, and grows towards the tips.
    float breath = 0.035 * sin(seconds * 2.1);
    float loose = dot(spot, spot);
    spot *= vec2(1.0 - breath, 1.0 + breath);
    spot.x += loose * 0.055 * sin(spot.y * 3.4 - seconds * 2.6) + poise.z * spot.y * abs(spot.y);
    spot.y += spot.x * spot.x * 0.07 * sin(abs(spot.x) * 2.6 - seconds * 3.1);
    vec4 drawn = frame_at(frame, spot);

    // The body is taken to be round, and an edge is lit where the picture ends on the way to the light.
    vec3 normal = normalize(vec3(spot, 0.75));
    vec2 way = poise.xy + vec2(0.0, -0.35);
    float facing = max(dot(normal, normalize(vec3(way, 0.45))), 0.0);
    float rim = drawn.a * (1.0 - frame_at(frame, spot + 0.07 * normalize(way + 1e-4)).a);
    float ripples = sin(spot.x * 7.0 + 2.0 * sin(spot.y * 5.0 + seconds) + seconds * 0.8) * sin(spot.y * 6.0 - seconds * 1.1);
    vec3 light = WATER * (0.42 + 0.62 * facing + 0.1 * ripples) + glow.rgb * (0.3 + 0.9 * facing);

    // What is painted brightest is the creature's own light, which the water does not dim.
    float own = smoothstep(0.72, 0.98, dot(drawn.rgb, vec3(0.3, 0.55, 0.15)));
    vec3 color = drawn.rgb * mix(min(light, 1.25), vec3(1.0), 0.8 * own) + rim * (0.16 * WATER + 0.6 * glow.rgb);
    // The tips are thin enough to show the water behind them.
    return vec4(min(color, drawn.a), drawn.a) * (1.0 - 0.3 * smoothstep(0.45, 1.3, loose));
}
