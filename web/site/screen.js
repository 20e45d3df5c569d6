// The canvas as the game's window: what miniquad's gl.js leaves to the page.

import { byId } from "./dom.js";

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
  setBusy: (isBusy) => void document.body.classList.toggle("busy", isBusy === "true"),
  setTitle() {},
  gamepads: () => connectedPads().map((pad) => pad && padState(pad)),
};

/** A browser hides pads from pages without HTTPS, and from frames that are not allowed them. */
function connectedPads() {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}

/** @param {Gamepad} pad */
function padState({ axes: [x = 0, y = 0], buttons }) {
  return { stick: [x || 0, y || 0], buttons: buttons.map((button) => button.value) };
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

/**
 * Call it once the game has opened its window.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export function attach(game, signal) {
  const sizes = new ResizeObserver(() => resize(canvas, game.resize));
  sizes.observe(canvas);
  signal.addEventListener("abort", () => sizes.disconnect());
  const pauseIfHidden = () => {
    if (!document.hidden) return;
    game.focus(false);
    // A hidden page gets no frames, so the game would not learn of it until the focus was back.
    game.frame();
  };
  document.addEventListener("visibilitychange", pauseIfHidden, { signal });
  document.addEventListener("fullscreenchange", () => (hasLeftFullScreen = !document.fullscreenElement));
  // A drag that ends outside the canvas.
  addEventListener("mouseup", (event) => event.target !== canvas && canvas.onmouseup?.(event), { signal });
  canvas.addEventListener("blur", () => game.focus(false), { signal });
  canvas.addEventListener("focus", () => game.focus(true), { signal });
  canvas.addEventListener("pointerdown", () => canvas.focus());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  leaveToBrowser(({ key, shiftKey }) => key === "F5" || (key === "Tab" && shiftKey));
  canvas.addEventListener("keydown", (event) => event.key === "F11" && event.preventDefault());
}
