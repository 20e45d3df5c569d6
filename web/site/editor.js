// The playground's text, in CodeMirror.

import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { xml } from "@codemirror/legacy-modes/mode/xml";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { byId } from "./dom.js";
import { isBulletml } from "./level.js";
import { complete, explain } from "./schema_help.js";

/** @typedef {import("./problems.js").Problem} Problem */
/** @typedef {import("./problems.js").Place} Place */

const LEVEL = [
  StreamLanguage.define(toml),
  autocompletion({ override: [complete], icons: false }),
  hoverTooltip(explain),
];
const BULLETML = StreamLanguage.define(xml);

/** @param {string} text */
const languageOf = (text) => (isBulletml(text) ? BULLETML : LEVEL);

export class Editor {
  #view = new EditorView({ parent: byId("sheet", HTMLElement) });
  #language = new Compartment();
  #onEdit;
  /** Of each file that has been shown, so that its edits can still be undone. @type {Map<string, EditorState>} */
  #states = new Map();
  #key = "";

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
  }

  /** @type {(key: string, text: string) => void} */
  show(key, text) {
    const known = this.#states.set(this.#key, this.#view.state).get(key);
    this.#view.setState(text && known?.doc.toString() === text ? known : this.#newState(text));
    this.#key = key;
  }

  /**
   * Marks these, and no others.
   * @param {Problem[]} problems
   */
  mark(problems) {
    const diagnostics = problems.flatMap(({ severity, message, help, place }) =>
      place ? [{ ...this.#rangeOf(place), severity, message: `${message}\n${help}`.trim() }] : [],
    );
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** @param {Place} place */
  select(place) {
    const { from, to } = this.#rangeOf(place);
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }

  /** @param {Place} place */
  #rangeOf({ line, column, length }) {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    const after = (/** @type {number} */ letters) => from + [...text].slice(0, letters).join("").length;
    return { from: after(column - 1), to: after(column - 1 + length) };
  }

  /** @param {string} text */
  #newState(text) {
    const extensions = [
      this.#language.of(languageOf(text)),
      history(),
      lineNumbers(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ id: "text", "aria-label": "The level's text" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.#followEdit()),
      // The page opens a file that is dropped, which CodeMirror would paste.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    ];
    return EditorState.create({ doc: text, extensions });
  }

  #followEdit() {
    const { state } = this.#view;
    const text = state.doc.toString();
    if (this.#language.get(state) !== languageOf(text)) {
      this.#view.dispatch({ effects: this.#language.reconfigure(languageOf(text)) });
    }
    this.#onEdit(text);
  }
}
