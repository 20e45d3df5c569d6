#!/bin/sh
# Times the stress mode at several counts, and prints a chart of the times as SVG. It needs a display.
set -eu
seaglow=${SEAGLOW:-target/release/seaglow}

for count in 10000 500000 1000000 1500000 2000000 2500000 3000000 4000000; do
  "$seaglow" stress --count "$count" --size 4 --frames 200 --json
done | awk '
  function figure(name) { match($0, "\"" name "\":[0-9.]+"); return substr($0, RSTART + length(name) + 3) + 0 }
  function x(millions) { return 50 + 135 * millions }
  function y(ms) { return 300 - 8 * ms }
  function text(left, top, anchor, color, words) {
    printf "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\" fill=\"%s\">%s</text>\n", left, top, anchor, color, words
  }
  function rule(ms, style) { printf "<path d=\"M50 %d H590\" %s/>\n", y(ms), style }
  function series(name, color, times,    row, points) {
    for (row = 1; row <= NR; row++) {
      points = points sprintf("%.0f,%.0f ", x(live[row]), y(times[row]))
      printf "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"3\" fill=\"%s\"/>\n", x(live[row]), y(times[row]), color
    }
    printf "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>\n", points, color
    text(600, y(times[NR]) + 4, "start", color, name)
  }
  {
    live[NR] = figure("live") / 1e6
    frame[NR] = figure("frame_ms"); upload[NR] = figure("upload_ms"); tick[NR] = figure("tick_ms") + figure("pack_ms")
  }
  END {
    print "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 700 345\" font-family=\"sans-serif\" font-size=\"13\">"
    print "<rect width=\"700\" height=\"345\" rx=\"8\" fill=\"#071320\"/>"
    for (ms = 0; ms <= 30; ms += 10) { rule(ms, "stroke=\"#223547\""); text(42, y(ms) + 4, "end", "#9db4c4", ms) }
    for (millions = 0; millions <= 4; millions++) text(x(millions), 318, "middle", "#9db4c4", millions)
    text(42, 30, "end", "#9db4c4", "ms"); text(320, 336, "middle", "#9db4c4", "millions of live bullets")
    rule(16.6, "stroke=\"#9db4c4\" stroke-dasharray=\"5\""); text(56, y(16.6) - 6, "start", "#9db4c4", "60 frames a second")
    series("frame", "#ff7b93", frame); series("upload", "#ffd58a", upload); series("tick and pack", "#6fe8d8", tick)
    print "</svg>"
  }'
