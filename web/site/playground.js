// The playground's page: a level's text beside its preview. `src/web/editor.rs` is the other end.

import { byId, make, notify, saveAs } from "./dom.js";
import { Editor } from "./editor.js";
import { asUtf8, readText } from "./encoding.js";
import { launch } from "./launch.js";
import { fromFragment, MOST_BYTES, toFragment } from "./link.js";
import { parseProblems } from "./problems.js";
import { leaveToBrowser } from "./screen.js";

const FIRST_EXAMPLE = "starter.toml";
/** The pause in typing after which the level is run. */
const SETTLE_MILLISECONDS = 250;

const menu = byId("examples", HTMLSelectElement);
/** @type {Map<string, string>} */
const examples = new Map();
/** What the game has yet to take. @type {{file_name: string, text: string, is_another: boolean} | undefined} */
let edit;
let settling = 0;
/** Whether the text is the author's own, and not just an example. */
let isEdited = false;

const editor = new Editor(() => {
  [isEdited, menu.value] = [true, ""];
  clearTimeout(settling);
  settling = window.setTimeout(() => {
    submit(false);
    void updateAddress();
  }, SETTLE_MILLISECONDS);
});

const fileName = () => (editor.isBulletml ? "level.xml" : "level.toml");

/** @param {boolean} isAnother */
function submit(isAnother) {
  edit = { file_name: fileName(), text: asUtf8(editor.text), is_another: isAnother || !!edit?.is_another };
}

/** The address always carries the text, so a reload loses nothing. */
async function updateAddress() {
  history.replaceState(null, "", await toFragment(editor.text));
}

/** @type {(text: string, example?: string) => void} */
function show(text, example = "") {
  clearTimeout(settling);
  [editor.text, menu.value, isEdited] = [text, example, !example];
  submit(true);
}

/** @type {(text: string, example?: string) => void} */
function open(text, example) {
  // So that the browser's Back brings the author's work back.
  if (isEdited) history.pushState(null, "", location.href);
  show(text, example);
  void updateAddress();
}

/** With no text, it shows the starter, once the game has handed that over. @param {string} text */
function showOrStart(text) {
  const shown = text || (examples.get(FIRST_EXAMPLE) ?? "");
  show(shown, [...examples].find(([, known]) => known === shown)?.[0]);
}

async function followAddress() {
  showOrStart((await fromFragment(location.hash).catch((error) => notify(error.message))) ?? "");
}

/** @param {File} file */
async function openFile(file) {
  if (!/\.(toml|xml)$/i.test(file.name))
    return notify("The playground opens .toml levels and BulletML .xml files.");
  if (file.size > MOST_BYTES) return notify(`${file.name} is larger than the limit of 1 MiB.`);
  try {
    open(await readText(file));
  } catch {
    notify(`${file.name} cannot be read as text.`);
  }
}

/** @type {(path: string, bytes: Uint8Array) => void} */
function addExample(path, bytes) {
  // The line that leads a desktop's editor to the schema is of no use here.
  examples.set(path, new TextDecoder().decode(bytes).replace(/^#:schema.*\n/, ""));
  const name = path
    .replace(/^.*\/|\.toml$/g, "")
    .replace(".xml", " (BulletML)")
    .replaceAll("_", " ");
  menu.add(new Option(name[0].toUpperCase() + name.slice(1), path));
}

function takeEdit() {
  const taken = edit;
  edit = undefined;
  return taken;
}

/** @param {string} report */
function showProblems(report) {
  const problems = parseProblems(report);
  editor.mark(problems.filter(({ place }) => place?.file === fileName()));
  byId("problems", HTMLElement).replaceChildren(...problems.map(problemRow));
  const hasErrors = problems.some(({ severity }) => severity === "error");
  const status = byId("status", HTMLElement);
  status.textContent = hasErrors ? "The preview keeps what last worked" : "Running as you type";
  status.className = hasErrors ? "error" : "";
}

/** @param {import("./problems.js").Problem} problem */
function problemRow({ severity, message, help, place }) {
  const isHere = place?.file === fileName();
  const where = place ? `${isHere ? "" : `${place.file}:`}${place.line}:${place.column}` : "";
  const words = make("span", "", message, make("small", "", help));
  const row = make("button", `problem ${severity}`, make("b", "", where), words);
  row.onclick = () => place && isHere && editor.select(place);
  return row;
}

menu.onchange = () => open(examples.get(menu.value) ?? "", menu.value);
const inspect = byId("inspect", HTMLElement);
inspect.onclick = () => (inspect.ariaPressed = String(inspect.ariaPressed !== "true"));
byId("download", HTMLElement).onclick = () => saveAs(fileName(), asUtf8(editor.text));
byId("share", HTMLElement).onclick = async () => {
  await updateAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    notify("Copied a link that carries this level.");
  } catch {
    prompt("This link carries the level:", location.href);
  }
};
leaveToBrowser(({ key }) => key === "Tab");

// The text is there while the game loads, so that typing and copying the link start from it.
addEventListener("popstate", followAddress);
await followAddress();
await launch("playground", { addExample, takeEdit, showProblems }, openFile);
if (editor.text === "" || [...examples.values()].includes(editor.text)) showOrStart(editor.text);
