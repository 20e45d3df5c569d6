uniform sampler2D state;
uniform float seconds;
varying vec2 spot;

// The share of the difference from the current that a particle's velocity loses in a tick.
const float DRAG = 0.04;

// The curl of smooth noise: a flow that swirls, and neither gathers nor thins what it carries.
vec2 curl(vec2 point) {
    vec2 cell = floor(point);
    vec2 part = point - cell;
    vec4 corners = scramble(cell.x + vec4(0.0, 1.0, 0.0, 1.0), cell.y + vec4(0.0, 0.0, 1.0, 1.0));
    float twist = corners.x - corners.y - corners.z + corners.w;
    vec2 slope = 6.0 * part * (1.0 - part) * (corners.yz - corners.x + twist * smoothstep(0.0, 1.0, part.yx));
    return vec2(slope.y, -slope.x);
}

void main() {
    vec4 particle = texture2D(state, spot);
    // The finer swirls are turned, to hide the grid that both lie on.
    mat2 turn = mat2(0.8, 0.6, -0.6, 0.8);
    vec2 current = 2.4 * curl(particle.xy / 130.0 + vec2(0.05, 0.11) * seconds)
        + 1.3 * curl(turn * particle.xy / 47.0 - vec2(0.23, 0.07) * seconds) * turn;
    vec2 velocity = mix(particle.zw, current, DRAG);
    gl_FragColor = vec4(particle.xy + velocity, velocity);
}
