// The canvas as the game's window: what miniquad's gl.js leaves to the page.

import { byId } from "./dom.js";

import { gamepads } from "./gamepads.js";

export const canvas = byId("glcanvas", HTMLCanvasElement);

/** Returns whether the browser has WebGL 2. gl.js is later given this same context. */
export function openContext() {
  const options = { alpha: false, antialias: false, powerPreference: "high-performance" };
  const context = /** @type {WebGL2RenderingContext | null} */ (canvas.getContext("webgl2", options));
  // For GPU particles. The game finds out by itself if it has to do without.
  context?.getExtension("EXT_color_buffer_float");
  // WebGL's own does not wait, and the stress mode would time nothing. Reading a pixel does.
  const pixel = new Uint8Array(4);
  importObject.env.glFinish = () =>
    context?.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, pixel);
  // Chromium calls every renderer "WebKit WebGL", and the game draws in another way where there is no GPU.
  const renderer = context?.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  const getString = /** @type {(name: number) => number} */ (importObject.env.glGetString);
  importObject.env.glGetString = (/** @type {number} */ name) =>
    getString(name === context?.RENDERER ? (renderer ?? name) : name);
  return context !== null;
}

/** A page never opens in full screen, whatever the settings say. */
let hasLeftFullScreen = true;

/** @type {Record<string, import("./engine.js").Service>} */
export const screenServices = {
  hasLeftFullScreen() {
    const hasLeft = hasLeftFullScreen;
    hasLeftFullScreen = false;
    return hasLeft;
  },
  setBusy: (isBusy) => setBusy(isBusy === "true"),
  dress: () => {},
  languages: () => navigator.languages,
  setAtTitle() {},
  takeLinkedLevel() {},
  isForFingers: () => matchMedia("(pointer: coarse)").matches,
  gamepads,
};

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/**
 * A browser does not count a gamepad as use, and would let the screen blank.
 * @param {boolean} isBusy
 */
function setBusy(isBusy) {
  if (isBusy === document.body.classList.contains("busy")) return;
  document.body.classList.toggle("busy", isBusy);
  void wakeLock?.then((lock) => lock?.release());
  wakeLock = isBusy ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
}

// gl.js would fill the screen with the canvas alone, and takes no refusal.
importObject.env.sapp_set_fullscreen = async (/** @type {number} */ isWanted) => {
  try {
    if (isWanted) await document.documentElement.requestFullscreen();
    else if (document.fullscreenElement) await document.exitFullscreen();
  } catch {
    hasLeftFullScreen = true;
  }
};

/**
 * gl.js takes Tab and the function keys for the game, which traps the focus in the canvas and stops a reload.
 * @param {(event: KeyboardEvent) => boolean} isLeft
 */
export function leaveToBrowser(isLeft) {
  addEventListener(
    "keydown",
    (event) => event.target === canvas && isLeft(event) && event.stopPropagation(),
    true,
  );
}

/** gl.js gives these keys numbers that miniquad does not know. @type {Record<string, number>} */
const KEY_CODES = { Quote: 39, Slash: 47 };

/**
 * Call it once the game has opened its window.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export function attach(game, signal) {
  const sizes = new ResizeObserver(() => resize(canvas, game.resize));
  sizes.observe(canvas);
  signal.addEventListener("abort", () => sizes.disconnect());
  const leave = () => {
    game.focus(false);
    // A page that is hidden or left gets no more frames, and the game pauses and saves only in one.
    game.frame();
  };
  const comeBack = () => game.focus(document.activeElement === canvas);
  const interrupt = () => {
    leave();
    comeBack();
  };
  document.addEventListener("visibilitychange", () => document.hidden && leave(), { signal });
  addEventListener("pagehide", leave, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && comeBack(), { signal });
  // The field moves from under the thumbs of a player who turns the phone.
  screen.orientation.addEventListener("change", interrupt, { signal });
  document.addEventListener("fullscreenchange", () => {
    hasLeftFullScreen = !document.fullscreenElement;
    // The browser keeps for itself the Esc that ends full screen.
    if (hasLeftFullScreen) interrupt();
  });
  // gl.js would take every copy and paste on the page for the game.
  for (const type of ["copy", "cut", "paste"])
    document.addEventListener(type, (event) => event.target !== canvas && event.stopPropagation());
  // A drag that ends outside the canvas.
  addEventListener("mouseup", (event) => event.target !== canvas && canvas.onmouseup?.(event), { signal });
  canvas.addEventListener("blur", () => game.focus(false), { signal });
  canvas.addEventListener("focus", () => game.focus(true), { signal });
  canvas.addEventListener("pointerdown", () => canvas.focus());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  leaveToBrowser(({ key, shiftKey }) => key === "F5" || (key === "Tab" && shiftKey));
  canvas.addEventListener("keydown", (event) => event.key === "F11" && event.preventDefault());
  canvas.addEventListener(
    "keydown",
    ({ code, repeat }) => code in KEY_CODES && game.key_down(KEY_CODES[code], 0, repeat),
  );
  canvas.addEventListener("keyup", ({ code }) => code in KEY_CODES && game.key_up(KEY_CODES[code], 0));
  // Firefox would start a search at / or '.
  canvas.addEventListener("keypress", (event) => event.preventDefault());
}
