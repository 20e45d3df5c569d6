// The level that is open in the playground, and how it is kept: as a draft, and in the page's address.

import { draftHere, goTo, parameter, standFor } from "./address.js";
import { report } from "./dom.js";
import { isRefused, isWriting, untilWritten } from "./draft_media.js";
import * as drafts from "./drafts.js";
import { completed, example, exampleFiles, loadExamples, STARTER } from "./examples.js";
import { baseName, isSame, mainFile, mediaOf } from "./level.js";
import { fromFragment } from "./link.js";
import { withParts } from "./parts.js";

/** @typedef {import("./level.js").Level} Level */

/** The pause in typing after which the level is run. */
const SETTLE_MILLISECONDS = 250;

export class Workspace {
  level = example(STARTER);
  /** An example or a link becomes a draft at its first change. */
  isDraft = false;
  /** Whether the browser has refused the last change to the draft's texts. */
  #isTextRefused = false;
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
    addEventListener("beforeunload", (event) => (this.unsaved || isWriting()) && event.preventDefault());
    drafts.watch((name) => this.#catchUp(name));
  }

  /** With the examples' parts that it uses. */
  get whole() {
    return withParts(this.level, exampleFiles);
  }

  /** What could not be saved of the draft, in a sentence. */
  get unsaved() {
    if (this.#isTextRefused)
      return "The draft is not saved, since this browser's storage is full or forbidden.";
    const paths = mediaOf(this.level).flatMap(([path, bytes]) => (isRefused(bytes) ? path : []));
    if (paths.length === 0) return undefined;
    return `The draft is saved without ${paths.join(", ")}, for which this browser has no room.`;
  }

  /** Shows the draft that this place in the history had, or else the level in its address, or else the latest draft. */
  async followAddress() {
    const own = await draftHere(this.level);
    const linked = own ? undefined : await linkedLevel().catch(report);
    const draft = own ?? (await drafts.load(linked?.name ?? drafts.latestName(), this.level));
    // An author's own link leads back to the draft, for as long as that is unchanged.
    const isDraft = draft && (!linked || isSame(draft, linked) || isSame(await completed(draft), linked));
    this.#show(isDraft ? draft : (linked ?? example(STARTER)), Boolean(isDraft));
    if (parameter("draft")) await this.#updateAddress();
  }

  /** Leads to the game's page. */
  async play() {
    await untilWritten();
    await goTo("index.html", await completed(this.level), this.isDraft && !this.unsaved);
  }

  /**
   * The browser's Back undoes it. It returns whether the author has let it go ahead.
   * @type {(level: Level, isDraft: boolean) => Promise<boolean>}
   */
  async open(level, isDraft) {
    if (this.unsaved && !confirm(`${this.unsaved} Leave it all the same?`)) return false;
    await this.#leaveFor(level, isDraft);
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
      this.level.missing?.delete(path);
    }
    this.keep();
  }

  /** @param {string} path */
  removeFile(path) {
    this.level.files.delete(path);
    this.level.missing?.delete(path);
    this.keep();
  }

  /** @param {string} wanted */
  rename(wanted) {
    const [old, wasDraft] = [this.level.name, this.isDraft];
    if (wanted && wanted !== old) {
      [this.level.name, this.isDraft] = [wanted, false];
      this.#save();
      if (wasDraft && !this.#isTextRefused) drafts.remove(old);
    }
    this.#onChange();
  }

  discard() {
    drafts.remove(this.level.name);
    void this.#leaveFor(example(STARTER), false);
  }

  /** Saves it as a draft, if it is not one yet. */
  keep() {
    this.#save();
    this.#onChange();
  }

  /** Runs the latest change without waiting for a pause in typing. */
  settle() {
    if (!this.#settling) return;
    clearTimeout(this.#settling);
    this.#settling = 0;
    this.#edit ??= { is_another: false };
    void this.#updateAddress();
  }

  /** The path at which the level looks for a file with this name. @param {string} name */
  placeFor(name) {
    const paths = [...this.#wanted, ...(this.level.missing?.keys() ?? [])];
    return paths.find((path) => baseName(path) === name && path !== mainFile(this.level));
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

  /** Takes up what another tab has saved. @param {string} [changed] The name of a draft that it has changed. */
  async #catchUp(changed) {
    const { level } = this;
    // Text that only this tab has is not given up: it becomes another draft once there is room.
    if (this.#isTextRefused && changed === level.name) this.isDraft = false;
    const saved = this.isDraft && !this.#isTextRefused && (await drafts.load(level.name, level));
    if (saved && level === this.level && saved.name === level.name) {
      if (!isSame(saved, level)) return this.#show(saved, true, false);
      // The two may still differ in their ids, and in the files that neither has.
      Object.assign(level, saved);
    }
    this.#onChange();
  }

  /** @type {(level: Level, isDraft: boolean) => Promise<void>} */
  async #leaveFor(level, isDraft) {
    await this.#updateAddress();
    history.pushState(null, "", location.href);
    this.#show(level, isDraft);
    await this.#updateAddress();
  }

  /** @type {(level: Level, isDraft: boolean, isAnother?: boolean) => void} */
  #show(level, isDraft, isAnother = true) {
    clearTimeout(this.#settling);
    [this.#settling, this.#isTextRefused] = [0, false];
    [this.level, this.isDraft, this.#wanted, this.#edit] = [level, isDraft, [], { is_another: isAnother }];
    this.#onChange();
  }

  #save() {
    if (!this.isDraft) [this.level.name, this.isDraft] = [drafts.freeName(this.level.name), true];
    // At once, so that a reload finds the draft and not the older text in the address.
    if (history.state?.draft !== this.level.name) history.replaceState({ draft: this.level.name }, "");
    clearTimeout(this.#settling);
    this.#settling = window.setTimeout(() => this.settle(), SETTLE_MILLISECONDS);
    this.#isTextRefused = !drafts.save(this.level);
  }

  #updateAddress() {
    const { level, isDraft } = this;
    return standFor(level, isDraft, () => level === this.level);
  }
}

/** The level that the address carries, or the example that it names. */
async function linkedLevel() {
  const path = parameter("example");
  if (!path) return (await fromFragment(location.hash))?.level;
  await loadExamples();
  if (!exampleFiles.has(path)) throw new Error(`There is no example called ${path}.`);
  return example(path);
}
