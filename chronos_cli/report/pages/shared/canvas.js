// Sharp lines and fitted text on a canvas.

import { colours } from "./colours.js";
import { countBefore } from "./numbers.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * A cleared context that counts in CSS pixels, and is sharp on any screen.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function penFor(canvas, width, height) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = colours.font;
  pen.textBaseline = "middle";
  return pen;
}

/**
 * The nearest edge of a real pixel, so that columns meet without a seam on a screen scaled to 125% or 150%.
 * @param {number} x
 */
export const onPixel = (x) => Math.round(x * devicePixelRatio) / devicePixelRatio;

const RULER = /** @type {Pen} */ (document.createElement("canvas").getContext("2d"));

/** @param {string} text */
export function textWidth(text) {
  RULER.font = colours.font;
  return RULER.measureText(text).width;
}

/**
 * Writes as much of the text as fits, or nothing where that would say nothing.
 * @param {Pen} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} room
 */
export function writeWithin(pen, text, x, y, room) {
  if (room < 16) return;
  const letters = [...text];
  /** @param {number} count */
  const cut = (count) => (count < letters.length ? `${letters.slice(0, count).join("")}…` : text);
  const counts = letters.map((_, index) => index + 1);
  const fitting = pen.measureText(text).width <= room ? letters.length
    : countBefore(counts, (count) => pen.measureText(cut(count)).width > room);
  if (fitting >= Math.min(3, letters.length)) pen.fillText(cut(fitting), x, y);
}
