// The left side of the playground: the level's name, a tab for each file, the text, and its problems.

import { byId, make, notify } from "./dom.js";
import { Editor } from "./editor.js";
import { GAME_FILE, isText, mainFile } from "./level.js";
import { parseProblems } from "./problems.js";

/** @typedef {import("./problems.js").Problem} Problem */

/** Names between slashes, of which none starts with a dot or has a sign that some system forbids. */
const PATH = /^(?!.*(^|\/)[./])[^\\:*?"<>|]+$/;

export class SourcePane {
  #workspace;
  #editor;
  /** The path of the file in the editor, unless that is the main text. @type {string | undefined} */
  #path;
  /** What the editor was last given or has last told. @type {[path: string | undefined, text: string] | undefined} */
  #shown;
  /** @type {Problem[]} */
  #problems = [];
  #name = byId("name", HTMLInputElement);

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    this.#editor = new Editor((text) => {
      this.#shown = [this.#path, text];
      workspace.type(this.#path, text);
    });
    this.#name.onchange = () => {
      this.#name.blur();
      workspace.rename(this.#name.value.trim());
    };
    byId("discard", HTMLElement).onclick = () =>
      confirm(`Delete the draft “${workspace.level.name}”?`) && workspace.discard();
    byId("new-file", HTMLElement).onclick = () => this.#addText();
  }

  draw() {
    const { whole, isDraft, unsaved } = this.#workspace;
    if (!whole.files.has(this.#path ?? "")) this.#path = undefined;
    const text = this.#path ? String(whole.files.get(this.#path)) : whole.text;
    if (this.#shown?.[1] !== text || this.#shown[0] !== this.#path) {
      this.#editor.show(this.#path ?? "", text);
      this.#shown = [this.#path, text];
      this.#mark();
    }
    if (document.activeElement !== this.#name) this.#name.value = whole.name;
    byId("discard", HTMLElement).hidden = !isDraft;
    const missing = [...(whole.missing?.keys() ?? [])];
    byId("unsaved", HTMLElement).textContent = [
      unsaved && `${unsaved} Download it to keep it.`,
      missing.length > 0 && `This browser has not kept ${missing.join(", ")}. Use Open to put it back.`,
    ]
      .filter(Boolean)
      .join(" ");
    const paths = [...whole.files.keys(), ...missing].sort((a, b) => Number(isText(b)) - Number(isText(a)));
    const tabs = paths.length > 0 ? [undefined, ...paths] : [];
    byId("tabs", HTMLElement).replaceChildren(...tabs.map((path) => this.#tab(path)));
  }

  /** @param {string} report */
  showProblems(report) {
    this.#problems = parseProblems(report);
    this.#mark();
    byId("problems", HTMLElement).replaceChildren(...this.#problems.map((problem) => this.#row(problem)));
    const hasErrors = this.#problems.some(({ severity }) => severity === "error");
    const status = byId("status", HTMLElement);
    status.textContent = hasErrors ? "The preview keeps what last worked" : "Running as you type";
    status.className = hasErrors ? "error" : "";
  }

  /** @param {string | undefined} path */
  #choose(path) {
    this.#path = path;
    this.draw();
  }

  #addText() {
    const path = prompt("The new file's name, which ends in .toml or .xml:", "parts.toml")?.trim();
    if (!path) return;
    const named = isText(path) ? path : `${path}.toml`;
    if (!PATH.test(named))
      return notify(`${named} is not a path inside the level's folder, such as parts/fans.toml.`);
    if ([GAME_FILE, mainFile(this.#workspace.level)].includes(named))
      return notify(`The name ${named} is taken.`);
    if (!this.#workspace.whole.files.has(named)) this.#workspace.addFiles(new Map([[named, ""]]));
    this.#choose(named);
  }

  #mark() {
    const file = this.#path ?? mainFile(this.#workspace.level);
    this.#editor.mark(this.#problems.filter(({ place }) => place?.file === file));
  }

  /** @param {string | undefined} path */
  #tab(path) {
    const { level } = this.#workspace;
    const name = make("button", "", path ?? mainFile(level));
    Object.assign(name, { disabled: !!path && !isText(path), ariaPressed: String(path === this.#path) });
    name.onclick = () => this.#choose(path);
    const isMissing = level.missing?.has(path ?? "");
    if (!path || !(isMissing || level.files.has(path))) return make("span", "tab", name);
    const remove = Object.assign(make("button", "", "×"), { ariaLabel: `Remove ${path}` });
    remove.onclick = () => confirm(`Remove ${path} from this level?`) && this.#workspace.removeFile(path);
    return make("span", isMissing ? "tab missing" : "tab", name, remove);
  }

  /** @param {Problem} problem */
  #row({ severity, message, help, place }) {
    const path = place?.file === mainFile(this.#workspace.level) ? undefined : place?.file;
    const where = place ? `${path ? `${path}:` : ""}${place.line}:${place.column}` : "";
    const words = make("span", "", message, make("small", "", help));
    const row = make("button", `problem ${severity}`, make("b", "", where), words);
    row.onclick = () => {
      this.#choose(path);
      if (place && this.#path === path) this.#editor.select(place);
    };
    return row;
  }
}
