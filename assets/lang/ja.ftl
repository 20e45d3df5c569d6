# The engine's messages in Japanese. A language model made them. After a change, run tools/japanese-font.

language-name = 日本語
glow = チャージ
flare = フレア

## Hints

move = 移動
choose = 決定
change = 変更
back = 戻る
begin = 開始
next = 次へ
skip = スキップ
go-on = 次へ
play = プレイ
watch = 再生
listen = 再生
delete = 削除
clear = 解除
difficulty = 難易度
other-boards = 次のランキング
tap-to-go-on = タップで次へ
tap-to-watch = タップでリプレイを再生
tap-ship = 選んだ機体をもう一度タップで開始
tap-level = 選んだレベルをもう一度タップで開始
tap-dialogue = タップで次へ、ボムでスキップ
with-key = { $words } ({ $key })

## Figures

share = { $part } / { $whole }
percent = { $percent }%
bullets = 弾 { $count } 発
continues = コンティニュー { $count } 回
slowed = 速度 { $percent }%
on = オン
off = オフ

## The title screen and the extras

start = ゲーム開始
start-note = 残機を引き継いで、全ステージを進みます。
start-rules = オプションで速度を落とすなど、遊びやすくできます。
water = 流体
water-note = 50万発の弾をかき混ぜて遊べます。
daily-run = デイリーラン
daily-run-note = 日替わりのコースです。内容は全員共通です。
practice = 練習
practice-note = 到達済みのステージ、群れ、ボスの攻撃を練習します。
replays = リプレイ
replays-note = 再生して巻き戻し、途中から操作もできます。
high-scores = ハイスコア
high-scores-note = 難易度ごとの上位10件です。
extras = おまけ
extras-note = ボスラッシュやメダルなど。
options = オプション
options-note = 言語、操作、音量、見やすさの設定です。
quit = 終了
quit-note = { "" }
demonstration = 自動操縦によるデモ「{ $name }」
boss-rush = ボスラッシュ
boss-rush-note = すべてのボスと連続で戦います。
boss-rush-rules = フルパワーで始め、残機を引き継いで全ボスと戦います。
extra-stage = エクストラステージ
extra-stage-note = もうひとつのステージです。
extra-stage-rules = フルパワーで1ステージに挑みます。
extra-stage-locked = エクストラステージ（未解放）
extra-stage-locked-note = 本編をクリアすると解放されます。コンティニュー可。
medals = メダル
medals-note = ボスの攻撃ごとの最高記録です。
medals-won = メダル { $part } / { $whole }
medals-key = 撃破で銅、ノーミス・ノーボムで銀、さらに{ flare }を使えば金。
medals-key-without-flares = 撃破で銅、ノーミス・ノーボムで金。
music-room = ミュージックルーム
music-room-note = ゲームの曲を聴けます。
music-is-off = オプションで音楽がオフになっています。
ending = エンディング
levels = カスタムレベル
levels-note = 自作のレベルとサンプルを遊べます。
levels-folder =
    レベルやゲームの zip をウィンドウにドロップするか、次の場所に置いてください。
    { $folder }
levels-links = タイトル画面のリンクから、自作のレベルを開いたり作ったりできます。
level-has-error = エラーがあります。選ぶと原因を表示します。
example = サンプル
yours = 自作
stress-mode = 負荷テスト
stress-mode-note = 50万発の弾を同時に動かし、処理時間を測ります。

## Before a run

easy = イージー
easy-note = 初めての方に。
normal = ノーマル
normal-note = 標準の難易度です。
hard = ハード
hard-note = 弾幕に慣れた方に。
lunatic = ルナティック
lunatic-note = 手加減はありません。
ship = 機体
ship-unfocused = フルパワー
ship-focused = フルパワー・低速
day = 日付
best = ベスト
none-yet = 記録なし
daily-advice = 協定世界時の0時に更新されます。リプレイを送れば腕前を見せられます。
twist-glow = { glow }が2倍の速さでたまります。
twist-ships = 最初はボムがありませんが、残機が2つ増えます。
twist-items = 得点アイテムの価値が5倍になります。
twist-bombs = 残機はありませんが、ボムが9個あります。
twist-multiplier = 倍率が16倍まで上がります。
twist-mirrored = 反転
twist-hurried = 高速
rank = ランク { $rank }
rank-takes = ランク{ $rank }：{ $points }点

## Practice

not-reached = 未到達
practice-locked = いずれかの難易度で一度到達すると練習できます。
clean-rule = 「完璧」は、ノーミス・ノーボムでのクリア数です。
tries = 挑戦
clean = 完璧
clean-in = { $whole } 回中 { $part } 回完璧
setup-start = 開始
setup-start-note = 被弾しても、ボタンひとつで5秒前に戻れます。
setup-guide = お手本
setup-guide-note = ゴーストが一緒に飛び、上級者の避け方を見せます。
setup-when-hit = 被弾時
setup-when-hit-note = リトライにすると、ボムで助からなければ自動でやり直します。
setup-ship = 機体
setup-ship-note = 次のプレイでも、この機体が最初に選ばれます。
setup-power = パワー
setup-power-note = 「通常」はフルパワーです（ゲームの冒頭を除く）。
setup-lives = 残機
setup-lives-note = 操作中の機体を除いた数です。無限にもできます。
setup-bombs = ボム
setup-bombs-note = 開始時に持っている数です。
setup-speed = 速度
setup-speed-note = 「通常」はオプションのゲーム速度です。
as-usual = 通常
play-on = 続行
endless = 無限

## Options and controls

controls = 操作設定
controls-note = キーとゲームパッドのボタンを割り当てます。
music = 音楽
music-note = 音楽の音量です。
effects = 効果音
effects-note = ショットや被弾、メニューの音量です。
language = 言語 / Language
language-note = メニューと物語の言語です。
language-of-system = 自動
full-screen = 全画面
full-screen-note = 画面全体にゲームを表示します。
full-screen-key = どの画面でも F11 で切り替えられます。
turn = 画面の回転
turn-note = 縦置きのモニター用です。OS で回転しない場合に使います。
turn-none = なし
turn-left = 左
turn-right = 右
color-blind = 色覚サポート
color-blind-note = 赤と緑の区別に頼らない弾の色にします。
dimming = 背景を暗くする
dimming-note = 弾の後ろの背景を暗くします。
flashes = フラッシュ
flashes-note = ボムや大爆発で画面全体が光ります。
shake = 画面の揺れ
shake-note = 爆発で画面が揺れます。
show-hitbox = 当たり判定を常に表示
show-hitbox-note = オフのときは低速移動中だけ表示します。
auto-fire = オートショット
auto-fire-note = 自動で撃ち続け、ショットを押している間は止まります。
game-speed = ゲーム速度
game-speed-note = 全体を遅くします。ハイスコアに速度が記録されます。
reset = 初期化
reset-note = 設定と操作をすべて最初の状態に戻します。スコアは残ります。
reset-again = もう一度選ぶと初期化
keyboard = キー
gamepad = パッド
press-key = キーを押してください。
press-button = ボタンを押してください。
controls-always = 左スティックでは常に移動できます。メニューでは矢印、Enter、Esc が常に使えます。
controls-not-for-fingers = キーボードとゲームパッド用の設定です。
move-up = 上に移動
move-down = 下に移動
move-left = 左に移動
move-right = 右に移動
fire = ショット
focus = 低速
bomb = ボム
pause = ポーズ
retry-at-once = すぐにリトライ
rewind = 練習で巻き戻す
special = 特殊
control-none = 未設定
control-stick = 左スティック
control-drag = ドラッグ
control-touch = タッチ
control-second-finger = 2本目の指
control-mouse = マウス
control-left-button = 左ボタン
control-right-button = 右ボタン
control-middle-button = 中ボタン
control-wheel = ホイール
control-slow-drag = ゆっくりドラッグ


## Play

score = スコア
lives = 残機
bombs = ボム
power = パワー
power-full = 最大
glow-spent = ここでは増えない
flare-ready = { flare }可能
graze = かすり
item = 得点アイテム
next-life = 次の残機
bonus = ボーナス
bonus-failed = 失敗
stage = ステージ { $number }
phase-of = フェーズ { $number } / { $count }
survive = 耐久：{ $phase }
phase-bonus = フェーズボーナス
phase-cleared = フェーズクリア
no-bonus = ボーナスなし
out-of-time = 時間切れ
points-lost = この間の得点は無効
multiplier = 倍率 ×{ $factor }
multiplier-lost = 倍率リセット
flare-refused = 弾にかすってためよう
glow-share = { glow } { $percent }%
extra-life = エクステンド
full-power = フルパワー
ghost-ahead = ゴーストまであと { $points }
ghost-level = ゴーストと同点
ghost-behind = ゴーストを { $points } リード
step-fire = 押している間ショット
step-focus = 押している間は低速
step-bomb = ボム：しばらく無敵
step-flare = { flare }：{ glow }を消費
lesson-move = どこでもドラッグで移動
lesson-fire = 触れている間はショット
lesson-focus = 2本目の指を置くと低速移動
lesson-hitbox = 当たり判定は機体の中心の光る点だけ。低速にすると見えます。
lesson-bomb = ボムを使うとしばらく無敵
lesson-mouse = マウスは左ボタンを押したまま移動。その間は右でボム、離している間は右でポーズ。
prompt-rewind = 5秒前に戻る
prompt-flare = 弾が一番多いときに{ flare }
prompt-graze = 弾のそばを飛んで{ glow }をためよう

## The menu over a game

paused = ポーズ
game-over = ゲームオーバー
stage-clear = ステージクリア
clean-clear = パーフェクト
cleared = クリア
resume = 再開
continue = コンティニュー
continue-note = 残機が戻り、スコアは0からになります。
next-stage = 次のステージへ
go-back = 巻き戻す
go-back-note = 被弾の5秒前に戻ります。
retry = リトライ
retry-again = もう一度押すとリトライ
retry-from-start = 最初のステージから始めます。
leave-run = やめる
quit-again = もう一度押すと終了
finish = 結果へ
score-is-lost = リプレイは残りますが、スコアは残りません。
won-bronze = 銅メダル。ノーミス・ノーボムで銀です。
won-silver = 銀メダル。{ flare }も使えば金です。
won-gold = 金メダルです。

## After a run

results = 結果
points = 得点
hits = 被弾
bonuses = ボーナス
new-best = 自己ベスト更新
place = { $number } 位
score-before = コンティニュー前の { $points } 点は別に記録されます。
breakdown = 得点の内訳
breakdown-continued = コンティニュー前も含めた、プレイ全体の集計です。
from-flares = { flare } { $count } 回、最大 ×{ $best }
from-bonuses = フェーズボーナス
from-enemies = 敵の撃破
from-items = 得点アイテム
from-grazes = かすり
from-cleared = 弾消し
from-feats = 特別点
missed = 逃したもの
missed-nothing = 取りこぼしなし
missed-bonuses = フェーズボーナス
missed-worth = その点数（×1）
missed-in-time = 時間切れで失った点
missed-multipliers = 倍率のリセット
missed-enemies = 撃ち漏らした敵
missed-items = 取り逃したアイテム
new-score = { $place } 位：{ $points } 点
name-advice = ハイスコアです！ 名前を入力するか、文字を選んでください。
letter-case = 大/小
space = 空白
done = 完了
board = { $name }（{ $number } / { $count }）
level-board = { $name }（{ $file }）
earlier-scoring = 旧ルール
first-scoring = { flare }がなかったバージョンの記録です。
second-scoring = { flare }のたびに倍率が上がったバージョンの記録です。
no-scores = まだ記録がありません
no-scores-here = ここにはまだありません。他のランキングや難易度に記録があります。

## Replays

no-replays = プレイするたびに、ここに記録されます
replays-kept = ハイスコア以外の古いリプレイは順に消えます。
replays-folder =
    古いリプレイは順に消えます。ハイスコアのものと名前を変えたものは残ります。
    { $place }
replay-title = { $mode }：{ $place }
replay-unreadable = 読み込めません
interrupted = 中断
kind-game = 本編
kind-daily = デイリーラン
kind-rush = ボスラッシュ
kind-level = 単独レベル
kind-practice = 練習
by-pilot = 自動操縦
by-player = プレイヤー：{ $name }
rewinds = 巻き戻し { $count } 回
stage-of = ステージ { $number } / { $count }
as-shipped = 配布時のまま
not-as-shipped = 変更あり：{ $part }
other-ship = 別の機体
other-levels = 別のレベル
other-rules = 別のルール
other-stock = 別の初期状態
fingerprint = 識別コード { $digits }
replay-differs = { $time } 以降は、記録されたプレイと一致しません。
replay-interrupted = 記録はここで中断されています。
replay-ended = リプレイ終了：{ $facts }
take-over = 操作する
save = 保存
keys-held = 入力
tick = { $number } フレーム
viewer-play = 再生・一時停止
viewer-skip = 5秒
viewer-step = コマ送り
viewer-speed = 速度
viewer-section = 区切り
viewer-next-hit = 次の被弾
mark-hit = 被弾
mark-touch = 接触
hit-soon = あと { $ticks } フレームで{ $culprit }に当たります
hit-by = { $culprit }に当たりました
a-bullet = 弾
a-laser = レーザー
an-enemy = 敵

## The stress mode

stress-count = 数
stress-scene = シーン
stress-hide = 隠す
stress-stir = かき混ぜる
stress-pour = 注ぐ
stress-paint = 描く
stress-height = 高さ
stress-aim = 狙う
stress-scare = 驚かす
stress-filling = シーンを準備中
stress-filling-to = { $count } まで増加中
stress-of = 目標 { $count }
stress-drawn = うち描画 { $count }
stress-frame = { $milliseconds } ms/フレーム
stress-calls = 描画 { $count } 回
stress-tick = 更新
stress-pack = 詰込
stress-upload = 転送
stress-draw = 描画

## What has gone wrong. A cause comes from the system, or from the report on a file.

cannot-play-game = このゲームは遊べません
cannot-play-level = このレベルは遊べません
cannot-play-run = このコースは遊べません
cannot-read-stages = ステージを読めません
cannot-go-on = レベルを続けられません
cannot-watch = 再生できません
cannot-record = このプレイを { $file } に記録できません：{ $cause }
file-is-failing = { $file } { $fault }。変更は保存されず、終了すると失われます。
file-unreadable = を読み込めません：{ $cause }
file-unwritable = を保存できません：{ $cause }
file-immovable = は壊れていて（{ $fault }）、移動もできません：{ $cause }
file-set-aside = { $file } は壊れています（{ $fault }）。{ $aside } として残しました。
file-is-newer = { $file } は新しいバージョン（形式 { $format }）のものなので、そのまま残します。保存先は { $own } です。
file-has-mistakes = { $file } に誤りがあります（{ $first }）{ $more ->
    [0] { "" }
   *[other] 。ほかに { $more } 件あります
}。残りの内容は有効です。

## The web page

page-game = ゲーム画面
page-open = ファイルを開く
page-save-replay = リプレイを保存
page-save-advice = ファイルを同じゲームにドロップすれば、誰でもこのプレイをそのまま見られます。
page-playground = レベルを作る
page-close = 閉じる
page-draft = あなたの下書きです。
page-link = このリンクにはレベルが入っています。
page-link-advice = 残機とスコアつきで遊び、自分のプレイを添えて共有できます。
page-no-draft = このブラウザに「{ $name }」という下書きはありません。
page-watch = 添付のプレイを見る
page-share-run = プレイつきのリンクをコピー
page-share = リンクをコピー
page-edit = 編集する
page-dismiss = ゲームへ
page-link-copied = リンクをコピーしました。
page-link-address = リンク
page-link-to-copy = このリンクをコピーしてください
page-link-long = コピーしましたが、チャットには長すぎます
page-link-long-note = { $letters } 文字あります。チャットでは { $most } 文字で切れることがあるので、ファイルを送ってください。
page-link-large = リンクには大きすぎます
page-link-large-note = リンクの上限は 1 MiB です。代わりにファイルを送ってください。
page-download-run = プレイをダウンロード
page-download-level = レベルをダウンロード
page-download-advice = ダウンロードしたファイルは、ゲームにドロップすると開きます。
page-unknown-pad = このゲームパッドの配置は不明です。オプションの操作設定でボタンを割り当ててください。

## A score has this name until it is signed.

player = プレイヤー
    .from = Player
