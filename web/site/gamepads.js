// The Gamepad API, as `src/platform/gamepad/browser.rs` wants it.

import { notify } from "./dom.js";

/** In the standard mapping, the buttons from this one on are the d-pad. On any other pad they could be anything. */
const FIRST_OF_D_PAD = 12;

/** The pads of which the player has been told. @type {Set<string>} */
const unmapped = new Set();

export function gamepads() {
  return connected().map((pad) => pad && stateOf(pad));
}

/** A browser hides pads from pages without HTTPS, and from frames that are not allowed them. */
function connected() {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}

/** @param {Gamepad} pad */
function stateOf({ id, mapping, axes: [x = 0, y = 0], buttons }) {
  const isStandard = mapping === "standard";
  if (!isStandard && !unmapped.has(id) && buttons.some(({ pressed }) => pressed)) {
    unmapped.add(id);
    notify("This browser does not know your gamepad's layout. Set its buttons in Options, under Controls.");
  }
  const known = isStandard ? buttons : buttons.slice(0, FIRST_OF_D_PAD);
  return { stick: [x || 0, y || 0], buttons: known.map((button) => button.value) };
}
