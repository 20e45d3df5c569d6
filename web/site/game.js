// The game's page: finding a pack, opening files, and getting replays out of the browser.

import { byId, make, pickFiles, report, saveAs } from "./dom.js";
import { dressPage } from "./dress.js";
import { runJob } from "./engine.js";
import { launch } from "./launch.js";
import { baseName, levelServices, mainFile } from "./level.js";
import { bytesForGame, isZip, packBeside } from "./pack.js";
import { canvas } from "./screen.js";
import { followLinks, sharedLevelServices, showCard } from "./shared_level.js";

/** That of the game that is being played, unless it is Seaglow. @type {Uint8Array | undefined} */
let pack;
/** The last that was opened, which the game may refuse. @type {Uint8Array | undefined} */
let openedPack;
const { game, store, module } = await launch("game", pageServices, ([file]) => open(file));
canvas.focus();

/** @returns {Promise<import("./launch.js").Services>} */
async function pageServices() {
  pack = await packBeside();
  showBrand();
  return {
    ...sharedLevelServices,
    readPack: () => pack,
    asksForWater: () => location.hash === "#water",
    dress(json, font) {
      dressPage(json, font);
      // The dress changes when another game takes over.
      pack = openedPack ?? pack;
      showBrand();
    },
    setAtTitle(isAtTitle) {
      const wasAtTitle = document.body.classList.contains("at-title");
      // A dialog takes the focus, of which the game must not be told in the middle of its frame.
      if (document.body.classList.toggle("at-title", isAtTitle === "true") && !wasAtTitle)
        setTimeout(showCard);
    },
    offerDownload: saveFile,
  };
}

/** Only Seaglow's own game has its name and its icon on the page. */
function showBrand() {
  const isSeaglow = document.body.classList.toggle("seaglow", pack === undefined);
  byId("icon", HTMLLinkElement).href = isSeaglow ? "icon.svg" : "data:,";
}

/** Hands the player one of the game's files. @param {string} path */
function saveFile(path) {
  saveAs(baseName(path), store.files.get(path) ?? "");
}

/** @param {File} file */
async function open(file) {
  const contents = await bytesForGame(file);
  if (isZip(contents)) openedPack = contents;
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

/**
 * Only the game knows which files are its own: every game on a host such as itch.io keeps them in the same database.
 * @type {(job: unknown, services?: import("./launch.js").Services) => Promise<any>}
 */
function askAboutFiles(job, services) {
  return runJob(module, job, { ...store.services, ...services, readPack: () => pack });
}

/** @param {import("./level.js").Level} level */
async function describe(level) {
  const { name, path } = await askAboutFiles(
    { find_run: { main_file: mainFile(level), name: level.name } },
    levelServices(() => level),
  );
  return { name: name ?? level.name, run: store.files.get(path) };
}

async function listReplays() {
  /** @type {[string, Record<"title" | "difficulty" | "length" | "score" | "day" | "note", string>][]} */
  const listings = await askAboutFiles({ list_replays: document.documentElement.lang });
  const rows = listings.map(([path, { title, difficulty, length, score, day, note }]) => {
    const details = [difficulty, length, day, note].filter(Boolean).join(" · ");
    const row = make(
      "button",
      "row",
      make("span", "", title),
      make("b", "", score),
      make("small", "", details),
    );
    row.onclick = () => saveFile(path);
    return row;
  });
  byId("replay-list", HTMLElement).replaceChildren(...rows);
  byId("replays", HTMLDialogElement).showModal();
}

pickFiles(byId("open", HTMLElement), ([file]) => open(file));
byId("picker", HTMLElement).oncancel = () => canvas.focus();
byId("replays", HTMLElement).onclose = () => canvas.focus();
byId("export", HTMLElement).onclick = () => listReplays().catch(report);
await followLinks(describe, open);
