// Passing a level on as a link, or as a file where a link will not do.

import { byId, make, notify, report, saveAs } from "./dom.js";
import { said } from "./dress.js";
import { steerByPad } from "./gamepads.js";
import { stemOf } from "./level.js";
import { toFragment } from "./link.js";
import { download } from "./transfer.js";

/** @typedef {import("./link.js").Link} Link */

/** The most that Discord takes in one message. */
const MOST_CHAT_LETTERS = 2000;

/** Copies a link to the game's page, and says what else there is to do if that is not enough. @param {Link} link */
export async function share(link) {
  const fragment = await toFragment(link).catch(() => undefined);
  if (!fragment) return void offer(link, said("page-link-large"), said("page-link-large-note"));
  const address = new URL(`index.html${fragment}`, location.href).href;
  const isCopied = await copy(address);
  const isLong = address.length > MOST_CHAT_LETTERS;
  if (isCopied && !isLong) return notify(said("page-link-copied"));
  const lengths = { letters: address.length, most: MOST_CHAT_LETTERS };
  const advice = isLong ? said("page-link-long-note", lengths) : "";
  offer(link, said(isCopied ? "page-link-long" : "page-link-to-copy"), advice, address);
}

/** Returns whether the text is on the clipboard. @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A frame such as itch.io's is not allowed the Clipboard API, but may still use the older command.
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("copy", fill, true);
    const isCopied = document.execCommand("copy");
    removeEventListener("copy", fill, true);
    return isCopied;
  }
}

/** @type {(link: Link, heading: string, advice: string, address?: string) => void} */
function offer({ level, replay }, heading, advice, address = "") {
  const field = make("input", "");
  Object.assign(field, {
    value: address,
    readOnly: true,
    hidden: !address,
    ariaLabel: said("page-link-address"),
  });
  field.onfocus = () => field.select();
  // A replay holds its level.
  const save = make("button", "main", said(replay ? "page-download-run" : "page-download-level"));
  save.onclick = () => (replay ? saveAs(`${stemOf(level)}.replay`, replay) : download(level).catch(report));
  const close = make("button", "", said("page-close"));
  const dialog = make(
    "dialog",
    "",
    make("h2", "", heading),
    make("p", "", `${advice} ${said("page-download-advice")}`),
    field,
    make("div", "choices", save, close),
  );
  Object.assign(dialog, { id: "offer", ariaLabel: heading, onclose: () => dialog.remove() });
  close.onclick = () => dialog.close();
  byId("notices", HTMLElement).before(dialog);
  dialog.showModal();
  steerByPad(dialog);
}
