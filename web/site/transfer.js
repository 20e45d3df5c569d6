// Levels on their way between the playground and the author's disk.

import { saveAs } from "./dom.js";
import { program, runJob } from "./engine.js";
import {
  baseName,
  bytesOf,
  contentsOf,
  GAME_FILE,
  isText,
  levelServices,
  mainFile,
  nameOfFile,
  stemOf,
} from "./level.js";

/** @typedef {import("./level.js").Level} Level */
/** @typedef {import("./level.js").Files} Files */

/** In MiB. They are the game's own limits on a text, on a recording and on a pack. */
const [MOST_TEXT, MOST_MEDIA, MOST_PACK] = [1, 16, 128];

/**
 * A level that needs no other file is saved as it is, and any other as a game's pack.
 * @type {(level: Level) => Promise<void>}
 */
export async function download(level) {
  if (level.files.size === 0) return saveAs(mainFile(level), bytesOf(level.text));
  const job = { pack: { title: level.name, main_file: mainFile(level) } };
  await runJob(await program(), job, {
    ...levelServices(() => level),
    output: (_, zip) => saveAs(`${stemOf(level)}.zip`, zip),
  });
}

/**
 * Throws a sentence for the user if one cannot be used.
 * @type {(files: File[]) => Promise<Files>}
 */
export async function read(files) {
  /** @type {Files} */
  const all = new Map();
  for (const file of files) {
    if (!/\.(toml|xml|png|jpe?g|ogg|mp3|wav|flac)$/i.test(file.name)) {
      throw new Error(`${file.name} is not a level, BulletML, a pack, a picture or a sound.`);
    }
    if (file.name === GAME_FILE)
      throw new Error(`${GAME_FILE} describes a whole game. Open one of its stages, or its pack.`);
    const bytes = await bytesIn(file, isText(file.name) ? MOST_TEXT : MOST_MEDIA);
    try {
      all.set(file.name, contentsOf(file.name, bytes));
    } catch (cause) {
      throw new Error(`${file.name} cannot be read as text.`, { cause });
    }
  }
  return all;
}

/**
 * A level's own download comes back whole. Of any other game, it is the first stage with the files that that uses.
 * @type {(pack: File) => Promise<{level: Level, isWhole: boolean}>}
 */
export async function unpack(pack) {
  /** @type {Files} */
  const files = new Map();
  const bytes = await bytesIn(pack, MOST_PACK);
  const { title, main_file, is_whole } = await runJob(
    await program(),
    { unpack: pack.name },
    { input: () => bytes, output: (path, contents) => void files.set(path, contentsOf(path, contents)) },
  );
  // The main text has no folder, so the paths of the others start from the one that it had.
  const folder = main_file.slice(0, -baseName(main_file).length);
  const moved = [...files].map(
    ([path, contents]) =>
      /** @type {const} */ ([path.startsWith(folder) ? path.slice(folder.length) : path, contents]),
  );
  return { level: { ...asLevel(new Map(moved), baseName(main_file)), name: title }, isWhole: is_whole };
}

/** The first text that no other names, if there is one. @param {Files} files */
export function findMain(files) {
  const texts = [...files].filter(([path]) => isText(path));
  return texts.find(
    ([path]) => !texts.some(([other, text]) => other !== path && String(text).includes(path)),
  )?.[0];
}

/** @type {(files: Files, main: string) => Level} */
export function asLevel(files, main) {
  const others = new Map([...files].filter(([path]) => path !== main));
  return { name: nameOfFile(main), text: String(files.get(main) ?? ""), files: others };
}

/** @type {(file: File, most: number) => Promise<import("./level.js").Bytes>} The limit is in MiB. */
async function bytesIn(file, most) {
  if (file.size > most << 20) throw new Error(`${file.name} is larger than the limit of ${most} MiB.`);
  return new Uint8Array(await file.arrayBuffer());
}
