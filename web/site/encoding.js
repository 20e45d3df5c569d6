// Much BulletML is in Shift JIS, and says so in its first line. The editor holds only Unicode.

const DECLARED = /(?<=^<\?xml[^>]*encoding\s*=\s*["'])[^"']*/;

/** @param {File} file */
export async function readText(file) {
  const bytes = await file.arrayBuffer();
  return new TextDecoder(DECLARED.exec(await file.text())?.[0]).decode(bytes);
}

/**
 * The text as it has to be once it is written as UTF-8.
 * @param {string} text
 */
export function asUtf8(text) {
  return text.toWellFormed().replace(DECLARED, "UTF-8");
}
