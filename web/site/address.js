// Which level a place in the browser's history stands for, on either page.

import * as drafts from "./drafts.js";
import { toFragment } from "./link.js";

/** @typedef {import("./level.js").Level} Level */

/**
 * Leads from one page to the other. A draft goes by its name, so that it may have any size and stays one draft.
 * @type {(page: string, level: Level, isDraft: boolean) => Promise<void>}
 */
export async function goTo(page, level, isDraft) {
  const fragment = isDraft ? `#${new URLSearchParams({ draft: level.name })}` : await toFragment({ level });
  location.assign(page + fragment);
}

/** @param {string} key */
export const parameter = (key) => new URLSearchParams(location.hash.slice(1)).get(key);

/** The draft that this place stands for, if it still exists. @param {Level} [open] As for `drafts.load`. */
export const draftHere = (open) => drafts.load(history.state?.draft ?? parameter("draft") ?? "", open);

/**
 * The address carries the level too, if it can. So it can be passed on, and a reload loses nothing even where the
 * browser keeps no drafts.
 * @type {(level: Level, isDraft: boolean, isStillShown: () => boolean) => Promise<void>}
 */
export async function standFor(level, isDraft, isStillShown) {
  const fragment = await toFragment({ level }).catch(() => "#");
  if (isStillShown()) history.replaceState({ draft: isDraft ? level.name : undefined }, "", fragment);
}
