// How a recorded run in the arena is shown: the bodies' colours and trails, the selectors, and what is in sight.

import { colours } from "./colours.js";
import { countBefore } from "./numbers.js";
import { drawOverhead } from "./overhead.js";
import { boundsOf, plus } from "./vectors.js";
/** @import { Overhead } from "./overhead.js" */
/** @import { Area } from "./scene.js" */
/** @import { Vector } from "./vectors.js" */

/** @typedef {{tick: number, by: number, origin: Vector, outline: number}} Selected One run of a selector. */

// A selector runs for one tick, which is too short to see while playing.
export const FADE_TICKS = 6;

const TRAIL_TICKS = 30;
const NARROWEST_VIEW = 4;
// The player is blue and the first target orange.
const BODY_HUES = [0, 6, 2, 4, 1, 3, 7, 5];

/** @param {number} number */
export const colourOf = (number) => colours.hue(BODY_HUES[number % BODY_HUES.length]);

/**
 * @param {(tick: number) => Vector} positionAt
 * @param {number} tick
 */
export function trailUpTo(positionAt, tick) {
  const first = Math.max(0, tick - TRAIL_TICKS);
  return Array.from({ length: tick - first + 1 }, (_, since) => positionAt(first + since));
}

/**
 * @param {Selected[]} selections In the order of their ticks.
 * @param {Area["loops"][]} outlines
 * @param {number} tick
 * @returns {Area[]}
 */
export function fadingAreas(selections, outlines, tick) {
  const [first, end] = [tick - FADE_TICKS, tick + 1].map((from) => countBefore(selections, (each) => each.tick >= from));
  return selections.slice(first, end).map(({ tick: ran, by, origin, outline }) => {
    const opacity = ran === tick ? 1 : 0.4 * (1 - (tick - ran - 1) / FADE_TICKS);
    return { origin, loops: outlines[outline], colour: colourOf(by), opacity };
  });
}

export class ViewFromAbove {
  /**
   * @param {Vector[][]} sights The view stands still on the first of these that fits. If none does, it follows the bodies.
   * @param {number} widest In blocks: what still fits.
   * @param {Vector} margins
   */
  constructor(sights, widest, margins) {
    this.still = sights.map(boundsOf).find(({ size }) => Math.max(size[0], size[2]) <= widest);
    this.least = this.still ? NARROWEST_VIEW : widest / 2;
    this.margins = margins;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Omit<Overhead, "middle" | "size">} shown
   */
  draw(canvas, shown) {
    const { middle, size } = this.still ?? boundsOf(shown.bodies.map((body) => body.position));
    const room = plus(size.map((blocks) => Math.max(blocks, this.least)), this.margins);
    return drawOverhead(canvas, { ...shown, middle, size: room });
  }
}
