// How each kind of lane is drawn. A painter is `(pen, view, height)`, and draws only the ticks in view.

const LABEL_ROW = 17;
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
    pen.fillRect(Math.round(view.x(tick)), height - 7, 1, 7);
    pen.fillText(clockText(tick), view.x(tick) + 4, height / 2);
  }
}

function paintGrid(pen, view, height) {
  pen.fillStyle = colours.grid;
  for (const tick of rulerTicks(view)) pen.fillRect(Math.round(view.x(tick)), 0, 1, height);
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

const TURN = 2 * Math.PI;
const outline = (points) => new Path2D(`M${points}Z`);
const circle = (radius, from = 0, to = TURN) => {
  const path = new Path2D();
  path.arc(0, 0, radius, from, to);
  return path;
};
const CROSS = new Path2D("M-3-3 3 3M3-3-3 3");
// A symbol has a colour, a filled shape, a line in that colour, and a line cut out of the shape.
const SYMBOLS = new Map([
  ["accepted", { colour: "accent", fill: circle(4.5) }],
  ["buffered", { colour: "accent", fill: circle(4, TURN / 4, (3 * TURN) / 4), line: circle(4) }],
  ["unanswered", { colour: "faint", line: circle(3.5) }],
  ["refused", { colour: "warn", fill: circle(7.5), cut: CROSS, loud: true }],
  ["failed", { colour: "bad", fill: outline("-7-7 7-7 7 7-7 7"), cut: CROSS, loud: true }],
  ["error", { colour: "bad", fill: outline("0-8 8 7-8 7"), cut: new Path2D("M0-3V2M0 3.5V5.2"), loud: true }],
  ["passed", { colour: "good", line: new Path2D("M-4 0-1 3.5 4.5-4") }],
  ["execute", { colour: "accent", fill: outline("0-5 5 0 0 5-5 0") }],
  ["hit", { colour: "good", fill: outline("0-5 5.5 5-5.5 5") }],
  ["hurt", { colour: "ink", fill: outline("0 5 5.5-5-5.5-5") }],
  ["other", { colour: "faint", fill: outline("-3-3 3-3 3 3-3 3") }],
]);

function symbolOf({ kind, answer }) {
  if (kind === "input") return SYMBOLS.get(answer || "unanswered") ?? SYMBOLS.get("accepted");
  return SYMBOLS.get(kind) ?? SYMBOLS.get("other");
}

function paintSymbol(pen, { colour, fill, line, cut }, x, y) {
  pen.translate(x, y);
  pen.lineWidth = 1.7;
  pen.fillStyle = pen.strokeStyle = colours[colour];
  if (fill) pen.fill(fill);
  if (line) pen.stroke(line);
  pen.strokeStyle = colours.paper;
  if (cut) pen.stroke(cut);
  pen.translate(-x, -y);
}

/** Marks that are close go on different rows, and a label has the room up to the next mark of its row. */
function marksPainter(marks) {
  const spans = marks.filter((mark) => mark.since < mark.tick);
  return (pen, view, height) => {
    const [first, last] = view.shown;
    for (const mark of spans.filter(({ since, tick }) => since <= last && tick >= first)) {
      const left = Math.max(0, view.x(mark.since));
      pen.fillStyle = `${colours[symbolOf(mark).colour]}70`;
      pen.fillRect(left, height - 4, Math.min(view.width, view.x(mark.tick)) - left, 3);
    }
    const rows = Array.from({ length: Math.floor(height / LABEL_ROW) }, () => ({ end: -Infinity, last: {} }));
    const inView = marksBetween(marks, first, last);
    const roomy = inView.length < view.width / 6;
    const placed = (roomy ? inView : distinctMarks(marks, view)).map((mark) => {
      const x = view.x(mark.tick);
      const row = rows.find(({ end }) => end < x) ?? rows.reduce((a, b) => (b.last.x < a.last.x ? b : a));
      const y = height / 2 + (rows.indexOf(row) - (rows.length - 1) / 2) * LABEL_ROW;
      row.last.room = x - row.last.x - 18;
      row.end = x + 20 + (roomy ? pen.measureText(mark.label).width : 0);
      return (row.last = { label: mark.label, symbol: symbolOf(mark), x, y, room: view.width - x - 10 });
    });
    for (const { label, symbol, x, y, room } of placed.sort((a, b) => !b.symbol.loud - !a.symbol.loud)) {
      paintSymbol(pen, symbol, x, y);
      pen.fillStyle = colours[symbol.loud ? symbol.colour : "ink"];
      writeWithin(pen, label, x + 10, y + 0.5, room);
    }
  };
}

/** The ticks in view as `[first, end]` columns, none narrower than a pixel. */
function columnsOf(view) {
  const [first, last] = view.shown;
  const size = Math.ceil(1 / view.scale);
  const columns = [];
  for (let tick = first - (first % size); tick <= last; tick += size) columns.push([tick, Math.min(view.ticks, tick + size)]);
  return columns;
}

function extremes(numbers, first, end) {
  let [low, high] = [Infinity, -Infinity];
  for (let tick = first; tick < end; tick++) {
    if (numbers[tick] < low) low = numbers[tick];
    if (numbers[tick] > high) high = numbers[tick];
  }
  return [low, high];
}

/** A number over time. A column of several ticks shows their whole range, so no spike is lost. */
function numberPainter(track, hue) {
  let range;
  return (pen, view, height) => {
    range ??= extremes(track.numbers, 0, track.ticks);
    const [floor, ceiling] = [Math.min(0, range[0]), Math.max(0, range[1])];
    const y = (value) => height - 3 - ((value - floor) / (ceiling - floor || 1)) * (height - 8);
    let before = null;
    for (const [first, end] of columnsOf(view)) {
      const [low, high] = extremes(track.numbers, first, end);
      const left = Math.round(view.x(first));
      const width = Math.round(view.x(end)) - left;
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

/** Blend weights, stacked. Each clip is named where its area is thick enough for long enough. */
function weightsPainter(clips, hues, suppressed) {
  return (pen, view, height) => {
    const columns = columnsOf(view);
    const edges = [...columns.map(([first]) => view.x(first)), view.x(columns.at(-1)[1])];
    const floors = columns.map(() => height - 3);
    const labels = [];
    for (const { path, numbers } of clips) {
      const thickness = columns.map(([first, end]) => {
        let sum = 0;
        for (let tick = first; tick < end; tick++) sum += numbers[tick] || 0;
        return (sum / (end - first)) * (height - 4);
      });
      pen.fillStyle = colours.hue(hues.get(path[3]));
      let label = null;
      thickness.forEach((thick, column) => {
        const [left, floor] = [Math.round(edges[column]), floors[column]];
        if (thick) pen.fillRect(left, floor - thick, Math.round(edges[column + 1]) - left, thick);
        floors[column] -= thick;
        const [top, bottom] = [Math.max(label?.top ?? 0, floor - thick), Math.min(label?.bottom ?? height, floor)];
        if (bottom - top < 13) return (label = null);
        if (!label) labels.push((label = { text: path[3], left: Math.max(0, left) }));
        Object.assign(label, { top, bottom, right: edges[column + 1] });
      });
    }
    pen.fillStyle = colours.onHue;
    for (const { text, left, right, top, bottom } of labels) {
      const indent = clamp((right - left - pen.measureText(text).width) / 2, 3, 16);
      writeWithin(pen, text, left + indent, (top + bottom) / 2 + 0.5, right - left - indent - 2);
    }
    eachBar(suppressed, view, (_, x, width) => paintHatching(pen, x, width, height));
  };
}

function paintHatching(pen, x, width, height) {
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
