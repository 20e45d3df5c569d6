// The place, the top speed, and a number that differs from one emission to the next.
uniform vec4 source;

void main() {
    // The second roll breaks up the lattice that the first leaves.
    vec4 roll = dice(gl_FragCoord.xy + source.w);
    roll = fract(roll + dice(61.0 * roll.wx + gl_FragCoord.yx));
    float angle = 6.2831853 * roll.x;
    vec2 way = vec2(cos(angle), sin(angle));
    gl_FragColor = vec4(source.xy + way * roll.z * (4.0 + source.z), way * source.z * sqrt(roll.y));
}
