// Where the end of some TOML lies in its document. The text is still being typed, so a parser would refuse it.

/**
 * @typedef {object} TomlPlace
 * @property {string[]} path The keys that lead to it. A list adds none.
 * @property {"key" | "value" | "string" | "comment"} within A string is one that is a value.
 */

const TOKEN = /#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[\w-]+|[[\]{}=,\n]/g;

/** @type {(text: string) => TomlPlace} */
export function placeAtEnd(text) {
  /** The header's table, and then each inline table and list that is open. @type {{path: string[], isList: boolean}[]} */
  const open = [{ path: [], isList: false }];
  /** @type {string[]} */
  let keys = [];
  let [isKey, isHeader, last] = [true, false, ""];
  const path = () => [...open[open.length - 1].path, ...keys];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    last = index + token.length === text.length ? token : "";
    if (token === "\n" && open.length === 1) {
      if (isHeader) open[0].path = keys;
      [keys, isKey, isHeader] = [[], true, false];
    } else if (token === "[" && isKey && open.length === 1) {
      [open[0].path, isHeader] = [[], true];
    } else if (token === "[" || token === "{") {
      open.push({ path: path(), isList: token === "[" });
      [keys, isKey] = [[], token === "{"];
    } else if ((token === "]" || token === "}") && open.length > 1) {
      open.pop();
      [keys, isKey] = [[], false];
    } else if (token === ",") {
      [keys, isKey] = [[], !open[open.length - 1].isList];
    } else if (token === "=") {
      isKey = false;
    } else if (isKey && /^[\w"'-]/.test(token)) {
      keys.push(token.replace(/^["']|["']$/g, ""));
    }
  }
  const isOpenString = /^["']/.test(last) && (last.length === 1 || !last.endsWith(last[0]));
  return {
    path: path(),
    within: last.startsWith("#") ? "comment" : isKey ? "key" : isOpenString ? "string" : "value",
  };
}
