#!/usr/bin/env bash
# Draws the README's first picture from runs of the pilot. It needs a display and ImageMagick: docs/cover.sh SEAGLOW
set -euo pipefail
seaglow=$1
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

panels=()
panel() {
  panels+=("$scratch/${#panels[@]}.png")
  "$seaglow" solve "$1" --phase "$2" --ticks "$3" --power 100 -o "$scratch/run.replay"
  "$seaglow" render "$scratch/run.replay" --at "$3" --width 1440 -o "${panels[-1]}"
}

panel midnight "Phantom Squid" 610
panel hadal "All the Light There Is" 700
panel hadal "The Narrows" 700
convert "${panels[@]}" -resize 660x +append -quality 86 "$(dirname "$0")/pictures/cover.jpg"
