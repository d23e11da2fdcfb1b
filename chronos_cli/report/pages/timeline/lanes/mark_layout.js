// Where marks and their labels go in a lane, for drawing them and for pointing at them.

import { textWidth } from "../../shared/canvas.js";
import { marksBetween } from "../run.js";
/** @import { Mark } from "../run.js" */
/** @import { Viewport } from "../viewport.js" */

/**
 * `left` and `right` hold the symbol at `x`, and its label if there was room for all of it.
 * @typedef {{mark: Mark, x: number, y: number, left: number, right: number, labelled: boolean}} Placing
 */

export const LABEL_GAP = 10;
const ROW = 17;
const MOST_ROWS = 5;
const REACH = 8;

/**
 * Whether there are too many in view for symbols.
 * @param {Mark[]} marks
 * @param {Viewport} view
 */
export const isCrowd = (marks, view) => marksBetween(marks, ...view.shown).length > view.width / 5;

/**
 * Each mark takes the first free row. Where none is free, a label gives way: it is whole or it is left out.
 * @param {Mark[]} marks
 * @param {(mark: Mark) => number} xOf
 * @param {number} width A label that would pass it goes before its mark.
 * @param {number} mostRows
 */
function inRows(marks, xOf, width, mostRows) {
  /** @type {Placing[][]} */
  const rows = [];
  /** @param {Placing[]} row */
  const lastOf = (row) => row[row.length - 1];
  for (const mark of marks) {
    const [x, length] = [xOf(mark), mark.label ? LABEL_GAP + textWidth(mark.label) : REACH];
    const bare = { left: x - REACH, right: x + REACH, labelled: false };
    const room = x + length <= width ? { right: x + length } : { left: x - length };
    const placing = { mark, x, y: 0, ...bare, ...room, labelled: true };
    let row = rows.find((each) => lastOf(each).right - (mark.label ? 0 : REACH) <= placing.left);
    if (!row && rows.length < mostRows) rows.push((row = []));
    if (!row) {
      row = rows.reduce((a, b) => (lastOf(b).x < lastOf(a).x ? b : a));
      const last = lastOf(row);
      if (placing.left < bare.left) Object.assign(placing, bare);
      if (last.right > Math.max(placing.left, last.x + REACH)) {
        Object.assign(last, { right: last.x + REACH, labelled: false });
      }
    }
    row.push(placing);
  }
  return rows;
}

/**
 * The height that gives every label of the run its room, at the view's scale.
 * @param {Mark[]} marks
 * @param {Viewport} view
 */
export function heightFor(marks, view) {
  const width = view.width + (view.ticks - view.length) * view.scale;
  return inRows(marks, (mark) => view.x(mark.tick + view.first), width, MOST_ROWS).length * ROW + 8;
}

/**
 * Those in view.
 * @param {Mark[]} marks
 * @param {Viewport} view
 * @param {number} height
 * @returns {Placing[]}
 */
export function placeMarks(marks, view, height) {
  const count = Math.floor(height / ROW);
  return inRows(marksBetween(marks, ...view.shown), (mark) => view.x(mark.tick), view.width, count)
    .flatMap((row, number) => row.map((each) => ({ ...each, y: height / 2 + (number - (count - 1) / 2) * ROW })));
}

/**
 * The mark whose symbol or label is at this point, or else the nearest that is within reach.
 * @param {Mark[]} marks
 * @param {Viewport} view
 * @param {number} height
 * @param {number} x
 * @param {number} y
 */
export function markAt(marks, view, height, x, y) {
  const under = (isCrowd(marks, view) ? [] : placeMarks(marks, view, height))
    .filter((each) => each.left <= x && x <= each.right && Math.abs(each.y - y) <= ROW / 2);
  return nearest(under.map(({ mark }) => mark), (mark) => view.x(mark.tick) - x, Infinity)
    ?? nearest(marksBetween(marks, ...view.shown), (mark) => view.x(mark.tick) - x);
}

/**
 * @param {Mark[]} marks
 * @param {(mark: Mark) => number} offset From the pointer, in pixels.
 * @param {number} reach
 * @returns {Mark | undefined}
 */
export function nearest(marks, offset, reach = REACH) {
  /** @param {Mark} mark */
  const distance = (mark) => Math.abs(offset(mark));
  return marks.filter((mark) => distance(mark) <= reach).sort((a, b) => distance(a) - distance(b))[0];
}
