// What is on the canvas, by its pixels.

import { PNG } from "pngjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {(red: number, green: number, blue: number) => boolean} Colour */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Area In shares of the canvas. */

/** The ship and its shots are the only warm things in a calm field. @type {Colour} */
export const WARM = (red, _, blue) => red > 130 && red - 30 > blue;
/** @type {Colour} */
export const RED = (red, green, blue) => red > 170 && green < 110 && blue < 110;
/** @type {Colour} */
export const GREEN = (red, green, blue) => green > 170 && red < 110 && blue < 140;
/** @type {Colour} */
export const BRIGHT = (red, green, blue) => Math.max(red, green, blue) > 110;

/** In a canvas of 16:9: the row in which the ship starts, and the field above it. @type {Area[]} */
export const [SHIP_ROW, ABOVE_SHIP] = [
  [0.3, 0.83, 0.7, 0.89],
  [0.3, 0.45, 0.7, 0.75],
];

/** Nothing happens in it for ten minutes. */
export const CALM = "name = ''\nemitter.late = {}\nspawn = [{ emitter = 'late', at = '600s' }]";

/**
 * How many pixels of the canvas have a colour, and their middle in pixels right of the canvas's.
 * @type {(page: Page, colour: Colour, area?: Area) => Promise<{count: number, x: number}>}
 */
export async function find(page, colour, area) {
  const clip = (await page.locator("canvas").boundingBox()) ?? undefined;
  return findIn(await page.screenshot({ clip }), colour, area);
}

/** The same, in a PNG file. @type {(png: Uint8Array, colour: Colour, area?: Area) => {count: number, x: number}} */
export function findIn(png, colour, [left, top, right, bottom] = [0, 0, 1, 1]) {
  const { width, height, data } = PNG.sync.read(Buffer.from(png));
  let [count, sum] = [0, 0];
  for (let y = Math.round(top * height); y < bottom * height; y++) {
    for (let x = Math.round(left * width); x < right * width; x++) {
      const at = 4 * (y * width + x);
      if (colour(data[at], data[at + 1], data[at + 2])) [count, sum] = [count + 1, sum + x];
    }
  }
  return { count, x: sum / count - width / 2 };
}
