// An `Instance` on a flat field. own[0] has the length of a step.
void main() {
    gl_Position = projection * vec4(instance_steps() * own[0].x + sprite_corner(instance_word()), 0.0, 1.0);
}
