// How far the picture reaches from its centre in x and y, the seconds, and the menace.
uniform vec4 view;
// `light.rs` makes it. It covers the picture, from the top.
uniform sampler2D light_map;

vec3 bullet_light(vec2 point) {
    vec3 root = texture2D(light_map, 0.5 + 0.5 * point / view.xy).rgb;
    return root * root;
}
