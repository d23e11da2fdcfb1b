// The running move as a bar with a playhead. Its times can be dragged, or moved with the arrow keys.

import { byId, element, find } from "../shared/dom.js";
import { say, SHARED, term, TICK_MS, WORDS } from "../shared/page_data.js";
/** @import { Bar, Frame, Point, Send, Stage } from "./link.js" */

const DRAG_STEP_MS = 10;
// The server reloads the pack for each change, so a held arrow key sends only its last value.
const SETTLE_MS = 200;

export class Tuner {
  /** @type {Stage | null} */
  stage = null;
  /** The ms across the bar. */
  length = 1000;
  busy = false;
  /** What keeps each span on its two points. @type {(() => void)[]} */
  spans = [];
  playhead = element("i", "");
  missed = element("i", "missed");
  select = find("#move", HTMLSelectElement);
  lastMove = "";

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    const dialog = find("#saving", HTMLDialogElement);
    this.select.onchange = () => this.build();
    byId("discard").onclick = () => send("discard");
    byId("save").onclick = () => {
      if (!this.stage) return;
      const { number, diff, shared } = this.stage;
      byId("shared-values").replaceChildren(...shared.map((line) => element("li", "", line)));
      byId("diff").replaceChildren(...diff.trimEnd().split(/\r?\n/).map((line) => {
        return element("code", /^\+(?!\+\+ )/.test(line) ? "added" : /^-(?!-- )/.test(line) ? "removed" : "", line);
      }));
      byId("write").onclick = () => send("save", { stage: number });
      dialog.showModal();
    };
  }

  /** @param {Stage} stage */
  setStage(stage) {
    const { value } = this.select;
    this.stage = stage;
    this.select.replaceChildren(...stage.bars.map(({ name }) => new Option(name, name, false, name === value)));
    Object.assign(byId("save"), { disabled: !stage.tuned, textContent: say(stage.tuned ? "saveCount" : "save", { count: stage.tuned }) });
    byId("discard").hidden = !stage.tuned;
    this.build();
  }

  /** @param {Frame} frame */
  follow({ move, notes }) {
    const name = move?.name ?? "";
    if (move && name !== this.lastMove && !this.busy) {
      if (!this.stage?.bars.some((bar) => bar.name === name)) {
        this.stage?.bars.push({ name, duration: { ms: move.duration }, windows: [], marks: [] });
        this.select.append(new Option(name, name));
      }
      this.select.value = name;
      this.build(move.duration);
    }
    this.lastMove = name;
    for (const { at } of notes) if (at !== null && name === this.select.value) this.place(this.missed, at);
  }

  /**
   * @param {Frame} from
   * @param {Frame} to
   * @param {number} fraction
   */
  sweep({ move: before }, { move }, fraction) {
    this.playhead.hidden = move?.name !== this.select.value;
    if (!move || this.playhead.hidden) return;
    const start = before?.name === move.name && before.time <= move.time ? before.time : move.time;
    this.place(this.playhead, start + (move.time - start) * fraction);
  }

  /** @param {number} ran How long the move lasts this time, for one whose script works that out. */
  build(ran = 0) {
    const bar = this.stage?.bars.find(({ name }) => name === this.select.value);
    const focused = document.activeElement?.getAttribute("data-handle");
    this.hint();
    this.busy = false;
    this.playhead.hidden = this.missed.hidden = true;
    if (!bar) return byId("bar").replaceChildren();
    const duration = bar.duration ?? { ms: ran };
    const points = [duration, ...bar.windows.map((window) => window.start), ...bar.marks.map((mark) => mark.at)];
    const last = Math.max(...points.map((point) => point.ms), ...bar.windows.map(({ end }) => Math.min(end.ms, 2 * duration.ms)));
    this.length = Math.min(SHARED.longestMs, Math.max(1000, Math.ceil((last * 1.15) / 250) * 250));
    this.spans = [];
    byId("bar").replaceChildren(...this.rows(bar, duration).flatMap(([label, parts]) => {
      const track = element("div", label ? "track" : "track ruler", ...parts);
      track.style.setProperty("--tick", `${Math.max(0.5, (100 * TICK_MS) / this.length)}%`);
      return [element("span", "", label), track];
    }), element("div", "sweep", this.missed, this.playhead));
    if (focused) /** @type {HTMLElement | null} */ (document.querySelector(`[data-handle="${+focused}"]`))?.focus();
  }

  /**
   * @param {Bar} bar
   * @param {Point} duration
   * @returns {[string, HTMLElement[]][]}
   */
  rows(bar, duration) {
    const step = 100 * Math.ceil(this.length / 1500);
    const ruler = Array.from({ length: Math.floor(this.length / step) + 1 }, (_, n) => this.place(element("span", "", n * step), n * step));
    const whole = this.span("duration", WORDS.duration, { ms: 0 }, duration, bar.duration ? "" : WORDS.byScript);
    const marks = bar.marks.map(({ kind, name, at }) => this.point(at, kind, name, element("em", "", name)));
    /** @type {[string, HTMLElement[]][]} */
    const rows = [["", ruler], [WORDS.duration, whole]];
    if (marks.length) rows.push([WORDS.executes, marks]);
    for (const kind of new Set(bar.windows.map((window) => window.kind))) {
      const [label, parts] = [term("window", kind), bar.windows.filter((window) => window.kind === kind)];
      rows.push([label, parts.flatMap(({ start, end }) => this.span(kind, label, start, end))]);
    }
    return rows;
  }

  /**
   * @param {string} kind
   * @param {string} label
   * @param {Point} start
   * @param {Point} end
   * @param {string} text
   */
  span(kind, label, start, end, text = "") {
    const words = element("span", "");
    const span = element("div", `span ${kind}`, words);
    const fit = () => {
      this.place(span, start.ms).style.setProperty("--length", String(Math.max(0, Math.min(end.ms || this.length, this.length) - start.ms) / this.length));
      span.title = words.textContent = text || say("ms", { ms: start.handle === undefined ? end.ms : `${start.ms} – ${end.ms}` });
    };
    this.spans.push(fit);
    fit();
    return [span, ...[start, end].filter((point) => point.handle !== undefined).map((point) => this.point(point, "", label))];
  }

  /**
   * @param {Point} point
   * @param {string} kind
   * @param {string} label
   * @param {HTMLElement[]} children
   */
  point(point, kind, label, ...children) {
    const knob = this.place(element("div", `point ${kind}`, ...children), point.ms);
    const [{ handle, ms: before }, stage] = [point, this.stage?.number];
    if (handle === undefined) return knob;
    Object.assign(knob, { role: "slider", tabIndex: 0, ariaLabel: label, ariaValueNow: String(point.ms) });
    knob.dataset.handle = String(handle);
    knob.classList.toggle("tuned", typeof point.saved === "number");
    const explain = () => {
      const value = say(typeof point.saved === "number" ? "was" : "ms", point);
      this.hint([`${label}: ${value}`, point.shared].filter(Boolean).join(" · "));
    };
    /** @param {number} ms */
    const move = (ms) => {
      this.busy = true;
      point.ms = Math.max(0, Math.min(this.length, Math.round(ms / DRAG_STEP_MS) * DRAG_STEP_MS));
      this.place(knob, point.ms);
      for (const fit of this.spans) fit();
      explain();
    };
    const commit = () => {
      this.busy = false;
      if (point.ms !== before) this.send("tune", { stage, handle, ms: point.ms });
    };
    let timer = 0;
    knob.onpointerenter = knob.onfocus = explain;
    knob.onpointerleave = () => this.hint();
    knob.onpointerdown = (event) => knob.setPointerCapture(event.pointerId);
    knob.onpointermove = (event) => {
      const track = knob.parentElement?.getBoundingClientRect();
      if (track && knob.hasPointerCapture(event.pointerId)) move(((event.clientX - track.left) / track.width) * this.length);
    };
    knob.onlostpointercapture = commit;
    knob.onkeydown = ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      move(point.ms + (key === "ArrowLeft" ? -DRAG_STEP_MS : DRAG_STEP_MS));
      clearTimeout(timer);
      timer = setTimeout(commit, SETTLE_MS);
    };
    return knob;
  }

  /**
   * @template {HTMLElement} T
   * @param {T} part
   * @param {number} ms
   */
  place(part, ms) {
    part.hidden = false;
    part.style.setProperty("--at", String(Math.max(0, Math.min(1, ms / this.length))));
    return part;
  }

  hint(text = "") {
    Object.assign(byId("tuner-hint"), { textContent: text || WORDS.dragHint, className: text ? "value" : "" });
  }
}
