// Draws lanes of things that last for several ticks.

import { writeWithin } from "../../shared/canvas.js";
import { colours } from "../../shared/colours.js";
import { countBefore } from "../../shared/numbers.js";
/** @import { Pen } from "../../shared/canvas.js" */
/** @import { ColourName } from "../../shared/colours.js" */
/** @import { Bar } from "../run.js" */
/** @import { Viewport } from "../viewport.js" */

/** @typedef {(pen: Pen, view: Viewport, height: number) => void} Painter Draws only the ticks in view. */

/**
 * Calls `draw(bar, x, width)` for each bar in view, cut to the view.
 * @param {Bar[]} bars
 * @param {Viewport} view
 * @param {(bar: Bar, x: number, width: number) => void} draw
 */
export function eachBar(bars, view, draw) {
  const [first, last] = view.shown;
  for (let index = countBefore(bars, (bar) => bar.end > first); bars[index]?.start <= last; index++) {
    const left = Math.max(-4, view.x(bars[index].start));
    draw(bars[index], left, Math.min(view.width + 4, view.x(bars[index].end)) - left);
  }
}

/**
 * `fill(bar)` is a bar's colour. A bar whose value is text is labelled with it, in the colour named `ink`.
 * @param {Bar[]} bars
 * @param {(bar: Bar) => string} fill
 * @param {ColourName} ink
 * @param {number} inset
 * @returns {Painter}
 */
export function barsPainter(bars, fill, ink = "onHue", inset = 4) {
  return (pen, view, height) =>
    eachBar(bars, view, (bar, x, width) => {
      pen.fillStyle = fill(bar);
      if (width < 6) return pen.fillRect(x, inset, Math.max(0.5, width), height - 2 * inset);
      pen.beginPath();
      pen.roundRect(x, inset, width - 1, height - 2 * inset, 3);
      pen.fill();
      pen.fillStyle = colours[ink];
      if (typeof bar.value === "string") writeWithin(pen, bar.value, Math.max(0, x) + 5, height / 2 + 0.5, width - 8);
    });
}
