// The game's page: finding a pack, opening files, and getting replays out of the browser.

import { byId, make, pickFiles, report, saveAs } from "./dom.js";
import { runJob } from "./engine.js";
import { launch } from "./launch.js";
import { baseName } from "./level.js";
import { canvas } from "./screen.js";
import { followLinks, sharedLevelServices, showCard } from "./shared_level.js";

/** More than any level, replay or pack may hold, so the game still refuses a file that is cut to this. */
const MOST_BYTES = (128 << 20) + 1;
const REPLAY = /(^|\/)replays\/[^/]+$/;

/** @type {Uint8Array | undefined} */
let pack;
const { game, store, module } = await launch("game", pageServices(), ([file]) => open(file));
canvas.focus();

/** @returns {Promise<import("./launch.js").Services>} */
async function pageServices() {
  pack = await packBeside();
  document.body.classList.toggle("packed", pack !== undefined);
  return {
    ...sharedLevelServices,
    readPack: () => pack,
    setTitle: (title) => void (document.title = title),
    setAtTitle(isAtTitle) {
      const wasAtTitle = document.body.classList.contains("at-title");
      // A dialog takes the focus, of which the game must not be told in the middle of its frame.
      if (document.body.classList.toggle("at-title", isAtTitle === "true") && !wasAtTitle)
        setTimeout(showCard);
    },
    offerDownload: (path) => saveAs(baseName(path), store.files.get(path) ?? ""),
  };
}

/** Hosts answer for a missing file in many ways, among them a page that says so. */
async function packBeside() {
  const response = await fetch("game.zip", { cache: "no-cache" }).catch(() => undefined);
  if (!response?.ok || response.headers.get("Content-Type")?.startsWith("text/html")) return undefined;
  return new Uint8Array(await (await response.blob()).slice(0, MOST_BYTES).arrayBuffer());
}

/** @param {File} file */
async function open(file) {
  const contents = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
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

/** By their paths, from the newest. */
function replays() {
  const all = [...store.files].filter(([path]) => REPLAY.test(path));
  return new Map(all.sort(([a], [b]) => baseName(b).localeCompare(baseName(a))));
}

async function listReplays() {
  const files = [...replays()];
  /** @type {Record<"title" | "difficulty" | "length" | "score" | "day" | "note", string>[]} */
  const listings = await runJob(
    module,
    { describe: files.map(([path]) => path) },
    { ...store.services, readPack: () => pack },
  );
  const rows = listings.map(({ title, difficulty, length, score, day, note }, index) => {
    const details = [difficulty, length, day, note].filter(Boolean).join(" · ");
    const row = make(
      "button",
      "row",
      make("span", "", title),
      make("b", "", score),
      make("small", "", details),
    );
    row.onclick = () => saveAs(baseName(files[index][0]), files[index][1]);
    return row;
  });
  byId("replay-list", HTMLElement).replaceChildren(...rows);
  byId("replays", HTMLDialogElement).showModal();
}

pickFiles(byId("open", HTMLElement), ([file]) => open(file));
byId("picker", HTMLElement).oncancel = () => canvas.focus();
byId("replays", HTMLElement).onclose = () => canvas.focus();
byId("export", HTMLElement).onclick = () => listReplays().catch(report);
await followLinks(replays, open);
