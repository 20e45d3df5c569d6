// A tinted sprite is drawn in red, white and black. This replaces the red.
vec3 tinted(vec3 drawn, vec3 tint) {
    return drawn.g + tint * (drawn.r - drawn.g);
}
