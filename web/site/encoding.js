// Much BulletML is in Shift JIS, and says so in its first line. The editor holds only Unicode.

const DECLARED = /(?<=^<\?xml[^>]*encoding\s*=\s*["'])[^"']*/;

/** The first byte of each byte order mark of UTF-16. @type {Record<number, string>} */
const MARKED = { 0xff: "utf-16le", 0xfe: "utf-16be" };

/** It throws if they are not text. @param {Uint8Array} bytes */
export function decodeText(bytes) {
  const encoding = MARKED[bytes[0]] ?? DECLARED.exec(new TextDecoder().decode(bytes))?.[0];
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

/**
 * The text as it has to be once it is written as UTF-8.
 * @param {string} text
 */
export function asUtf8(text) {
  return text.toWellFormed().replace(DECLARED, "UTF-8");
}
