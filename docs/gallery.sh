#!/bin/sh
# Draws the gallery's pictures: all of them, or those that are named. Needs a display and ImageMagick.
set -eu
cd "$(dirname "$0")/.."
seaglow=${SEAGLOW:-target/release/seaglow}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

while read -r name tick player; do
  case " ${*:-$name} " in *" $name "*) ;; *) continue ;; esac
  subject="levels/examples/$name.toml"
  if [ "$player" = pilot ]; then
    "$seaglow" solve "$subject" -o "$scratch/run.replay" >/dev/null
    "$seaglow" render "$scratch/run.replay" --at "$tick" -o "$scratch/still.png"
  else
    "$seaglow" render "$subject" --at "$tick" --player "${player:-0,240}" -o "$scratch/still.png"
  fi
  convert "$scratch/still.png" -resize 300x400 -strip -sampling-factor 1x1 -quality 78 "docs/gallery/$name.jpg"
done <<'TICKS'
ambush 60 0,0
breath 300
butterflies 260
chain 640 pilot
coral 135
current 520
eels 190
familiars 330
fireworks 260
fountain 400
freeze 140
garden 125
hunters 125
kelp 700
last_word 300
lattice 300
lighthouse 145
locked_fan 135
parry 372 pilot
polarity 400 pilot
rain 330
ricochet 480
ring_of_fans 240
sand 560 pilot
school 230
secret 2150 pilot
sheet 260
shoal 230
sling 100
spiral 170
spray 260
springs 620 pilot
stalkers 215 0,120
star 150
turrets 420
wall 340
whirlpool 700 40,130
TICKS
