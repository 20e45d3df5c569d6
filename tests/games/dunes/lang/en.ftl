glow = Heat
flare = Mirage
item = Coin
from-items = Coins
