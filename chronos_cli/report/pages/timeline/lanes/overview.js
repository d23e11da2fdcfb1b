// The strip above the lanes: the whole run, with the playhead and the part that is in view.

import { penFor } from "../../shared/canvas.js";
import { colours } from "../../shared/colours.js";
import { byId, find } from "../../shared/dom.js";
import { clamp } from "../../shared/numbers.js";
import { hueByValue } from "./lanes.js";
import { nearest } from "./mark_layout.js";
/** @import { Run } from "../run.js" */
/** @import { Viewport } from "../viewport.js" */

export class Overview {
  canvas = find("#overview canvas", HTMLCanvasElement);

  /** @param {Run} run */
  paint(run) {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const pen = penFor(this.canvas, width, height);
    const scale = width / run.ticks;
    const fill = hueByValue(run.states);
    for (const bar of run.states) {
      pen.fillStyle = fill(bar);
      pen.fillRect(bar.start * scale, 11, (bar.end - bar.start) * scale, height - 16);
    }
    pen.fillStyle = colours.warn;
    for (const { tick } of run.refusals) pen.fillRect(tick * scale - 2, 3, 5, 7);
    pen.fillStyle = colours.bad;
    for (const { tick } of run.failures) pen.fillRect(tick * scale - 2, 0, 6, height);
  }

  /** @param {Viewport} view */
  follow(view) {
    /** @param {number} ticks */
    const percent = (ticks) => `${(100 * ticks) / view.ticks}%`;
    Object.assign(byId("in-view").style, { left: percent(view.first), width: percent(view.length) });
    byId("overview-playhead").style.left = percent(view.tick);
  }

  /**
   * The tick under the pointer, and the failure or refusal near it.
   * @param {MouseEvent} event
   * @param {Run} run
   */
  under(event, run) {
    const { left, width } = this.canvas.getBoundingClientRect();
    const [x, scale] = [event.clientX - left, width / run.ticks];
    const mark = nearest([...run.failures, ...run.refusals], ({ tick }) => tick * scale - x);
    return { tick: clamp(Math.floor(x / scale), 0, run.ticks - 1), mark };
  }
}
