// The pack beside the page. Every site has one, so a download that fails is never taken for a site with no pack.

const NOTE = "Seaglow is played while this file is here. Replace it with your game's pack.";

/** The pack of Seaglow's own site: a zip file with no entries, which is only its end record and a comment. */
export const NO_GAME = new TextEncoder().encode(
  `PK\x05\x06${"\0".repeat(16)}${String.fromCharCode(NOTE.length)}\0${NOTE}`,
);

/** More than any level, replay or pack may hold, so the game still refuses a file that is cut to this. */
const MOST_BYTES = (128 << 20) + 1;

/** @param {Blob} file */
export const bytesForGame = async (file) => new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());

/** @param {Uint8Array} bytes */
export const isZip = (bytes) => String.fromCharCode(...bytes.subarray(0, 2)) === "PK";

/** Gives nothing if the game is Seaglow's own, and throws a sentence for the player if the pack cannot be had. */
export async function packBeside() {
  const failure = (/** @type {string} */ cause) => new Error(`game.zip could not be downloaded: ${cause}.`);
  const giveUp = () => Promise.reject(failure("the connection failed"));
  const response = await fetch("game.zip", { cache: "no-cache" }).catch(giveUp);
  if (!response.ok) throw failure(`the host answered with status ${response.status}`);
  const bytes = await response.blob().then(bytesForGame, giveUp);
  if (/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256))))
    throw failure("the host sent a web page in its place");
  const isNoGame = bytes.length === NO_GAME.length && bytes.every((byte, index) => byte === NO_GAME[index]);
  return isNoGame ? undefined : bytes;
}
