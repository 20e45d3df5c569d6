// The level that is open in the playground, and how it is kept: as a draft, and in the page's address.

import { report } from "./dom.js";
import * as drafts from "./drafts.js";
import { example, exampleFiles, STARTER } from "./examples.js";
import { baseName, mainFile } from "./level.js";
import { fromFragment, toFragment } from "./link.js";

/** @typedef {import("./level.js").Level} Level */

/** The pause in typing after which the level is run. */
const SETTLE_MILLISECONDS = 250;

export class Workspace {
  level = example(STARTER);
  /** An example or a link becomes a draft at its first change. */
  isDraft = false;
  /** What could not be saved of the draft, in a sentence. @type {string | undefined} */
  unsaved;
  /** The paths that the game asked for when it last loaded the level. @type {string[]} */
  #wanted = [];
  /** What the game has yet to take. @type {{is_another: boolean} | undefined} */
  #edit;
  #settling = 0;
  #onChange;

  /** @param {() => void} onChange It is called for every change but typing. */
  constructor(onChange) {
    this.#onChange = onChange;
    addEventListener("popstate", () => this.followAddress());
    addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
    drafts.watch((name) => {
      const saved = this.isDraft && name === this.level.name && drafts.load(name);
      if (saved) this.#show(saved, true, false);
      else onChange();
    });
  }

  /** With the examples' parts that it uses, so that it works anywhere. @returns {Level} */
  get whole() {
    const borrowed = [...exampleFiles].filter(
      ([path]) => this.#wanted.includes(path) && path !== mainFile(this.level),
    );
    return { ...this.level, files: new Map([...borrowed, ...this.level.files]) };
  }

  /** Shows the draft that this place in the history had, or else the level in its address, or else the latest draft. */
  async followAddress() {
    const own = drafts.load(history.state?.draft);
    const link = own ? undefined : await fromFragment(location.hash).catch(report);
    const draft = own ?? (link ? drafts.load(link.level.name) : drafts.latest());
    if (draft && (!link || (await toFragment({ level: draft }).catch(() => "")) === location.hash))
      this.#show(draft, true);
    else this.#show(link?.level ?? example(STARTER), false);
  }

  /**
   * The browser's Back undoes it. It returns whether the author has let it go ahead.
   * @type {(level: Level, isDraft: boolean) => Promise<boolean>}
   */
  async open(level, isDraft) {
    if (this.unsaved && !confirm(`${this.unsaved} Leave it all the same?`)) return false;
    await this.#updateAddress();
    history.pushState(null, "", location.href);
    this.#show(level, isDraft);
    await this.#updateAddress();
    return true;
  }

  /** @type {(path: string | undefined, text: string) => void} With no path, it is the main text. */
  type(path, text) {
    const outline = () => String([this.isDraft, mainFile(this.level), this.unsaved]);
    const before = outline();
    if (path) this.level.files.set(path, text);
    else this.level.text = text;
    this.#save();
    if (outline() !== before) this.#onChange();
  }

  /** Each goes where the level looks for a file of its name, if it does. @param {import("./level.js").Files} files */
  addFiles(files) {
    for (const [name, contents] of files) {
      const path = this.placeFor(name) ?? name;
      if (!this.level.files.has(path) || confirm(`Replace this level's ${path}?`))
        this.level.files.set(path, contents);
    }
    this.keep();
  }

  /** @param {string} path */
  removeFile(path) {
    this.level.files.delete(path);
    this.keep();
  }

  /** @param {string} wanted */
  rename(wanted) {
    const [old, wasDraft] = [this.level.name, this.isDraft];
    if (wanted && wanted !== old) {
      [this.level.name, this.isDraft] = [wanted, false];
      this.#save();
      if (wasDraft && !this.unsaved) drafts.remove(old);
    }
    this.#onChange();
  }

  discard() {
    drafts.remove(this.level.name);
    this.unsaved = undefined;
    void this.open(example(STARTER), false);
  }

  /** Saves it as a draft, if it is not one yet. */
  keep() {
    this.#save();
    this.#onChange();
  }

  /** The path at which the level looks for a file with this name. @param {string} name */
  placeFor(name) {
    return this.#wanted.find((path) => baseName(path) === name && path !== mainFile(this.level));
  }

  /** @type {Record<string, import("./engine.js").Service>} */
  services = {
    takeEdit: () => {
      const taken = this.#edit && { ...this.#edit, main_file: mainFile(this.level) };
      this.#edit = undefined;
      return taken;
    },
    noteWantedFiles: (json) => {
      const [wanted, hasLoaded] = JSON.parse(json);
      // A mistake may have stopped the game before it asked for the rest.
      this.#wanted = [...new Set([...wanted, ...(hasLoaded ? [] : this.#wanted)])];
      // A browser does not tell the folders of the files that it opens.
      const { files } = this.level;
      const isAstray = (/** @type {string} */ name) =>
        !this.#wanted.includes(name) && !files.has(this.placeFor(name) ?? name);
      const astray = new Map([...files].filter(([name]) => isAstray(name)));
      astray.forEach((_, name) => files.delete(name));
      if (astray.size > 0) this.addFiles(astray);
      else this.#onChange();
    },
  };

  /** @type {(level: Level, isDraft: boolean, isAnother?: boolean) => void} */
  #show(level, isDraft, isAnother = true) {
    clearTimeout(this.#settling);
    this.unsaved = undefined;
    [this.level, this.isDraft, this.#wanted, this.#edit] = [level, isDraft, [], { is_another: isAnother }];
    this.#onChange();
  }

  #save() {
    if (!this.isDraft) [this.level.name, this.isDraft] = [drafts.freeName(this.level.name), true];
    // At once, so that a reload finds the draft and not the older text in the address.
    if (history.state?.draft !== this.level.name) history.replaceState({ draft: this.level.name }, "");
    clearTimeout(this.#settling);
    this.#settling = window.setTimeout(() => {
      this.#edit ??= { is_another: false };
      void this.#updateAddress();
    }, SETTLE_MILLISECONDS);
    this.unsaved = drafts.save(this.level);
  }

  /** The address carries the level too, if it can, so a reload loses nothing even where the browser keeps no drafts. */
  async #updateAddress() {
    const { level, isDraft } = this;
    const fragment = await toFragment({ level }).catch(() => "#");
    if (level === this.level) history.replaceState({ draft: isDraft ? level.name : undefined }, "", fragment);
  }
}
