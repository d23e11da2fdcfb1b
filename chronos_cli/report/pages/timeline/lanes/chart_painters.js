// Draws lanes of numbers over time.

import { onPixel, writeWithin } from "../../shared/canvas.js";
import { colours } from "../../shared/colours.js";
import { eachBar } from "./bar_painter.js";
/** @import { Pen } from "../../shared/canvas.js" */
/** @import { Painter } from "./bar_painter.js" */
/** @import { Bar } from "../run.js" */
/** @import { Track } from "../track.js" */
/** @import { Viewport } from "../viewport.js" */

/** @typedef {{left: number, right: number, top: number, bottom: number}} Slice */
/** @typedef {{text: string, slices: Slice[]}} AreaLabel */

/**
 * The ticks in view as `[first, end]` columns, none narrower than a pixel.
 * @param {Viewport} view
 */
function columnsOf(view) {
  const [first, last] = view.shown;
  const size = Math.ceil(1 / view.scale);
  const columns = [];
  for (let tick = first - (first % size); tick <= last; tick += size) {
    columns.push([tick, Math.min(view.ticks, tick + size)]);
  }
  return columns;
}

/**
 * @param {Float64Array} numbers
 * @param {number} first
 * @param {number} end
 */
function extremes(numbers, first, end) {
  let [low, high] = [Infinity, -Infinity];
  for (let tick = first; tick < end; tick++) {
    if (numbers[tick] < low) low = numbers[tick];
    if (numbers[tick] > high) high = numbers[tick];
  }
  return [low, high];
}

/**
 * @param {Pen} pen
 * @param {number} width
 * @param {number} y
 */
export function paintMaximum(pen, width, y) {
  pen.strokeStyle = `${colours.faint}80`;
  pen.setLineDash([3, 3]);
  pen.stroke(new Path2D(`M0 ${Math.round(y) - 0.5}H${width}`));
  pen.setLineDash([]);
}

/**
 * A number over time, up to its maximum if it has one. A column of several ticks shows their whole range, so no spike is lost.
 * @param {Track} track
 * @param {number} hue
 * @returns {Painter}
 */
export function numberPainter(track, hue) {
  /** @type {number[] | undefined} */
  let range;
  return (pen, view, height) => {
    range ??= extremes(track.numbers, 0, track.ticks);
    const [floor, ceiling] = [Math.min(0, range[0]), Math.max(0, range[1], track.max ?? 0)];
    /** @param {number} value */
    const y = (value) => height - 3 - ((value - floor) / (ceiling - floor || 1)) * (height - 8);
    if (track.max) paintMaximum(pen, view.width, y(track.max));
    let before = null;
    for (const [first, end] of columnsOf(view)) {
      const [low, high] = extremes(track.numbers, first, end);
      const left = onPixel(view.x(first));
      const width = onPixel(view.x(end)) - left;
      if (low <= high) {
        pen.fillStyle = `${colours.hue(hue)}48`;
        pen.fillRect(left, y(high), width, y(0) - y(high));
        pen.fillStyle = colours.hue(hue);
        pen.fillRect(left, y(high) - 1, width, y(low) - y(high) + 2);
        if (before !== null) pen.fillRect(left - 1, y(before), 2, y(high) - y(before));
      }
      before = low <= high ? high : null;
    }
  };
}

/**
 * Blend weights, stacked. Each clip is named where its area is thick enough for long enough.
 * @param {Track[]} clips
 * @param {Map<string, number>} hues
 * @param {Bar[]} suppressed
 * @returns {Painter}
 */
export function weightsPainter(clips, hues, suppressed) {
  return (pen, view, height) => {
    const columns = columnsOf(view);
    const edges = [...columns.map(([first]) => view.x(first)), view.x(columns[columns.length - 1][1])];
    const floors = columns.map(() => height - 3);
    /** @type {AreaLabel[]} */
    const labels = [];
    const borders = new Path2D();
    for (const { path, numbers } of clips) {
      const thickness = columns.map(([first, end]) => {
        let sum = 0;
        for (let tick = first; tick < end; tick++) sum += numbers[tick] || 0;
        return (sum / (end - first)) * (height - 4);
      });
      pen.fillStyle = colours.hue(hues.get(path[3]) ?? 0);
      const ceiling = new Path2D();
      /** @type {AreaLabel | null} */
      let label = null;
      thickness.forEach((thick, column) => {
        const [left, floor] = [onPixel(edges[column]), floors[column]];
        if (thick) pen.fillRect(left, floor - thick, onPixel(edges[column + 1]) - left, thick);
        floors[column] -= thick;
        if (thick || thickness[column - 1]) ceiling.lineTo(left, floors[column]);
        else ceiling.moveTo(edges[column + 1], floor);
        if (thick) ceiling.lineTo(onPixel(edges[column + 1]), floors[column]);
        if (thick < 13) return (label = null);
        if (!label) labels.push((label = { text: path[3], slices: [] }));
        label.slices.push({ left, right: edges[column + 1], top: floor - thick, bottom: floor });
      });
      borders.addPath(ceiling);
    }
    pen.strokeStyle = colours.paper;
    if (view.scale > 2) pen.stroke(borders);
    for (const { text, slices } of labels) labelArea(pen, text, slices);
    eachBar(suppressed, view, (_, x, width) => paintHatching(pen, x, width, height));
  };
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {Slice[]} slices
 */
function labelArea(pen, text, slices) {
  const [left, right] = [slices[0].left + 2, slices[slices.length - 1].right - 2];
  if (right - left < 16) return;
  const width = Math.min(right - left, pen.measureText(text).width);
  const x = (left + right - width) / 2;
  const under = slices.filter((slice) => slice.right > x && slice.left < x + width);
  const [top, bottom] = [Math.max(...under.map(({ top }) => top)), Math.min(...under.map(({ bottom }) => bottom))];
  pen.fillStyle = colours.onHue;
  writeWithin(pen, text, x, (top + bottom) / 2 + 0.5, right - left);
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} width
 * @param {number} height
 */
export function paintHatching(pen, x, width, height) {
  pen.fillStyle = `${colours.paper}a0`;
  pen.fillRect(x, 0, width, height);
  if (width < 6) return;
  pen.save();
  pen.beginPath();
  pen.rect(x, 1, width, height - 4);
  pen.clip();
  pen.beginPath();
  for (let foot = x - height; foot < x + width; foot += 8) {
    pen.moveTo(foot, height);
    pen.lineTo(foot + height, 0);
  }
  pen.strokeStyle = `${colours.faint}50`;
  pen.stroke();
  pen.restore();
}
