# The engine's messages in English. docs/languages.md says how a game replaces them, and how to add a language.
# A message whose id ends in -note explains the one without that.

language-name = English
glow = Charge
flare = Flare

## Hints

move = Move
choose = Choose
change = Change
back = Back
begin = Start
next = Next
skip = Skip
go-on = Go on
play = Play
watch = Watch
listen = Play
delete = Delete
clear = Clear
difficulty = Difficulty
other-boards = Next board
tap-to-go-on = Tap to go on
tap-to-watch = Tap a run to watch it
tap-ship = Tap the chosen ship to start
tap-level = Tap the chosen level to play it
tap-dialogue = Tap to go on. Bomb skips.
with-key = { $words } ({ $key })

## Figures

share = { $part } of { $whole }
percent = { $percent }%
bullets = { $count ->
    [one] { $count } bullet
   *[other] { $count } bullets
}
continues = { $count ->
    [one] { $count } continue
   *[other] { $count } continues
}
slowed = { $percent }% speed
on = On
off = Off

## The title screen and the extras

start = Start
start-note = Every stage, with one stock of lives.
start-rules = Options has a slower speed and other comforts.
water = Water
water-note = Half a million bullets to stir and pour into.
daily-run = Daily run
daily-run-note = A new run each day, the same for everyone.
practice = Practice
practice-note = Any stage, crowd or boss phase that you have reached.
replays = Replays
replays-note = Watch a run, rewind it, and take over.
high-scores = High scores
high-scores-note = The ten best runs on each difficulty.
extras = Extras
extras-note = The boss rush, your medals, and more.
options = Options
options-note = Language, controls, sound and comfort.
quit = Quit
quit-note = { "" }
demonstration = The pilot plays “{ $name }”
boss-rush = Boss rush
boss-rush-note = Every boss, one after another.
boss-rush-rules = Every boss in turn, with full power and one stock of lives.
extra-stage = Extra stage
extra-stage-note = One more stage.
extra-stage-rules = One stage, with full power.
extra-stage-locked = Extra stage (locked)
extra-stage-locked-note = Clear the game to open it. Continues are allowed.
medals = Medals
medals-note = Your best in each boss phase.
medals-won = Medals: { $part } of { $whole }
medals-key = Bronze is for a win, silver for no hit and no bomb, and gold for that with a { flare }.
medals-key-without-flares = Bronze is for a win, and gold for no hit and no bomb.
music-room = Music room
music-room-note = Listen to the game's music.
music-is-off = The music is turned off in Options.
ending = Ending
levels = Levels
levels-note = Your own levels, and the examples.
levels-folder =
    Drop a level or a game's zip file on the window, or put it in
    { $folder }
levels-links = The title screen has links to open your own level, or to write one.
level-has-error = It has an error. Choose it to see why.
example = Example
yours = Yours
stress-mode = Stress mode
stress-mode-note = Half a million bullets at once, and what they cost.

## Before a run

easy = Easy
easy-note = For a first try.
normal = Normal
normal-note = The game as it was designed.
hard = Hard
hard-note = For those who know the genre.
lunatic = Lunatic
lunatic-note = Nothing is held back.
ship = Ship
ship-unfocused = At full power
ship-focused = At full power, focused
day = Day
best = Best
none-yet = None yet
daily-advice = The day changes at midnight, UTC. Pass on your replay to show how you did.
twist-glow = { glow } builds up twice as fast.
twist-ships = There are no bombs to start with, but two more ships.
twist-items = Point items are worth five times as much.
twist-bombs = There is one ship, but nine bombs.
twist-multiplier = The multiplier goes up to 16.
twist-mirrored = Mirrored
twist-hurried = Hurried
rank = Rank { $rank }
rank-takes = { $rank } takes { $points }

## Practice

not-reached = Not yet reached
practice-locked = Reach it once, on any difficulty, to practise it.
clean-rule = A clean clear has no hit and no bomb.
tries = Tries
clean = Clean
clean-in = Clean in { $part } of { $whole }
setup-start = Start
setup-start-note = After a hit, one press takes you back five seconds.
setup-guide = Show me
setup-guide-note = A ghost flies beside you, dodging as a good player would.
setup-when-hit = When hit
setup-when-hit-note = Retry starts again by itself, unless a bomb saves the ship.
setup-ship = Ship
setup-ship-note = It is also the one that the next run offers first.
setup-power = Power
setup-power-note = As usual is full, except at the very start of the game.
setup-lives = Lives
setup-lives-note = Spare ships, besides the one in play. They can be endless.
setup-bombs = Bombs
setup-bombs-note = Those that you start with.
setup-speed = Speed
setup-speed-note = As usual is the game speed in Options.
as-usual = As usual
play-on = Play on
endless = Endless

## Options and controls

controls = Controls
controls-note = Choose the keys and the gamepad's buttons.
music = Music
music-note = The volume of the music.
effects = Effects
effects-note = The volume of shots, hits and menus.
language = Language
language-note = The language of the menus and the story.
language-of-system = Automatic
full-screen = Full screen
full-screen-note = The game takes the whole screen.
full-screen-key = F11 switches it on any screen.
turn = Turn the picture
turn-note = For a monitor that stands on its side, where the system does not turn it.
turn-none = None
turn-left = Left
turn-right = Right
color-blind = Colour-blind palette
color-blind-note = Bullet colours that do not rely on red against green.
dimming = Dim the background
dimming-note = Darkens what lies behind the bullets.
flashes = Flashes
flashes-note = Bombs and great blasts light up the whole field.
shake = Shake
shake-note = Blasts shake the field.
show-hitbox = Always show the hitbox
show-hitbox-note = Otherwise it shows while you focus.
auto-fire = Auto-fire
auto-fire-note = The ship fires by itself, and holds its fire while you press Fire.
game-speed = Game speed
game-speed-note = Slows everything down. High scores show the speed.
reset = Reset
reset-note = Puts every option and control back as it was at first. Scores stay.
reset-again = Choose again to reset
keyboard = Keyboard
gamepad = Gamepad
press-key = Press a key.
press-button = Press a button.
controls-always = The left stick always moves. The arrows, Enter and Esc always work in menus.
controls-not-for-fingers = These are for a keyboard or a gamepad.
move-up = Move up
move-down = Move down
move-left = Move left
move-right = Move right
fire = Fire
focus = Focus
bomb = Bomb
pause = Pause
retry-at-once = Retry at once
rewind = Rewind in practice
special = Special
control-none = not set
control-stick = Left stick
control-drag = Drag
control-touch = Touch
control-second-finger = 2nd finger
control-mouse = Mouse
control-left-button = Left button
control-right-button = Right button
control-middle-button = Middle
control-wheel = Wheel
control-slow-drag = Slow drag

## Play

score = Score
lives = Lives
bombs = Bombs
power = Power
power-full = Full
glow-spent = None left here
flare-ready = { flare } ready
graze = Graze
item = Item
next-life = Next life
bonus = Bonus
bonus-failed = Failed
stage = Stage { $number }
phase-of = Phase { $number } of { $count }
survive = Survive: { $phase }
phase-bonus = Phase bonus
phase-cleared = Phase cleared
no-bonus = No bonus
out-of-time = Out of time
points-lost = Its points are lost
multiplier = Multiplier ×{ $factor }
multiplier-lost = Multiplier lost
flare-refused = Graze bullets to fill it
glow-share = { glow } { $percent }%
extra-life = Extra life
full-power = Full power
ghost-ahead = { $points } behind your ghost
ghost-level = Level with your ghost
ghost-behind = { $points } ahead of your ghost
step-fire = Hold to fire
step-focus = Hold to move slowly
step-bomb = Bomb: keeps you safe
step-flare = { flare }: spends { glow }
lesson-move = Drag anywhere to move
lesson-fire = The ship fires while you touch
lesson-focus = Hold a second finger down to move slowly
lesson-hitbox = Only the bright dot at the ship's heart can be hit. Slow down to see it.
lesson-bomb = A bomb keeps you safe for a while
lesson-mouse = With a mouse, hold the left button to fly. The right one then bombs, and otherwise pauses.
prompt-rewind = Go back five seconds
prompt-flare = { flare }, when the bullets are thickest
prompt-graze = Fly close to bullets to fill the ring with { glow }

## The menu over a game

paused = Paused
game-over = Game over
stage-clear = Stage clear
clean-clear = Clean clear
cleared = Cleared
resume = Resume
continue = Continue
continue-note = New ships. The score starts again.
next-stage = Next stage
go-back = Rewind
go-back-note = To five seconds before the hit.
retry = Retry
retry-again = Again to retry
retry-from-start = From the first stage.
leave-run = Quit
quit-again = Again to quit
finish = Finish
score-is-lost = The replay is kept, but not the score.
won-bronze = Bronze. Silver needs no hit or bomb.
won-silver = Silver. Gold needs a { flare } as well.
won-gold = A gold medal.

## After a run

results = Results
points = Points
hits = Hits
bonuses = Bonuses
new-best = A new best
place = Place { $number }
score-before = The score before, { $points }, counts by itself.
breakdown = Your points
breakdown-continued = These count the whole run, though the score started again at each continue.
from-flares = { $count ->
    [one] One { flare }
   *[other] { $count } { flare }s
}, up to ×{ $best }
from-bonuses = Phase bonuses
from-enemies = Enemies
from-items = Items
from-grazes = Grazes
from-cleared = Bullets cleared
from-feats = Feats
missed = What was missed
missed-nothing = Nothing was missed
missed-bonuses = Phase bonuses
missed-worth = Their worth at ×1
missed-in-time = Points lost to the clock
missed-multipliers = Multipliers lost
missed-enemies = Enemies that got away
missed-items = Items that were lost
new-score = Place { $place }: { $points }
name-advice = A high score! Type your name, or pick its letters.
letter-case = Case
space = Space
done = Done
board = { $name } ({ $number } of { $count })
level-board = { $name }, from { $file }
earlier-scoring = earlier scoring
first-scoring = These were scored by a version without { flare }s.
second-scoring = These were scored by a version in which every { flare } raised the multiplier.
no-scores = No scores yet
no-scores-here = None here yet. Other boards or difficulties have scores.

## Replays

no-replays = Every run that you play will be here
replays-kept = Old runs make way for new ones, unless they have a high score.
replays-folder =
    Old runs make way for new ones, unless they have a high score or you rename them.
    { $place }
replay-title = { $mode }: { $place }
replay-unreadable = Cannot be read
interrupted = Interrupted
kind-game = whole game
kind-daily = daily run
kind-rush = boss rush
kind-level = one level
kind-practice = practice
by-pilot = flown by the pilot
by-player = by { $name }
rewinds = rewinds: { $count }
stage-of = stage { $number } of { $count }
as-shipped = As shipped
not-as-shipped = Not as shipped: { $part }
other-ship = another ship
other-levels = other levels
other-rules = other rules
other-stock = a head start
fingerprint = Fingerprint { $digits }
replay-differs = From { $time } on, this is not the run that was recorded.
replay-interrupted = The recording was interrupted here.
replay-ended = End of the replay: { $facts }
take-over = Take over
save = Save
keys-held = Keys held
tick = tick { $number }
viewer-play = Play or pause
viewer-skip = 5 seconds
viewer-step = One tick
viewer-speed = Speed
viewer-section = Wave or phase
viewer-next-hit = Next hit
mark-hit = Hit
mark-touch = Touch
hit-soon = Hit in { $ticks ->
    [one] { $ticks } tick
   *[other] { $ticks } ticks
} by { $culprit }
hit-by = Hit by { $culprit }
a-bullet = a bullet
a-laser = a laser
an-enemy = an enemy

## The stress mode

stress-count = Count
stress-scene = Scene
stress-hide = Hide
stress-stir = Stir
stress-pour = Pour
stress-paint = Paint
stress-height = Height
stress-aim = Aim
stress-scare = Scare
stress-filling = Filling the scene
stress-filling-to = filling to { $count }
stress-of = of { $count }
stress-drawn = live; { $count } quads drawn
stress-frame = { $milliseconds } ms a frame
stress-calls = { $count ->
    [one] { $count } draw
   *[other] { $count } draws
}
stress-tick = tick
stress-pack = pack
stress-upload = upload
stress-draw = draw

## What has gone wrong. A cause comes from the system, or from the report on a file.

cannot-play-game = This game cannot be played
cannot-play-level = This level cannot be played
cannot-play-run = This run cannot be played
cannot-read-stages = The stages cannot be read
cannot-go-on = The level cannot go on
cannot-watch = This replay cannot be watched
cannot-record = This run cannot be recorded to { $file }: { $cause }
file-is-failing = { $file } { $fault }. Changes last until you quit.
file-unreadable = cannot be read: { $cause }
file-unwritable = cannot be saved: { $cause }
file-immovable = is damaged ({ $fault }), and cannot be moved: { $cause }
file-set-aside = { $file } is damaged ({ $fault }). It has been kept as { $aside }
file-is-newer = { $file } is from a newer Seaglow (format { $format }), and is left as it is. This one saves to { $own }
file-has-mistakes = { $file } has a mistake ({ $first }){ $more ->
    [0] { "" }
   *[other] , and { $more } more
}. The rest of it holds.

## The web page

page-game = The game
page-open = Open a file
page-save-replay = Save a replay
page-save-advice = Whoever drops the file on their own copy of the game sees your run, tick for tick.
page-playground = Playground
page-close = Close
page-draft = This is your draft.
page-link = This link carries a level.
page-link-advice = Play it with lives and a score, and pass it on with your run.
page-no-draft = This browser has no draft called “{ $name }”.
page-watch = Watch their run
page-share-run = Copy link with my run
page-share = Copy link
page-edit = Edit it
page-dismiss = Go to the game
page-link-copied = Copied the link.
page-link-address = The link
page-link-to-copy = Copy this link
page-link-long = Copied, but too long for a chat
page-link-long-note = It has { $letters } characters, and a chat message may end at { $most }. Send a file there instead.
page-link-large = Too large for a link
page-link-large-note = A link is limited to 1 MiB. Send a file instead.
page-download-run = Download the run
page-download-level = Download the level
page-download-advice = A downloaded file opens when it is dropped on the game.
page-unknown-pad = This browser does not know your gamepad's layout. Set its buttons in Options, under Controls.
