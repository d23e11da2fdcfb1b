// Draws the time ruler, and its grid lines behind the lanes.

import { onPixel } from "../../shared/canvas.js";
import { colours } from "../../shared/colours.js";
import { rounded } from "../../shared/numbers.js";
import { say, TICK_MS, TICKS_PER_SECOND } from "../../shared/page_data.js";
/** @import { Pen } from "../../shared/canvas.js" */
/** @import { Viewport } from "../viewport.js" */

const STEPS_IN_SECONDS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800];
const RULER_STEPS = [1, 2, 5, 10, ...STEPS_IN_SECONDS.map((seconds) => seconds * TICKS_PER_SECOND)];

/** @param {Viewport} view */
function rulerTicks(view) {
  const step = RULER_STEPS.find((ticks) => ticks * view.scale >= 64) ?? Math.max(...RULER_STEPS);
  const [first, last] = view.shown;
  const ticks = [];
  for (let tick = Math.ceil(first / step) * step; tick <= last; tick += step) ticks.push(tick);
  return ticks;
}

/** @param {number} tick */
function clockText(tick) {
  const seconds = rounded((tick * TICK_MS) / 1000);
  if (seconds < 60) return say("seconds", { seconds });
  return `${Math.floor(seconds / 60)}:${seconds % 60 < 10 ? "0" : ""}${rounded(seconds % 60)}`;
}

/**
 * @param {Pen} pen
 * @param {Viewport} view
 * @param {number} height
 */
export function paintRuler(pen, view, height) {
  const [first, last] = view.shown;
  pen.fillStyle = colours.line;
  for (let tick = first; view.scale >= 5 && tick <= last; tick++) pen.fillRect(view.x(tick), height - 4, 1, 4);
  pen.fillStyle = colours.faint;
  for (const tick of rulerTicks(view)) {
    pen.fillRect(onPixel(view.x(tick)), height - 7, 1, 7);
    const [text, x] = [clockText(tick), view.x(tick) + 4];
    if (x + pen.measureText(text).width < view.width) pen.fillText(text, x, height / 2);
  }
}

/**
 * @param {Pen} pen
 * @param {Viewport} view
 * @param {number} height
 */
export function paintGrid(pen, view, height) {
  pen.fillStyle = colours.grid;
  for (const tick of rulerTicks(view)) pen.fillRect(onPixel(view.x(tick)), 0, 1, height);
}
