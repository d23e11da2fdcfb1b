// The legend, drawn by the painters of the lanes, so that it cannot differ from them.

import { penFor } from "../../shared/canvas.js";
import { byId, element } from "../../shared/dom.js";
import { WORDS } from "../../shared/page_data.js";
import { paintHatching, paintMaximum } from "./chart_painters.js";
import { paintCovered, paintSymbol, SYMBOLS } from "./mark_painter.js";
/** @import { Pen } from "../../shared/canvas.js" */

const SIZE = 18;

/**
 * @param {string} meaning
 * @param {(pen: Pen) => void} paint
 */
function entry(meaning, paint) {
  const canvas = element("canvas", "");
  paint(penFor(canvas, SIZE, SIZE));
  return element("span", "", canvas, meaning);
}

export function showLegend() {
  const middle = SIZE / 2;
  byId("legend").replaceChildren(
    ...Object.values(SYMBOLS).map((each) => entry(each.meaning, (pen) => paintSymbol(pen, each, middle, middle))),
    entry(WORDS.covered, (pen) => paintCovered(pen, SYMBOLS.passed, 1, SIZE - 1, middle - 1)),
    entry(WORDS.maximum, (pen) => paintMaximum(pen, SIZE, middle)),
    entry(WORDS.suppressed, (pen) => paintHatching(pen, 1, SIZE - 2, SIZE)),
  );
}
