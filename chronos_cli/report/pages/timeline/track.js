// One value of the frame, unpacked from the runs of ticks in which Python keeps it.

import { countBefore, rounded } from "../shared/numbers.js";

/** @typedef {string | number | boolean | null} Value */
/** @typedef {{path: string[], gaps: number[], values: Value[], steps: number[], max?: number}} TrackData */

/** One value of the frame over time. It is null on a tick whose frame lacks it. */
export class Track {
  /**
   * @param {TrackData} data
   * @param {number} ticks
   */
  constructor({ path, gaps, values, steps, max }, ticks) {
    let start = 0;
    this.path = path;
    this.values = values;
    this.steps = steps;
    this.max = max;
    this.ticks = ticks;
    this.starts = gaps.map((gap) => (start += gap));
  }

  /** @param {number} tick */
  at(tick) {
    const run = countBefore(this.starts, (start) => start > tick) - 1;
    if (run < 0) return null;
    const [value, step] = [this.values[run], this.steps[run]];
    return step ? rounded(Number(value) + step * (tick - this.starts[run])) : value;
  }

  get varies() {
    return this.values.length > 1 || this.steps.length > 0 || this.starts[0] > 0;
  }

  /** The value on each tick, and NaN where it is not a number. */
  get numbers() {
    if (!this.everyTick) {
      this.everyTick = new Float64Array(this.ticks).fill(NaN);
      for (const { start, end, value, step } of this.runs()) {
        if (typeof value === "string") continue;
        for (let tick = start; tick < end; tick++) this.everyTick[tick] = Number(value) + step * (tick - start);
      }
    }
    return this.everyTick;
  }

  /** The stretches that have a value other than false. `end` is the tick after the last. */
  runs() {
    return this.starts
      .map((start, run) => {
        return { start, end: this.starts[run + 1] ?? this.ticks, value: this.values[run], step: this.steps[run] ?? 0 };
      })
      .filter(({ value }) => value !== null && value !== false);
  }
}
