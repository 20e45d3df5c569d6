// A level in a link's fragment, which no server sees: deflated, in URL-safe Base64.

const PREFIX = "#level=";
/** The most that a level's file may hold. */
export const MOST_BYTES = 1 << 20;

/** @param {string} text */
export async function toFragment(text) {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Gives `undefined` if it carries no level, and throws a sentence for the user if that cannot be read.
 * @param {string} fragment
 */
export async function fromFragment(fragment) {
  if (!fragment.startsWith(PREFIX)) return undefined;
  let size = 0;
  const limit = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, onward) {
      size += chunk.length;
      if (size > MOST_BYTES) onward.error();
      else onward.enqueue(chunk);
    },
  });
  try {
    const letters = atob(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]).stream();
    return await new Response(
      packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).text();
  } catch (cause) {
    const fault = size > MOST_BYTES ? "is larger than the limit of 1 MiB" : "is damaged or cut short";
    throw new Error(`The level in this link ${fault}.`, { cause });
  }
}
