// The chosen tick, and the stretch of the run that is in view. Tick n covers the time from n to n + 1.

import { clamp } from "../shared/numbers.js";

const FEWEST_TICKS_IN_VIEW = 10;
const MOST_TICKS_AT_FIRST = 161;
const MARGIN = 12;

export class Viewport {
  /**
   * @param {number} ticks
   * @param {() => void} changed
   */
  constructor(ticks, changed) {
    this.ticks = ticks;
    this.changed = changed;
    this.tick = 0;
    this.first = 0;
    this.length = Math.min(ticks, MOST_TICKS_AT_FIRST);
    this.width = 1;
  }

  /** Pixels for each tick. */
  get scale() {
    return Math.max(1, this.width - 2 * MARGIN) / this.length;
  }

  /**
   * The first and the last tick of which any part shows.
   * @returns {[number, number]}
   */
  get shown() {
    return [this.tickAt(0), this.tickAt(this.width)];
  }

  /** @param {number} time */
  x(time) {
    return MARGIN + (time - this.first) * this.scale;
  }

  /** @param {number} x */
  timeAt(x) {
    return this.first + (x - MARGIN) / this.scale;
  }

  /** @param {number} x */
  tickAt(x) {
    return clamp(Math.floor(this.timeAt(x)), 0, this.ticks - 1);
  }

  /**
   * Chooses a tick, and brings it into view.
   * @param {number} tick
   */
  seek(tick) {
    this.tick = clamp(tick, 0, this.ticks - 1);
    const hidden = this.tick + 1 <= this.first || this.tick >= this.first + this.length;
    this.panTo(hidden ? this.tick - this.length / 4 : this.first);
  }

  /**
   * Like `seek`, but the view moves no further than it must, so that it stays under a dragging pointer.
   * @param {number} tick
   */
  scrub(tick) {
    this.tick = tick;
    this.panTo(clamp(this.first, tick - this.length, tick + 1));
  }

  /**
   * Chooses a tick, and puts it in the middle of the view.
   * @param {number} tick
   */
  centre(tick) {
    this.tick = tick;
    this.panTo(tick - this.length / 2);
  }

  /** @param {number} first */
  panTo(first) {
    this.first = clamp(first, 0, this.ticks - this.length);
    this.changed();
  }

  /**
   * The time `fixed` stays where it is on the screen.
   * @param {number} factor
   * @param {number} fixed
   */
  zoom(factor, fixed = clamp(this.tick, this.first, this.first + this.length)) {
    const share = (fixed - this.first) / this.length;
    this.length = Math.min(this.ticks, Math.max(FEWEST_TICKS_IN_VIEW, this.length / factor));
    this.panTo(fixed - share * this.length);
  }

  fit() {
    this.length = this.ticks;
    this.panTo(0);
  }
}
