// The card that an address with a level opens on the game's page. The card comes back whenever the title screen does.

import { draftHere, goTo, parameter, standFor } from "./address.js";
import { byId, notify, report } from "./dom.js";
import * as drafts from "./drafts.js";
import { said } from "./dress.js";
import { completed } from "./examples.js";
import { steerByPad } from "./gamepads.js";
import { levelServices, mainFile } from "./level.js";
import { fromFragment } from "./link.js";
import { canvas } from "./screen.js";
import { share } from "./share.js";

/** @typedef {import("./level.js").Bytes} Bytes */
/** @typedef {import("./level.js").Level} Level */
/** @typedef {import("./link.js").Link & {isDraft?: boolean}} Offer */

const card = byId("shared", HTMLDialogElement);
/** @type {Offer | undefined} */
let offer;
/** Whether Play has been chosen, and the game has yet to learn of it. */
let isPlayDue = false;
/** Whether the player has chosen the game itself. */
let isDismissed = false;
/** Gives a level's own name, and the player's latest run of it. @type {(level: Level) => Promise<{name: string, run?: Bytes}>} */
let describe = async ({ name }) => ({ name });
/** The player's latest run of the level. @type {Bytes | undefined} */
let myRun;

const current = () => /** @type {Offer} */ (offer).level;

/** @type {import("./launch.js").Services} */
export const sharedLevelServices = {
  ...levelServices(current),
  takeLinkedLevel() {
    if (!isPlayDue) return undefined;
    isPlayDue = false;
    return [mainFile(current()), current().name, byId("difficulty", HTMLSelectElement).value];
  },
};

export async function showCard() {
  const shown = offer;
  if (!shown || isDismissed || card.open) return;
  const facts = await describe(shown.level).catch(report);
  if (shown !== offer || card.open || !document.body.classList.contains("at-title")) return;
  myRun = facts?.run;
  byId("shared-heading", HTMLElement).textContent = facts?.name ?? shown.level.name;
  byId("shared-origin", HTMLElement).textContent = said(shown.isDraft ? "page-draft" : "page-link");
  byId("watch", HTMLElement).hidden = !shown.replay;
  byId("share-run", HTMLElement).hidden = !myRun;
  card.showModal();
  steerByPad(card);
}

/** @returns {Promise<Offer | undefined>} */
async function offerHere() {
  const draft = await draftHere();
  if (!draft) {
    const name = parameter("draft");
    if (name) notify(said("page-no-draft", { name }));
    return fromFragment(location.hash);
  }
  const [level, address] = [await completed(draft), location.href];
  await standFor(level, true, () => location.href === address);
  return { level, isDraft: true };
}

/**
 * Call it once the game runs.
 * @param {typeof describe} askGame
 * @param {(file: File) => void} open
 */
export async function followLinks(askGame, open) {
  describe = askGame;
  const actions = {
    play() {
      isPlayDue = true;
      card.close();
    },
    watch() {
      open(new File([offer?.replay ?? ""], "shared.replay"));
      card.close();
    },
    share: () => share({ level: current() }),
    "share-run": () => share({ level: current(), replay: myRun }),
    // Another tab may have deleted the draft meanwhile.
    edit: () =>
      goTo("playground.html", current(), Boolean(offer?.isDraft) && drafts.names().includes(current().name)),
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
    [offer, isDismissed] = [(await offerHere().catch(report)) ?? undefined, false];
    await showCard();
  };
  addEventListener("hashchange", follow);
  await follow();
}
