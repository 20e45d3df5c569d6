// Much BulletML is in Shift JIS, and says so in its first line. The editor holds only Unicode.

const DECLARED = /(?<=^<\?xml[^>]*encoding\s*=\s*["'])[^"']*/;

/** @param {Uint8Array} bytes */
export function decodeText(bytes) {
  return new TextDecoder(DECLARED.exec(new TextDecoder().decode(bytes))?.[0]).decode(bytes);
}

/**
 * The text as it has to be once it is written as UTF-8.
 * @param {string} text
 */
export function asUtf8(text) {
  return text.toWellFormed().replace(DECLARED, "UTF-8");
}
