// The game's page: finding a pack, opening files, and getting replays out of the browser.

import { byId, make, saveAs } from "./dom.js";
import { launch } from "./launch.js";
import { canvas } from "./screen.js";

/** More than any level, replay or pack may hold, so the game still refuses a file that is cut to this. */
const MOST_BYTES = (128 << 20) + 1;
const REPLAY = /(^|\/)replays\/[^/]+$/;

const { game, store } = await launch("game", pageServices(), open);
canvas.focus();

/** @returns {Promise<import("./launch.js").Services>} */
async function pageServices() {
  let pack = await packBeside();
  document.body.classList.toggle("packed", pack !== undefined);
  return {
    takePack() {
      const taken = pack;
      pack = undefined;
      return taken;
    },
    setTitle: (title) => void (document.title = title),
  };
}

/** Hosts answer for a missing file in many ways, among them a page that says so. */
async function packBeside() {
  const response = await fetch("game.zip", { cache: "no-cache" }).catch(() => undefined);
  if (!response?.ok || response.headers.get("Content-Type")?.startsWith("text/html")) return undefined;
  return new Uint8Array(await (await response.blob()).slice(0, MOST_BYTES).arrayBuffer());
}

/**
 * In place of the drop of gl.js, which cuts names that are not ASCII and reads files of any size.
 * @param {File} file
 */
async function open(file) {
  const contents = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  game.on_files_dropped_start();
  game.on_file_dropped(...handedOver(new TextEncoder().encode(file.name)), ...handedOver(contents));
  game.on_files_dropped_finish();
  canvas.focus();
}

/**
 * Copies bytes into memory that the game will own.
 * @param {Uint8Array} bytes
 * @returns {[address: number, length: number]}
 */
function handedOver(bytes) {
  const address = game.allocate_vec_u8(bytes.length);
  new Uint8Array(game.memory.buffer).set(bytes, address);
  return [address, bytes.length];
}

const picker = byId("picker", HTMLInputElement);
byId("open", HTMLElement).onclick = () => picker.click();
picker.oncancel = () => canvas.focus();
picker.onchange = () => {
  if (picker.files?.length) void open(picker.files[0]);
  // So that the same file can be chosen again.
  picker.value = "";
};

const dialog = byId("replays", HTMLDialogElement);
dialog.onclose = () => canvas.focus();
byId("export", HTMLElement).onclick = () => {
  const replays = [...store.files].filter(([path]) => REPLAY.test(path));
  const rows = replays
    .map(([path, bytes]) => ({ name: path.slice(path.lastIndexOf("/") + 1), bytes }))
    .sort((a, b) => b.name.localeCompare(a.name))
    .map(({ name, bytes }) => {
      const row = make("button", "row", name, make("small", "", `${Math.ceil(bytes.length / 1000)} kB`));
      row.onclick = () => saveAs(name, bytes);
      return row;
    });
  byId("replay-list", HTMLElement).replaceChildren(...rows);
  dialog.showModal();
};
