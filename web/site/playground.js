// The playground's page: a level's text beside its preview. `src/web/editor.rs` is the other end.

import { byId, notify, pickFiles, report, saveAs } from "./dom.js";
import * as drafts from "./drafts.js";
import { completed, example, examplePaths, loadExamples } from "./examples.js";
import { launch } from "./launch.js";
import { levelServices, nameOfFile, stemOf } from "./level.js";
import { leaveToBrowser } from "./screen.js";
import { share } from "./share.js";
import { SourcePane } from "./source_pane.js";
import { asLevel, download, findMain, read, unpack } from "./transfer.js";
import { Workspace } from "./workspace.js";

const PICTURE_ENDINGS = ["png", "gif"];

const menu = byId("examples", HTMLSelectElement);
const inspect = byId("inspect", HTMLElement);
const workspace = new Workspace(() => {
  pane.draw();
  fillGroup(
    "draft-list",
    drafts.names().map((name) => [name, name]),
  );
});
const pane = new SourcePane(workspace);
/** The ending of the picture that is to be made, and whether the game has yet to be asked for it. */
let [pictureEnding, isPictureDue] = ["", false];

/** It leaves an open menu alone if nothing has changed. @type {(id: string, options: string[][]) => void} */
function fillGroup(id, options) {
  const group = byId(id, HTMLOptGroupElement);
  const values = [...group.querySelectorAll("option")].map(({ value }) => value);
  if (String(values) !== String(options.map(([, value]) => value))) {
    group.replaceChildren(...options.map(([label, value]) => new Option(label, value)));
  }
  group.hidden = options.length === 0;
}

/**
 * A pack or a new text is another level. Whatever else is opened joins this one.
 * @param {File[]} picked
 */
async function openFiles(picked) {
  const pack = picked.find(({ name }) => /\.zip$/i.test(name));
  const files = await read(picked.filter((file) => file !== pack));
  const main = findMain(files);
  if (!pack && (!main || workspace.placeFor(main))) return workspace.addFiles(files);
  const { level, isWhole } = pack ? await unpack(pack) : { level: asLevel(files, main ?? ""), isWhole: true };
  if (!(await workspace.open(level, false))) return;
  workspace.addFiles(pack ? files : new Map());
  if (!isWhole)
    notify(`This is the first stage of ${pack?.name}. A download will not have the rest of that game.`);
}

menu.onchange = async () => {
  const [{ value }, isDraft] = [menu, menu.selectedOptions[0].parentElement?.id === "draft-list"];
  menu.value = "";
  const level = isDraft ? await drafts.load(value, workspace.level) : example(value);
  if (level) await workspace.open(level, isDraft);
};
pickFiles(byId("open", HTMLElement), (files) => openFiles(files).catch(report));
inspect.onclick = () => (inspect.ariaPressed = String(inspect.ariaPressed !== "true"));
byId("download", HTMLElement).onclick = () => completed(workspace.level).then(download).catch(report);
byId("share", HTMLElement).onclick = () =>
  completed(workspace.level)
    .then((level) => share({ level }))
    .catch(report);
byId("play", HTMLElement).onclick = () => workspace.play().catch(report);
for (const ending of PICTURE_ENDINGS) {
  byId(ending, HTMLElement).onclick = () => {
    notify(ending === "gif" ? "Making a GIF of the next five seconds…" : "Making a picture of this tick…");
    workspace.settle();
    // The page stands still while the game works, so the notice is given time to be painted.
    setTimeout(() => ([pictureEnding, isPictureDue] = [ending, true]), 100);
  };
}
leaveToBrowser(({ key }) => key === "Tab");

/** @type {import("./launch.js").Services} */
const services = {
  ...workspace.services,
  ...levelServices(() => workspace.whole),
  showProblems: (problems) => pane.showProblems(problems),
  isInspecting: () => inspect.ariaPressed === "true" && inspect.checkVisibility(),
  takeExport() {
    const taken = isPictureDue ? pictureEnding : undefined;
    isPictureDue = false;
    return taken;
  },
  saveExport(_, bytes) {
    const name = `${stemOf(workspace.level)}.${pictureEnding}`;
    saveAs(name, bytes);
    notify(`Made ${name}.`);
  },
};

// The text is there while the game loads, so that typing and copying the link start from it.
const shown = workspace.followAddress();
const launched = launch(
  "playground",
  () => Promise.all([shown, loadExamples()]).then(() => services),
  (files) => openFiles(files).catch(report),
);
// The examples need no WebGL.
loadExamples().then(() => {
  fillGroup(
    "example-list",
    examplePaths().map((path) => [nameOfFile(path) + (path.endsWith(".xml") ? " (BulletML)" : ""), path]),
  );
  pane.draw();
}, report);
await launched;
for (const ending of PICTURE_ENDINGS) byId(ending, HTMLButtonElement).disabled = false;
