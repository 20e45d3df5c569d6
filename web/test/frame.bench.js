// The browser build's frame with 100,000 bullets: [SEAGLOW_SITE=FOLDER] xvfb-run node --test web/test/frame.bench.js

import { test } from "node:test";
import { newPage, press, visit } from "./harness.js";

const SETTLING_FRAMES = 900;
const TIMED_FRAMES = 30;

test("frames of the stress mode", async (t) => {
  const page = await newPage(t, { viewport: { width: 1280, height: 720 } });
  await visit(page, "index.html");
  // Software rendering would take minutes over the change of count, so sprites are not drawn until that has settled.
  const realDraw = await page.evaluateHandle(() => {
    const draw = WebGL2RenderingContext.prototype.drawElementsInstanced;
    WebGL2RenderingContext.prototype.drawElementsInstanced = () => {};
    return draw;
  });
  // Extras, the last of them, and two steps down from 500,000.
  await press(page, "ArrowUp", "ArrowUp", "Enter", "ArrowUp", "Enter");
  await page.keyboard.type("--");

  /** @param {number} frames */
  const medianMilliseconds = (frames) =>
    page.evaluate(async (frames) => {
      const times = [];
      while (times.length < frames) {
        const start = performance.now();
        await new Promise(requestAnimationFrame);
        times.push(performance.now() - start);
      }
      return times.sort((a, b) => a - b)[frames >> 1];
    }, frames);

  await medianMilliseconds(SETTLING_FRAMES);
  await realDraw.evaluate((draw) => {
    WebGL2RenderingContext.prototype.drawElementsInstanced = draw;
  });
  console.log(`${(await medianMilliseconds(TIMED_FRAMES)).toFixed(1)} ms a frame`);
});
