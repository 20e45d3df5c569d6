// The card that a link with a level opens on the game's page. It comes back whenever the title screen does.

import { byId, copyLink, report } from "./dom.js";
import { steerByPad } from "./gamepads.js";
import { levelServices, mainFile } from "./level.js";
import { fromFragment, toFragment } from "./link.js";
import { canvas } from "./screen.js";

/** @typedef {import("./level.js").Bytes} Bytes */

const card = byId("shared", HTMLDialogElement);
/** @type {import("./link.js").Link | undefined} */
let link;
/** Whether Play has been chosen, and the game has yet to learn of it. */
let isPlayDue = false;
/** Whether the player has chosen the game itself. */
let isDismissed = false;
/** @type {() => Map<string, Bytes>} */
let replays = () => new Map();
/** The paths of those that were there before the level was last started. @type {Set<string> | undefined} */
let earlierReplays;

const current = () => /** @type {import("./link.js").Link} */ (link).level;

/** The path of the latest run of this level is kept in the history, where it outlasts a reload. */
function myRun() {
  const run = [...replays().keys()].find((path) => earlierReplays?.has(path) === false);
  if (run) history.replaceState({ run }, "");
  return replays().get(history.state?.run);
}

/** @type {import("./launch.js").Services} */
export const sharedLevelServices = {
  ...levelServices(current),
  takeLinkedLevel() {
    if (!isPlayDue) return undefined;
    isPlayDue = false;
    return [mainFile(current()), byId("difficulty", HTMLSelectElement).value];
  },
};

export function showCard() {
  if (!link || isDismissed || card.open) return;
  byId("shared-heading", HTMLElement).textContent = link.level.name;
  byId("watch", HTMLElement).hidden = !link.replay;
  byId("share-run", HTMLElement).hidden = !myRun();
  card.showModal();
  steerByPad(card);
}

/**
 * Call it once the game runs.
 * @param {typeof replays} listReplays It gives the newest first.
 * @param {(file: File) => void} open
 */
export async function followLinks(listReplays, open) {
  replays = listReplays;
  /** @type {(page: string, replay?: Bytes) => Promise<string>} */
  const address = async (page, replay) =>
    new URL(page + (await toFragment({ level: current(), replay })), location.href).href;
  const actions = {
    play() {
      earlierReplays = new Set(replays().keys());
      isPlayDue = true;
      card.close();
    },
    watch() {
      open(new File([link?.replay ?? ""], "shared.replay"));
      card.close();
    },
    share: async () => copyLink(await address("index.html"), "this level"),
    "share-run": async () => copyLink(await address("index.html", myRun()), "this level and your run"),
    edit: async () => location.assign(await address("playground.html")),
  };
  for (const [id, action] of Object.entries(actions))
    byId(id, HTMLElement).onclick = () => Promise.resolve(action()).catch(report);
  card.oncancel = () => (isDismissed = true);
  byId("dismiss", HTMLElement).onclick = () => {
    isDismissed = true;
    card.close();
  };
  card.onclose = () => canvas.focus();
  const follow = async () => {
    card.close();
    [link, isDismissed, earlierReplays] = [
      (await fromFragment(location.hash).catch(report)) ?? undefined,
      false,
      undefined,
    ];
    if (document.body.classList.contains("at-title")) showCard();
  };
  addEventListener("hashchange", follow);
  await follow();
}
