// A plain text area with unseen letters, over a copy of its text that has colours, line numbers and marks.

import { byId, make } from "./dom.js";

/** @typedef {import("./problems.js").Problem} Problem */
/** @typedef {import("./problems.js").Place} Place */

/** Each group is named for the class that colours it. */
const TOML =
  /(?<note>#.*)|(?<text>"[^"]*"?|'[^']*'?)|(?<table>^\s*\[[^\]=,"]*\]+\s*(?=#|$))|(?<key>[\w-]+(?=\s*=))|(?<number>-?\b\d[\d._]*|\btrue\b|\bfalse\b)/g;
const XML =
  /(?<note><!--.*?(?:-->|$))|(?<text>"[^"]*"?)|(?<key><[/?!]?[\w:-]+|[/?]?>)|(?<number>\$\w+|-?\b\d[\d.]*)/g;
/** Longer lines are left plain. */
const MOST_COLOURED = 1000;
const INDENT = "  ";

export class Editor {
  #area = byId("text", HTMLTextAreaElement);
  #copy = byId("copy", HTMLElement);
  /** The lines that the copy shows. @type {string[]} */
  #lines = [];
  #syntax = TOML;

  /** @param {() => void} onEdit */
  constructor(onEdit) {
    this.#area.addEventListener("input", () => {
      this.#paint();
      onEdit();
    });
    // gl.js would take every paste on the page for the game.
    this.#area.addEventListener("paste", (event) => event.stopPropagation());
    this.#area.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#area.blur();
      if (event.key !== "Tab" || event.shiftKey) return;
      event.preventDefault();
      this.#indent();
    });
  }

  /** At the caret, or at the start of each line that the selection reaches. */
  #indent() {
    const { selectionStart, selectionEnd } = this.#area;
    const isCaret = selectionStart === selectionEnd;
    const start = isCaret ? selectionStart : this.text.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const indented = INDENT + this.text.slice(start, selectionEnd).replace(/\n(?=.)/g, `\n${INDENT}`);
    this.#area.setSelectionRange(start, selectionEnd);
    // The only way to insert text that can be undone.
    document.execCommand("insertText", false, indented);
    if (!isCaret) this.#area.setSelectionRange(start, start + indented.length);
  }

  get text() {
    return this.#area.value;
  }

  set text(text) {
    this.#area.value = text;
    this.#paint();
    byId("sheet", HTMLElement).scrollTo(0, 0);
  }

  get isBulletml() {
    return this.text.trimStart().startsWith("<");
  }

  /**
   * Marks these, and no others.
   * @param {Problem[]} problems
   */
  mark(problems) {
    this.#copy.querySelectorAll(".marks").forEach((marks) => marks.remove());
    for (const { severity, place } of problems) {
      if (!place) continue;
      const line = Math.min(place.line, this.#lines.length) - 1;
      const [before, marked] = this.#split(line, place);
      const marks = make("div", `marks ${severity}`, before, make("mark", "", marked || " "));
      this.#copy.children[line].append(marks);
    }
  }

  /** @param {Place} place */
  select(place) {
    const line = Math.min(place.line, this.#lines.length) - 1;
    const [before, marked] = this.#split(line, place);
    const start = this.#lines.slice(0, line).reduce((sum, text) => sum + text.length + 1, before.length);
    this.#area.focus({ preventScroll: true });
    this.#area.setSelectionRange(start, start + marked.length);
    this.#copy.children[line].scrollIntoView({ block: "center" });
  }

  /** @type {(line: number, place: Place) => [before: string, marked: string]} */
  #split(line, { column, length }) {
    const letters = [...this.#lines[line]];
    return [letters.slice(0, column - 1).join(""), letters.slice(column - 1, column - 1 + length).join("")];
  }

  /** Replaces only the lines that have changed. */
  #paint() {
    const [old, lines, syntax] = [this.#lines, this.text.split("\n"), this.isBulletml ? XML : TOML];
    const shared = syntax === this.#syntax ? Math.min(old.length, lines.length) : 0;
    let [head, tail] = [0, 0];
    while (head < shared && old[head] === lines[head]) head++;
    while (head + tail < shared && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;
    const changed = new Range();
    changed.setStart(this.#copy, head);
    changed.setEnd(this.#copy, old.length - tail);
    changed.deleteContents();
    const fresh = new DocumentFragment();
    lines.slice(head, lines.length - tail).forEach((line) => fresh.append(coloured(line, syntax)));
    changed.insertNode(fresh);
    [this.#lines, this.#syntax] = [lines, syntax];
  }
}

/** @type {(line: string, syntax: RegExp) => HTMLElement} */
function coloured(line, syntax) {
  const row = make("div", "line");
  let done = 0;
  for (const { 0: token, index, groups = {} } of line.length > MOST_COLOURED ? [] : line.matchAll(syntax)) {
    const kind = Object.keys(groups).find((name) => groups[name]) ?? "";
    row.append(line.slice(done, index), make("span", kind, token));
    done = index + token.length;
  }
  row.append(line.slice(done));
  return row;
}
