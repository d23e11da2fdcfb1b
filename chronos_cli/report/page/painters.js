// Draws the ruler, and lanes of bars. A painter is `(pen, view, height)`, and draws only the ticks in view.

const RULER_STEPS = [1, 2, 5, 10, 20, 40, 100, 200, 600, 1200, 2400, 6000, 12000, 36000];

function rulerTicks(view) {
  const step = RULER_STEPS.find((ticks) => ticks * view.scale >= 64) ?? RULER_STEPS.at(-1);
  const [first, last] = view.shown;
  const ticks = [];
  for (let tick = Math.ceil(first / step) * step; tick <= last; tick += step) ticks.push(tick);
  return ticks;
}

function clockText(tick) {
  const seconds = rounded((tick * TICK_MS) / 1000);
  if (seconds < 60) return say("seconds", { seconds });
  return `${Math.floor(seconds / 60)}:${seconds % 60 < 10 ? "0" : ""}${rounded(seconds % 60)}`;
}

function paintRuler(pen, view, height) {
  const [first, last] = view.shown;
  pen.fillStyle = colours.line;
  for (let tick = first; view.scale >= 5 && tick <= last; tick++) pen.fillRect(view.x(tick), height - 4, 1, 4);
  pen.fillStyle = colours.faint;
  for (const tick of rulerTicks(view)) {
    pen.fillRect(onPixel(view.x(tick)), height - 7, 1, 7);
    const [text, x] = [clockText(tick), view.x(tick) + 4];
    if (x + pen.measureText(text).width < view.width) pen.fillText(text, x, height / 2);
  }
}

function paintGrid(pen, view, height) {
  pen.fillStyle = colours.grid;
  for (const tick of rulerTicks(view)) pen.fillRect(onPixel(view.x(tick)), 0, 1, height);
}

/** Of marks in order of time, those in view, less each that would be drawn on top of a like one. */
function distinctMarks(marks, view) {
  const reached = new Map();
  return marksBetween(marks, ...view.shown).filter(({ kind, answer, tick }) => {
    const x = view.x(tick);
    return x - (reached.get(kind + answer) ?? -Infinity) >= 3 && reached.set(kind + answer, x);
  });
}

/** A band through every lane, wherever something failed. */
function paintFailures(pen, view, height, failures) {
  pen.fillStyle = `${colours.bad}40`;
  for (const { tick } of distinctMarks(failures, view)) pen.fillRect(view.x(tick), 0, Math.max(3, view.scale), height);
}

/** Writes as much of the text as fits, or nothing where that would say nothing. */
function writeWithin(pen, text, x, y, room) {
  if (room < 16) return;
  const letters = [...text];
  const cut = (count) => (count < letters.length ? `${letters.slice(0, count).join("")}…` : text);
  const counts = letters.map((_, index) => index + 1);
  const fitting = pen.measureText(text).width <= room ? letters.length
    : countBefore(counts, (count) => pen.measureText(cut(count)).width > room);
  if (fitting >= Math.min(3, letters.length)) pen.fillText(cut(fitting), x, y);
}

/** Calls `draw(bar, x, width)` for each bar in view, cut to the view. */
function eachBar(bars, view, draw) {
  const [first, last] = view.shown;
  for (let index = countBefore(bars, (bar) => bar.end > first); bars[index]?.start <= last; index++) {
    const left = Math.max(-4, view.x(bars[index].start));
    draw(bars[index], left, Math.min(view.width + 4, view.x(bars[index].end)) - left);
  }
}

/** `fill(bar)` is a bar's colour. A bar whose value is text is labelled with it, in the colour named `ink`. */
function barsPainter(bars, fill, ink = "onHue", inset = 4) {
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
