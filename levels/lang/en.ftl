# The dive's own words for some of the engine's.

glow = Glow
item = Pearl
from-items = Pearls
from-enemies = Creatures
missed-enemies = Creatures that got away
missed-items = Items that sank
an-enemy = a creature
twist-glow = The lantern fills twice as fast.
twist-items = Pearls are worth five times as much.
dimming-note = Darkens the water behind the bullets.
