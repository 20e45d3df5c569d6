// Draws text for the game with the browser's fonts. `src/platform/fonts/browser.rs` is the other end.

const canvas = document.createElement("canvas");
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
// The languages that share the Han letters draw some of them differently, and this genre's is Japanese.
canvas.lang = navigator.language.startsWith("zh") ? navigator.language : "ja";

/** @param {Uint8Array<ArrayBuffer>} size In pixels, as two bytes. */
function chooseFont(size) {
  pen.font = `${new DataView(size.buffer).getUint16(0, true)}px Seaglow, sans-serif`;
}

/** @type {Record<string, import("./engine.js").Service>} */
export const fontServices = {
  textWidth(text, size) {
    chooseFont(size);
    return pen.measureText(text).width;
  },

  /** Replies with the picture's left, top and width as 32-bit numbers, and then its pixels. */
  rasterizeText(text, size) {
    chooseFont(size);
    const ink = pen.measureText(text);
    const [left, top] = [-Math.ceil(ink.actualBoundingBoxLeft), -Math.ceil(ink.actualBoundingBoxAscent)];
    canvas.width = Math.max(1, Math.ceil(ink.actualBoundingBoxRight) - left);
    canvas.height = Math.max(1, Math.ceil(ink.actualBoundingBoxDescent) - top);
    // A change of size has reset the pen.
    chooseFont(size);
    pen.fillStyle = "white";
    pen.fillText(text, -left, -top);
    const header = new Uint8Array(Int32Array.of(left, top, canvas.width).buffer);
    const pixels = pen.getImageData(0, 0, canvas.width, canvas.height).data;
    const reply = new Uint8Array(header.length + pixels.length);
    reply.set(header);
    reply.set(pixels, header.length);
    return reply;
  },
};
