// What both pages do to start the game, and what they show until it runs or if it cannot.

import { byId, notify } from "./dom.js";
import { instantiate, program } from "./engine.js";
import { fontServices } from "./fonts.js";
import { attach, canvas, openContext, screenServices } from "./screen.js";
import { playSound } from "./sound.js";
import { Store } from "./store.js";

/** @typedef {Record<string, import("./engine.js").Service>} Services */

const stop = new AbortController();

/**
 * Never ends if the game cannot start.
 * @param {"game" | "playground"} purpose
 * @param {() => Promise<Services>} prepare Gives the services that only this page has.
 * @param {(files: File[]) => void} onDrop
 * @returns {Promise<{game: Game, store: Store, module: WebAssembly.Module}>}
 */
export function launch(purpose, prepare, onDrop) {
  return new Promise((resolve) => {
    // The browser would leave the page to show a file that is dropped before the game can take it.
    takeDrops(purpose === "playground" ? onDrop : () => notify("Drop it again once the game has loaded."));
    if (!openContext()) {
      const advice = "Turn on hardware acceleration in the browser's settings, or try another browser.";
      return fail("This game needs WebGL 2", advice);
    }
    start(purpose, prepare, onDrop).then(resolve, (cause) => fail("The game could not be loaded", cause));
  });
}

/** @type {typeof launch} */
async function start(purpose, prepare, onDrop) {
  const progress = byId("progress", HTMLProgressElement);
  const [module, store, services] = await Promise.all([
    program((share) => (progress.value = share)),
    Store.open(),
    prepare(),
  ]);
  const game = await instantiate(module, {
    ...store.services,
    ...screenServices,
    ...services,
    ...fontServices,
    notify,
    purpose: () => purpose,
    refuse: (cause) => fail("This game cannot be played", cause),
    panic: (message) => fail("The game has stopped", message),
  });
  [wasm_exports, wasm_memory] = [guarded(game), game.memory];
  game.main();
  if (stop.signal.aborted) return new Promise(() => {});
  canvas.addEventListener("webglcontextlost", () => fail("The game has stopped", "The GPU was reset."));
  takeDrops(onDrop);
  attach(wasm_exports, stop.signal);
  playSound(wasm_exports, stop.signal);
  // The first frame builds the atlas and the shaders.
  await new Promise(requestAnimationFrame);
  if (!stop.signal.aborted) document.body.dataset.state = "running";
  return { game: wasm_exports, store, module };
}

/**
 * It replaces the handlers of gl.js, which cuts names that are not ASCII and reads files of any size.
 * @param {(files: File[]) => void} onDrop
 */
function takeDrops(onDrop) {
  window.ondragover = (event) => void (event.dataTransfer?.types.includes("Files") && event.preventDefault());
  window.ondrop = (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    onDrop(files);
  };
}

/**
 * A game that has trapped, by a panic or for want of memory, is in no state to be called again.
 * @param {Game} game
 * @returns {Game}
 */
function guarded(game) {
  /** @type {(call: Function) => Function} */
  const guard =
    (call) =>
    (/** @type {unknown[]} */ ...values) => {
      try {
        return stop.signal.aborted ? 0 : call(...values);
      } catch (cause) {
        fail("The game has stopped", cause);
        return 0;
      }
    };
  const entries = Object.entries(game).map(([name, item]) => [
    name,
    item instanceof Function ? guard(item) : item,
  ]);
  return Object.fromEntries(entries);
}

/**
 * Only the first failure is shown: a panic is followed by a trap that says less.
 * @type {(heading: string, cause: unknown) => void}
 */
function fail(heading, cause) {
  if (stop.signal.aborted) return;
  stop.abort();
  byId("failure", HTMLElement).textContent = heading;
  byId("cause", HTMLElement).textContent = cause instanceof Error ? cause.message : String(cause);
  byId("reload", HTMLElement).onclick = () => location.reload();
  document.body.dataset.state = "failed";
}
