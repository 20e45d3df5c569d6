# The dive in Japanese. A language model made it. After a change, run tools/japanese-font.

glow = グロー
item = 真珠
from-items = 真珠
from-enemies = 生き物の撃破
missed-enemies = 撃ち漏らした生き物
missed-items = 沈んだアイテム
an-enemy = 生き物
twist-glow = ランタンが2倍の速さで満ちます。
twist-items = 真珠の価値が5倍になります。
dimming-note = 弾の後ろの海を暗くします。

## game.toml

a-dive-through-living = 生きた光の海へ
    .from = A dive through living light
depth-200-metres = 水深200メートル
    .from = 200 metres
depth-1000-metres = 水深1,000メートル
    .from = 1,000 metres
depth-4000-metres = 水深4,000メートル
    .from = 4,000 metres
depth-10900-metres = 水深10,900メートル
    .from = 10,900 metres
a-million-bullets-at = 同時に100万発。4コアの CPU とグラフィックカードを推奨します。
    .from = A million bullets at once. It asks for four cores and a graphics card.
red-tide = 赤潮
    .from = Red Tide
three-minutes-in-a = 弾の海で3分間。撃って道を開き、得点を稼ぎます。
    .from = Three minutes in a sea of bullets. Shoot it open, and score.
daily-descent = 今日の潜航
    .from = Daily Descent
dive = 潜る
    .from = Dive
three-zones-from-twilight = 薄明の海から深淵まで、3つの層を潜ります。
    .from = Three zones, from twilight to the abyss.
three-zones-one-stock = 残機を引き継いで3つの層へ。オプションで速度を落とすなど、遊びやすくできます。
    .from = Three zones, one stock of lives. Options has a slower speed and other comforts.
dive-on = さらに深く
    .from = Dive on
diver = ダイバー
    .from = Diver
slow-lights-and-wide = 光はゆっくり、隙間は広め。弾幕が初めての方に。
    .from = Slow lights and wide gaps, for those new to the genre.
the-game-as-it = 標準の難易度です。
    .from = The game as it was designed.
denser-patterns-for-those = より濃い弾幕。慣れた方に。
    .from = Denser patterns, for those who know the genre.
everything-that-the-deep = 深海のすべてが相手です。
    .from = Everything that the deep has.
the-last-light-goes =
    最後の光が消え、世界の底は静まりかえる。
    やがて、ひとつ、またひとつと灯がともる。もう、あなたを狙ってはいない。
    .from =
        The last light goes out, and the floor of the world is quiet.
        Then, one by one, the lamps come on again. They are not aimed at you.
you-rise-through-the =
    真夜中の海を昇ってゆく。
    すれ違いざま、アンコウが灯を掲げて道を照らしてくれた。
    .from =
        You rise through the midnight water.
        The angler lifts her lure as you pass, to show you the way.
in-the-twilight-the =
    薄明の海では、クラゲの傘が開いては閉じる。
    あの光はみな、「そこにいるのは誰？」という問いかけだったのだ。
    .from =
        In the twilight the bells open and close around you.
        All that glow was only ever a way of asking who is there.
it-is-night-at =
    海面は夜。ランタンの火は、何度か消えてしまった。
    下ではまだ誰かが呼んでいる。ノーコンティニューで応えれば、ついてきてくれるかもしれない。
    .from =
        It is night at the surface, and the lantern has gone out more than once.
        Something below is still asking. Answer it without a continue, and it may follow you home.
you-answered-and-they =
    あなたが応えたから、みんな見にやってきた。朝だ。ランタンはまだ灯っている。
    海の底のさらに下で、もうひとつの光が待っている。潜ってくれて、ありがとう。
    .from =
        You answered, and they have all come up to see. It is morning, and the lantern is still lit.
        Far below the floor, one more glow is waiting. Thank you for diving.

## Ships

lantern = ランタン
    .from = Lantern
wide-and-forgiving-its = 広範囲で扱いやすい機体。子機が広がったり集まったりし、ボムは全画面に届き、ショットは水を押します。
    .from = Wide and forgiving. Its drones fan out or close in, its bomb sweeps the field, and its shots push water.
marlin = マーリン
    .from = Marlin
fast-and-narrow-its = 高速の前方集中型。銛は敵を貫いて水に道を開き、フレアは速く遠くまで届きます。
    .from = Fast and narrow. Its harpoons pierce and cut a lane in water, and its Flare is quick and far.
manta = マンタ
    .from = Manta
slow-and-sure-its = 遅くても確実な機体。ショットは敵を追い、ボムとフレアは機体についてきます。水も引き寄せます。
    .from = Slow and sure. Its shots seek, and it drags its bomb, its Flare and the water along.

## twilight

the-twilight-zone = 薄明層
    .from = The Twilight Zone
lantern-dance = ハダカイワシの舞
    .from = Lantern Dance
moon-jellies = ミズクラゲ
    .from = Moon Jellies
bait-ball = 魚群の渦
    .from = Bait Ball
silver-hatchets = 銀のムネエソ
    .from = Silver Hatchets
arrow-squid = ヤリイカ
    .from = Arrow Squid
pinwheel = 風車
    .from = Pinwheel
drizzle = 霧雨
    .from = Drizzle
marine-snow = マリンスノー
    .from = Marine Snow
crosscurrents = 交わる潮
    .from = Crosscurrents
the-queens-heralds = 女王の先触れ
    .from = The Queen's Heralds
the-nautilus = オウムガイ
    .from = The Nautilus
golden-spiral = 黄金の螺旋
    .from = Golden Spiral
chamber-after-chamber = 連なる小部屋
    .from = Chamber after Chamber
medusa-queen-of-the = 黄昏の女王メデューサ
    .from = Medusa, Queen of the Dusk
excuse-me-im-following = すみません！ ずっと下のほうの光を追いかけているんです。あなたの光ですか？
    .from = Excuse me! I'm following a glow from far below. Is it yours?
every-glow-worth-following = 追う価値のある光は、すべてわたくしのものよ、小さなランタン。
    .from = Every glow worth following is mine, little lantern.
yours-is-lovely-but = とてもきれいです。でも、私が見たのはもっと深くて、もっと大きくて。
    .from = Yours is lovely. But the one I saw was deeper. And bigger.
bigger = 大きい、ですって？
    .from = Bigger?
oh-dear-only-a = あっ。ほんの少しだけ、です。
    .from = Oh dear. Only a little.
then-you-have-not = わたくしが咲くところを見ていないのね。裾にお気をつけなさい。
    .from = Then you have not seen me bloom. Do mind the hem.
pulse-of-the-bell = 傘の鼓動
    .from = Pulse of the Bell
trailing-veil = たなびくヴェール
    .from = Trailing Veil
moon-jelly-bloom = クラゲの花盛り
    .from = Moon Jelly Bloom
the-last-daylight = 最後の陽光
    .from = The Last Daylight
mind-the-hem = 裾にご用心
    .from = Mind the Hem

## midnight

the-midnight-zone = 真夜中の層
    .from = The Midnight Zone
viper-strike = ホウライエソの牙
    .from = Viper Strike
wakes-in-the-dark = 闇の航跡
    .from = Wakes in the Dark
comb-rows = 櫛の列
    .from = Comb Rows
smoke-screen = 煙幕
    .from = Smoke Screen
vampires-cloak = 吸血鬼のマント
    .from = Vampire's Cloak
tail-lights = 尾灯
    .from = Tail Lights
eyes-in-the-dark = 闇に光る目
    .from = Eyes in the Dark
phantom-squid = 幻のイカ
    .from = Phantom Squid
prisms = プリズム
    .from = Prisms
feeding-time = 食事の時間
    .from = Feeding Time
the-gulper = フクロウナギ
    .from = The Gulper
open-wide = 大口を開けて
    .from = Open Wide
down-the-hatch = ひと呑み
    .from = Down the Hatch
the-angler-host-of = 真夜中の女主人アンコウ
    .from = The Angler, Host of Midnight
there-it-is-the = あった！ あの光だ！ ……思ったより小さい。それに、竿の先についてる。
    .from = There it is! The glow! It's... smaller than I thought. And on a stalk.
a-guest-come-closer = お客さま！ さあ、もっと近くへ。ちょうど晩餐の時間ですの。
    .from = A guest! Come closer, do. You are just in time for dinner.
how-kind-but-i = ご親切に。でも、私の光はまだ下みたいです。今夜の献立は？
    .from = How kind. But I see mine is still further down. What are you having?
something-light = 光りものを少々。
    .from = Something light.
ah-im-afraid-i = ああ。残念ですが、もう行かないと。
    .from = Ah. I'm afraid I really can't stay.
nobody-leaves-before-the = 六皿目までは、どなたもお帰しできませんの。
    .from = Nobody leaves before the sixth course.
follow-the-light = 灯りについておいで
    .from = Follow the Light
the-good-silver = とっておきの銀食器
    .from = The Good Silver
krill-cocktail = オキアミのカクテル
    .from = Krill Cocktail
searchlight = 探照灯
    .from = Searchlight
a-table-for-one = おひとりさまの席
    .from = A Table for One
the-seadevils-beard = 海の悪魔のひげ
    .from = The Seadevil's Beard

## abyss

the-abyss = 深淵
    .from = The Abyss
trench-crawlers = 海溝を這うもの
    .from = Trench Crawlers
sea-angels = 流氷の天使
    .from = Sea Angels
vent-field = 熱水の野
    .from = Vent Field
brittle-stars = クモヒトデ
    .from = Brittle Stars
bubble-blowers = 泡吹き
    .from = Bubble Blowers
angel-choir = 天使の合唱
    .from = Angel Choir
whale-fall = 鯨骨の庭
    .from = Whale Fall
the-shape-in-the = 光の中の影
    .from = The Shape in the Glow
the-siphonophore = クダクラゲ
    .from = The Siphonophore
living-chain = 生きた鎖
    .from = Living Chain
street-of-eddies = 渦の列
    .from = Street of Eddies
budding-colony = 芽吹く群体
    .from = Budding Colony
the-leviathan = リヴァイアサン
    .from = The Leviathan
the-glow-all-this = この光！ こんなに深くまで来て……あなただったんですね。
    .from = The glow! All this way down, and it was you.
i-left-a-light = 灯りをつけておいたのだ。はるか昔にな。誰も来なかった。
    .from = I left a light on. That was an age ago. Nobody came.
im-sorry-im-late = 遅くなってごめんなさい。ちゃんと見せてもらえますか？
    .from = I'm sorry I'm late. Might I see it properly?
properly-little-lantern-you = ちゃんと、か。小さなランタンよ、おまえが見たのは一万メートルの水ごしの光だぞ。
    .from = Properly? Little lantern, you have seen it through seven miles of water.
then-i-shall-try = では、まばたきしないようにします。
    .from = Then I shall try not to blink.
good-stay-close-and = よろしい。そばにいろ。そして、暗いところを離れるな。
    .from = Good. Stay close, and stay in the dark places.
coils-round-the-world = 世界を巻くとぐろ
    .from = Coils Round the World
glass-basket = ガラスの籠
    .from = Glass Basket
the-held-breath = 止めた息
    .from = The Held Breath
a-thousand-atmospheres = 一千気圧
    .from = A Thousand Atmospheres

## hadal

the-hadal-trench = 超深海溝
    .from = The Hadal Trench
amphipod-swarm = ヨコエビの大群
    .from = Amphipod Swarm
sea-lilies = ウミユリ
    .from = Sea Lilies
the-narrows = 狭い谷
    .from = The Narrows
fault-lines = 断層
    .from = Fault Lines
lamplighters = 点灯夫
    .from = Lamplighters
little-sisters = 妹たち
    .from = Little Sisters
the-snailfish = シンカイクサウオ
    .from = The Snailfish
excuse-me-the-leviathan = すみません。リヴァイアサンが、あの光はもっと下の誰かにもらったと言っていて。
    .from = Excuse me. The Leviathan says he had his light from someone further down.
oh-has-he-still = あら、まだ持ってるの？ 貸しただけなのに。あんまり暗い顔をしてたから。
    .from = Oh, has he still got it? I only lent it. He looked so gloomy.
you-but-i-was = あなたが？ もっと、こう……。これだけの海が乗っていて、重くないんですか？
    .from = You? But I was expecting somebody... Does it not weigh on you, all that sea?
all-that-what = これだけの、なに？
    .from = All that what?
never-mind-i-dont = いえ、なんでも。光は、もう残っていませんよね？
    .from = Never mind. I don't suppose you have any glow left?
a-million-or-so = 百万個くらいかな、小さなランタンさん。ひれを拭いて上がって。ぜんぶ出してあげる。
    .from = A million or so, little lantern. Wipe your fins, and I'll get them all out.
company-at-last = やっと来たお客
    .from = Company at Last
spare-lamps = 予備のランプ
    .from = Spare Lamps
storm-in-a-teacup = ティーカップの嵐
    .from = Storm in a Teacup
catch-me-if-you = つかまえてごらん
    .from = Catch Me If You Can
all-the-light-there = ありったけの光
    .from = All the Light There Is

## redtide

first-bands = 最初の帯
    .from = First Bands
stepping-stones = 飛び石
    .from = Stepping Stones
snipers = 狙撃手
    .from = Snipers
the-whale-road = 鯨の道
    .from = The Whale Road
breath = 息
    .from = Breath
chain = チェイン
    .from = Chain
to-the-mother = 墨の母まで
    .from = To the Mother
the-ink-mother = 墨の母
    .from = The Ink Mother
cloak-of-ink = 墨の衣
    .from = Cloak of Ink
high-tide = 満ち潮
    .from = High Tide
water-level = 流体
    .from = Water
