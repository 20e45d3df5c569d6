// The Gamepad API, as `src/platform/gamepad/browser.rs` wants it, and for the page's own dialog.

import { notify } from "./dom.js";
import { said } from "./dress.js";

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
    notify(said("page-unknown-pad"));
  }
  const known = isStandard ? buttons : buttons.slice(0, FIRST_OF_D_PAD);
  return { stick: [x || 0, y || 0], buttons: known.map((button) => button.value) };
}

/** In the standard mapping. */
const [A, UP, DOWN, LEFT, RIGHT] = [0, 12, 13, 14, 15];

/**
 * Lets a pad work a dialog until that closes: the d-pad moves the focus, and A presses a button or goes through a list.
 * @param {HTMLDialogElement} dialog
 */
export function steerByPad(dialog) {
  const held = () =>
    connected().flatMap((pad) =>
      (pad?.buttons ?? []).flatMap(({ pressed }, index) => (pressed ? index : [])),
    );
  let before = held();
  const look = () => {
    if (!dialog.open) return;
    const [now, focused] = [held(), document.activeElement];
    const isCovered = (focused?.closest("dialog[open]") ?? dialog) !== dialog;
    const isPressed = (/** @type {number[]} */ ...buttons) =>
      !isCovered && buttons.some((button) => now.includes(button) && !before.includes(button));
    const controls = /** @type {HTMLElement[]} */ ([
      ...dialog.querySelectorAll("select, button:not([hidden])"),
    ]);
    const step = Number(isPressed(DOWN, RIGHT)) - Number(isPressed(UP, LEFT));
    if (step)
      controls.at((controls.findIndex((control) => control === focused) + step) % controls.length)?.focus();
    if (isPressed(A) && focused instanceof HTMLSelectElement)
      focused.selectedIndex = (focused.selectedIndex + 1) % focused.length;
    if (isPressed(A) && focused instanceof HTMLButtonElement) focused.click();
    before = now;
    requestAnimationFrame(look);
  };
  look();
}
