// The chosen tick, and the stretch of the run that is in view. Tick n covers the time from n to n + 1.

const FEWEST_TICKS_IN_VIEW = 10;
const MOST_TICKS_AT_FIRST = 161;
const MARGIN = 12;

class View {
  constructor(ticks, changed) {
    Object.assign(this, { ticks, changed, tick: 0, first: 0, length: Math.min(ticks, MOST_TICKS_AT_FIRST), width: 1 });
  }

  /** Pixels for each tick. */
  get scale() {
    return Math.max(1, this.width - 2 * MARGIN) / this.length;
  }

  /** The first and the last tick of which any part shows. */
  get shown() {
    return [this.tickAt(0), this.tickAt(this.width)];
  }

  x(time) {
    return MARGIN + (time - this.first) * this.scale;
  }

  timeAt(x) {
    return this.first + (x - MARGIN) / this.scale;
  }

  tickAt(x) {
    return clamp(Math.floor(this.timeAt(x)), 0, this.ticks - 1);
  }

  /** Chooses a tick, and brings it into view. */
  seek(tick) {
    this.tick = clamp(tick, 0, this.ticks - 1);
    const hidden = this.tick + 1 <= this.first || this.tick >= this.first + this.length;
    this.panTo(hidden ? this.tick - this.length / 4 : this.first);
  }

  /** Like `seek`, but the view moves no further than it must, so that it stays under a dragging pointer. */
  scrub(tick) {
    this.tick = tick;
    this.panTo(clamp(this.first, tick - this.length, tick + 1));
  }

  panTo(first) {
    this.first = clamp(first, 0, this.ticks - this.length);
    this.changed();
  }

  /** The time `fixed` stays where it is on the screen. */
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
