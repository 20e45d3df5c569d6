// A level, and perhaps a run of it, in a link's fragment, which no server sees. `docs/playground.md` gives the format.

import { filesFromJson, filesToJson, fromBase64, mediaOf, MOST_NAME_LETTERS, toBase64 } from "./level.js";

/** @typedef {{level: import("./level.js").Level, replay?: import("./level.js").Bytes}} Link */

/** The most that each part of a link may unpack to. */
const MOST_BYTES = 1 << 20;

/**
 * Throws a sentence for the user if there is too much.
 * @param {Link} link
 */
export async function toFragment({ level, replay }) {
  const { name, text, files } = level;
  // The address follows every edit, so megabytes of music are not encoded only to be refused.
  refuseOverLimit(mediaOf(level).reduce((sum, [, bytes]) => sum + bytes.length, 0));
  const parts = new URLSearchParams({ level: await packed(text), name });
  if (files.size > 0) parts.set("files", await packed(filesToJson(files)));
  if (replay) parts.set("replay", await packed(replay));
  return `#${parts}`;
}

/**
 * Gives `undefined` if it carries no level, and throws a sentence for the user if that cannot be read.
 * @param {string} fragment
 * @returns {Promise<Link | undefined>}
 */
export async function fromFragment(fragment) {
  const { level, name, files, replay } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  if (level === undefined) return undefined;
  return {
    level: {
      name: name?.trim().slice(0, MOST_NAME_LETTERS) || "A shared level",
      text: await unpacked(level, (body) => body.text()),
      files: files ? await unpacked(files, async (body) => filesFromJson(await body.text())) : new Map(),
    },
    replay: replay
      ? await unpacked(replay, async (body) => new Uint8Array(await body.arrayBuffer()))
      : undefined,
  };
}

/** @param {number} bytes */
function refuseOverLimit(bytes) {
  if (bytes > MOST_BYTES)
    throw new Error(
      "This level is too large for a link, and is not saved as a draft. Download it, and drop that on the game.",
    );
}

/** @param {BlobPart} contents */
async function packed(contents) {
  const blob = new Blob([contents]);
  refuseOverLimit(blob.size);
  const deflated = new Response(blob.stream().pipeThrough(new CompressionStream("deflate")));
  return toBase64(new Uint8Array(await deflated.arrayBuffer()));
}

/**
 * @template T
 * @param {string} base64
 * @param {(body: Response) => Promise<T>} read
 */
async function unpacked(base64, read) {
  let size = 0;
  const limit = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, onward) {
      size += chunk.length;
      if (size > MOST_BYTES) onward.error();
      else onward.enqueue(chunk);
    },
  });
  try {
    const inflated = new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await read(new Response(inflated.pipeThrough(limit)));
  } catch (cause) {
    const fault = size > MOST_BYTES ? "is larger than the limit of 1 MiB" : "is damaged or cut short";
    throw new Error(`The level in this link ${fault}.`, { cause });
  }
}
