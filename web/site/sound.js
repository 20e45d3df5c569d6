// Draws sound from the game's mixer between frames, a little at a time, and queues it just ahead of the speaker.

/** Frames mixed at a time: about 10 ms. */
const CHUNK = 512;
/** Seconds that are kept queued, at least and at most. The queue is the delay with which effects are heard. */
const [LEAST_LEAD, MOST_LEAD] = [0.06, 0.5];
/** The share of its excess that the lead keeps at each look, once frames are quick again. */
const RELAXING = 0.995;
const LOOK_MILLISECONDS = 10;

/**
 * Starts at the player's first gesture, before which a browser allows no sound.
 * @param {Game} game
 * @param {AbortSignal} stopped
 */
export function playSound(game, stopped) {
  /** @type {AudioContext | undefined} */
  let context;
  const wake = () => {
    if (navigator.userActivation?.hasBeenActive === false) return;
    context ??= start(game, stopped);
    void context.resume();
  };
  for (const gesture of ["keydown", "pointerdown", "pointerup", "gamepadconnected"]) {
    addEventListener(gesture, wake, { capture: true, signal: stopped });
  }
  const followVisibility = () => void (document.hidden ? context?.suspend() : context?.resume());
  document.addEventListener("visibilitychange", followVisibility, { signal: stopped });
}

/** @type {(game: Game, stopped: AbortSignal) => AudioContext} */
function start(game, stopped) {
  // An iPhone's silent switch mutes every other type of session.
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = "playback";
  const context = new AudioContext();
  // In frames, so that chunks meet with no click.
  let queuedUntil = 0;
  let [lead, lastLook] = [LEAST_LEAD, 0];
  const timer = setInterval(() => {
    if (context.state !== "running") return;
    const [now, rate] = [context.currentTime, context.sampleRate];
    // Slow frames keep this waiting, so the queue must outlast them.
    const wanted = Math.max(LEAST_LEAD + (lead - LEAST_LEAD) * RELAXING, 2 * (now - lastLook));
    [lead, lastLook] = [Math.min(wanted, MOST_LEAD), now];
    if (queuedUntil < now * rate) queuedUntil = Math.ceil(now * rate) + CHUNK;
    for (; queuedUntil < (now + lead) * rate; queuedUntil += CHUNK) {
      const source = new AudioBufferSourceNode(context, { buffer: mixed(game, rate) });
      source.connect(context.destination);
      source.start(queuedUntil / rate);
    }
  }, LOOK_MILLISECONDS);
  stopped.addEventListener("abort", () => clearInterval(timer));
  return context;
}

/** @type {(game: Game, sampleRate: number) => AudioBuffer} */
function mixed(game, sampleRate) {
  // Mixing may grow the memory, which replaces its buffer.
  const address = game.seaglow_mix(sampleRate, CHUNK);
  const samples = new Float32Array(game.memory.buffer, address, 2 * CHUNK);
  const buffer = new AudioBuffer({ numberOfChannels: 2, length: CHUNK, sampleRate });
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let frame = 0; frame < CHUNK; frame++) channel[frame] = samples[2 * frame + side];
  }
  return buffer;
}
