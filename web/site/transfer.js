// Levels on their way between the playground and the author's disk.

import { saveAs } from "./dom.js";
import { runJob } from "./engine.js";
import {
  baseName,
  bytesOf,
  contentsOf,
  isText,
  levelServices,
  mainFile,
  nameOfFile,
  stemOf,
} from "./level.js";

/** @typedef {import("./level.js").Level} Level */
/** @typedef {import("./level.js").Files} Files */

/** In MiB. They are the game's own limits on a text and on a recording. */
const [MOST_TEXT, MOST_OTHER] = [1, 16];

/**
 * A level that needs no other file is saved as it is, and any other as a game's pack.
 * @type {(level: Level, module: WebAssembly.Module) => Promise<void>}
 */
export async function download(level, module) {
  if (level.files.size === 0) return saveAs(mainFile(level), bytesOf(level.text));
  const job = { pack: { title: level.name, main_file: mainFile(level) } };
  await runJob(module, job, {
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
    if (!/\.(toml|xml|png|ogg|mp3|wav)$/i.test(file.name)) {
      throw new Error(`${file.name} is not a level, BulletML, a pack, a PNG picture or a sound.`);
    }
    const bytes = await bytesIn(file);
    try {
      all.set(file.name, contentsOf(file.name, bytes));
    } catch (cause) {
      throw new Error(`${file.name} cannot be read as text.`, { cause });
    }
  }
  return all;
}

/**
 * Its first stage, with the files that that uses.
 * @type {(pack: File, module: WebAssembly.Module) => Promise<Level>}
 */
export async function unpack(pack, module) {
  /** @type {Files} */
  const files = new Map();
  const bytes = await bytesIn(pack);
  const { title, main_file } = await runJob(
    module,
    { unpack: pack.name },
    { input: () => bytes, output: (path, contents) => void files.set(path, contentsOf(path, contents)) },
  );
  // The main text has no folder, so the paths of the others start from the one that it had.
  const folder = main_file.slice(0, -baseName(main_file).length);
  const moved = [...files].map(
    ([path, contents]) =>
      /** @type {const} */ ([path.startsWith(folder) ? path.slice(folder.length) : path, contents]),
  );
  return { ...asLevel(new Map(moved), baseName(main_file)), name: title };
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

/** @param {File} file */
async function bytesIn(file) {
  const most = isText(file.name) ? MOST_TEXT : MOST_OTHER;
  if (file.size > most << 20) throw new Error(`${file.name} is larger than the limit of ${most} MiB.`);
  return new Uint8Array(await file.arrayBuffer());
}
