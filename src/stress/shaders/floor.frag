// A bank of rippled sand under moving nets of sunlight, found by following each pixel's ray down to it.
uniform vec3 eye;
// To the middle of the picture, and from there to its right and top edges.
uniform vec3 axes[3];
// Half the side of the bank, the seconds, and half the picture's height in pixels.
uniform vec3 bounds;
varying vec2 spot;

// Bright threads where two warped sets of waves cancel out, from 0 to 1.
float caustics(vec2 point, float seconds) {
    point += 0.55 * sin(point.yx * vec2(0.83, 0.71) + seconds * vec2(0.5, -0.4));
    point += 0.25 * sin(point.yx * vec2(1.9, 2.3) - seconds * vec2(0.7, 0.6));
    vec3 waves = sin(vec3(point.x, dot(point, vec2(-0.5, 0.87)), dot(point, vec2(-0.57, -0.93))) * 1.6 + seconds * 0.3);
    float thread = max(1.0 - abs(waves.x + waves.y + waves.z + 0.3), 0.0);
    return thread * thread * thread;
}

// `blur` is the length of floor in a pixel. Detail that is finer fades out, since it would shimmer.
vec3 bank(vec2 point, float blur, float seconds) {
    float dunes = swell(point * 0.045);
    float patches = swell(point * 0.21 + 9.0 * dunes);
    float ripples = sin(dot(point, vec2(3.1, 1.3)) + 7.0 * patches + 30.0 * dunes) * within(0.05, 0.5, blur);
    vec3 sand = mix(vec3(0.06, 0.23, 0.31), vec3(0.19, 0.39, 0.39), dunes) * (1.0 + 0.09 * ripples);
    float weed = smoothstep(0.52, 0.72, 0.3 * patches + 0.7 * (1.0 - dunes));
    vec3 color = mix(sand, vec3(0.03, 0.17, 0.22), 0.6 * weed);
    float sunlight = mix(0.15, caustics(point * 0.8, seconds), within(0.2, 1.3, blur));
    return color + vec3(0.09, 0.17, 0.15) * sunlight * (0.4 + dunes);
}

void main() {
    vec3 ray = axes[0] + (2.0 * spot.x - 1.0) * axes[1] + (2.0 * spot.y - 1.0) * axes[2];
    float reach = eye.y / max(-ray.y, 0.001);
    vec3 point = eye + ray * reach;
    float blur = reach * reach / eye.y * length(axes[2]) / bounds.z;

    // The bank ends in a line of light, and the deep lies beyond.
    float beyond = max(abs(point.x), abs(point.z)) - bounds.x - 0.6;
    vec3 color = bank(point.xz, blur, bounds.y) * mix(vec3(0.25, 0.42, 0.55), vec3(1.0), within(-0.3, 2.5, beyond));
    color += vec3(0.1, 0.42, 0.42) * (within(0.0, 0.06 + blur, abs(beyond)) + 0.3 * within(0.0, 0.9, abs(beyond)));

    vec4 fog = water(eye, point);
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    gl_FragColor = vec4(mix(color, fog.rgb, fog.a) + dither / 255.0, 1.0);
}
