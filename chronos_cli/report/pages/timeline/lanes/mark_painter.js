// Draws lanes of things that happen on one tick.

import { colours } from "../../shared/colours.js";
import { WORDS } from "../../shared/page_data.js";
import { isCrowd, LABEL_GAP, placeMarks } from "./mark_layout.js";
import { marksBetween } from "../run.js";
/** @import { Pen } from "../../shared/canvas.js" */
/** @import { ColourName } from "../../shared/colours.js" */
/** @import { Painter } from "./bar_painter.js" */
/** @import { Mark } from "../run.js" */
/** @import { Viewport } from "../viewport.js" */

/**
 * @typedef {object} MarkSymbol
 * @property {string} meaning For the legend.
 * @property {ColourName} colour
 * @property {Path2D} [fill]
 * @property {Path2D} [line] Drawn in the symbol's colour.
 * @property {Path2D} [cut] A line cut out of the filled shape.
 * @property {boolean} [loud] Whether it must stand out.
 */

const TURN = 2 * Math.PI;

/** @param {string} points */
const outline = (points) => new Path2D(`M${points}Z`);

/**
 * @param {number} radius
 * @param {number} from
 * @param {number} to
 */
const circle = (radius, from = 0, to = TURN) => {
  const path = new Path2D();
  path.arc(0, 0, radius, from, to);
  return path;
};

const CROSS = new Path2D("M-3-3 3 3M3-3-3 3");
const EXCLAMATION = new Path2D("M0-3V2M0 3.5V5.2");

/** @type {Record<string, MarkSymbol>} */
export const SYMBOLS = {
  accepted: { meaning: WORDS.accepted, colour: "accent", fill: circle(4.5) },
  buffered: { meaning: WORDS.buffered, colour: "accent", fill: circle(4, TURN / 4, 0.75 * TURN), line: circle(4) },
  unanswered: { meaning: WORDS.unanswered, colour: "faint", line: circle(3.5) },
  refused: { meaning: WORDS.refused, colour: "warn", fill: circle(7.5), cut: CROSS, loud: true },
  failed: { meaning: WORDS.failedMark, colour: "bad", fill: outline("-7-7 7-7 7 7-7 7"), cut: CROSS, loud: true },
  error: { meaning: WORDS.errorMark, colour: "bad", fill: outline("0-8 8 7-8 7"), cut: EXCLAMATION, loud: true },
  passed: { meaning: WORDS.passedMark, colour: "good", line: new Path2D("M-4 0-1 3.5 4.5-4") },
  execute: { meaning: WORDS.executeMark, colour: "accent", fill: outline("0-5 5 0 0 5-5 0") },
  hit: { meaning: WORDS.hitMark, colour: "good", fill: outline("0-5 5.5 5-5.5 5") },
  hurt: { meaning: WORDS.hurtMark, colour: "ink", fill: outline("0 5 5.5-5-5.5-5") },
  other: { meaning: WORDS.otherMark, colour: "faint", fill: outline("-3-3 3-3 3 3-3 3") },
};

/** @param {Mark} mark */
function symbolOf({ kind, answer }) {
  if (kind === "input") return SYMBOLS[answer || "unanswered"] ?? SYMBOLS.accepted;
  return SYMBOLS[kind] ?? SYMBOLS.other;
}

/**
 * @param {Pen} pen
 * @param {MarkSymbol} symbol
 * @param {number} x
 * @param {number} y
 */
export function paintSymbol(pen, { colour, fill, line, cut }, x, y) {
  pen.translate(x, y);
  pen.lineWidth = 1.7;
  pen.fillStyle = pen.strokeStyle = colours[colour];
  if (fill) pen.fill(fill);
  if (line) pen.stroke(line);
  pen.strokeStyle = colours.paper;
  if (cut) pen.stroke(cut);
  pen.translate(-x, -y);
}

/**
 * Too many marks for symbols: a stroke for each, and a tall one for a refusal or a failure.
 * @param {Pen} pen
 * @param {Mark[]} marks
 * @param {Viewport} view
 * @param {number} height
 */
function paintCrowd(pen, marks, view, height) {
  for (const mark of marks) {
    const { colour, loud } = symbolOf(mark);
    pen.fillStyle = colours[colour];
    pen.fillRect(view.x(mark.tick), loud ? 2 : height - 10, loud ? 2 : 1, loud ? height - 13 : 6);
  }
}

/**
 * @param {Mark[]} marks
 * @returns {Painter}
 */
export function marksPainter(marks) {
  const spans = marks.filter((mark) => mark.since < mark.tick);
  return (pen, view, height) => {
    const [first, last] = view.shown;
    for (const mark of spans.filter(({ since, tick }) => since <= last && tick >= first)) {
      const [left, right] = [Math.max(0, view.x(mark.since)), Math.min(view.width, view.x(mark.tick))];
      paintCovered(pen, symbolOf(mark), left, right, height - 4);
    }
    if (isCrowd(marks, view)) return paintCrowd(pen, distinctMarks(marks, view), view, height);
    const placed = placeMarks(marks, view, height);
    placed.sort((a, b) => Number(!symbolOf(b.mark).loud) - Number(!symbolOf(a.mark).loud));
    for (const { mark, x, y, left, labelled } of placed) {
      const symbol = symbolOf(mark);
      paintSymbol(pen, symbol, x, y);
      pen.fillStyle = colours[symbol.loud ? symbol.colour : "ink"];
      if (labelled) pen.fillText(mark.label, left < x - LABEL_GAP ? left : x + LABEL_GAP, y + 0.5);
    }
  };
}

/**
 * The time that an expectation covered.
 * @param {Pen} pen
 * @param {MarkSymbol} symbol
 * @param {number} left
 * @param {number} right
 * @param {number} y
 */
export function paintCovered(pen, symbol, left, right, y) {
  pen.fillStyle = `${colours[symbol.colour]}70`;
  pen.fillRect(left, y, right - left, 3);
}

/**
 * Of marks in order of time, those in view, less each that would be drawn on top of a like one.
 * @param {Mark[]} marks
 * @param {Viewport} view
 */
function distinctMarks(marks, view) {
  const reached = new Map();
  return marksBetween(marks, ...view.shown).filter(({ kind, answer, tick }) => {
    const x = view.x(tick);
    return x - (reached.get(kind + answer) ?? -Infinity) >= 3 && reached.set(kind + answer, x);
  });
}

/**
 * A band through every lane, wherever something failed.
 * @param {Pen} pen
 * @param {Viewport} view
 * @param {number} height
 * @param {Mark[]} failures
 */
export function paintFailures(pen, view, height, failures) {
  pen.fillStyle = `${colours.bad}40`;
  for (const { tick } of distinctMarks(failures, view)) pen.fillRect(view.x(tick), 0, Math.max(3, view.scale), height);
}
