// Completion and hover help for a level, from the schema that `seaglow schema` prints.

import schema from "../../docs/level.schema.json" with { type: "json" };
import { make } from "./dom.js";
import { placeAtEnd } from "./toml_place.js";

/** @typedef {Record<string, any>} Schema */

/** It, and all that a value of it may be besides. A list counts as its items. @type {(node: Schema) => Schema[]} */
function alternatives(node) {
  const definitions = /** @type {Schema} */ (schema.definitions);
  const inner = [definitions[node.$ref?.split("/").pop()], node.items, node.anyOf, node.oneOf, node.allOf];
  return [node, ...inner.flat().filter(Boolean).flatMap(alternatives)];
}

/** @param {string[]} path */
function schemasAt(path) {
  /** @type {(nodes: Schema[], key: string) => Schema[]} */
  const under = (nodes, key) =>
    nodes.flatMap((node) => alternatives(node.properties?.[key] || node.additionalProperties || {}));
  return path.reduce(under, [schema]);
}

/** @param {string[]} path */
const keysAt = (path) => schemasAt(path).flatMap((node) => Object.entries(node.properties ?? {}));

/** @type {(path: string[]) => [word: string, meaning?: string][]} */
const wordsAt = (path) =>
  schemasAt(path).flatMap((node) =>
    node.const
      ? [[node.const, node.description]]
      : (node.enum ?? []).map((/** @type {string} */ word) => [word]),
  );

/** @type {import("@codemirror/autocomplete").CompletionSource} */
export function complete(context) {
  const { from, text } = context.matchBefore(/[\w-]*/) ?? { from: context.pos, text: "" };
  const { path, within } = placeAtEnd(context.state.sliceDoc(0, from));
  if (within === "comment" || (!text && !context.explicit && within !== "string")) return null;
  const quote = within === "value" ? '"' : "";
  const options =
    within === "key"
      ? keysAt(path).map(([label, { description }]) => ({ label, info: description }))
      : wordsAt(path).map(([label, info]) => ({ label, info, apply: quote + label + quote }));
  return { from, options, validFor: /^[\w-]*$/ };
}

/** @type {(view: import("@codemirror/view").EditorView, position: number) => import("@codemirror/view").Tooltip | null} */
export function explain({ state }, position) {
  const range = state.wordAt(position);
  if (!range) return null;
  const word = state.sliceDoc(range.from, range.to);
  const { path, within } = placeAtEnd(state.sliceDoc(0, range.from));
  const meaning =
    within === "key"
      ? schemasAt([...path, word]).find((node) => node.description)?.description
      : wordsAt(path).find(([known]) => known === word)?.[1];
  if (!meaning || within === "comment") return null;
  return {
    pos: range.from,
    end: range.to,
    above: true,
    create: () => ({ dom: make("p", "meaning", meaning) }),
  };
}
