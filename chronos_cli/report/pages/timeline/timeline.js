// The lanes on the page: drawing those that show, and scrubbing, zooming and panning with a pointer.

import { penFor, textWidth } from "../shared/canvas.js";
import { byId, element, find, onDrag } from "../shared/dom.js";
import { countBefore } from "../shared/numbers.js";
import { say, TICK_MS, WORDS } from "../shared/page_data.js";
import { note } from "./frame_panel.js";
import { showHint } from "./hint.js";
import { laneGroups } from "./lanes/lanes.js";
import { markAt } from "./lanes/mark_layout.js";
import { paintFailures } from "./lanes/mark_painter.js";
import { Overview } from "./lanes/overview.js";
import { paintGrid, paintRuler } from "./lanes/ruler.js";
import { marksBetween } from "./run.js";
import { Viewport } from "./viewport.js";
/** @import { Lane } from "./lanes/lanes.js" */
/** @import { Mark, Run } from "./run.js" */

/** @typedef {Lane & {canvas: HTMLCanvasElement, reading: HTMLElement, row: HTMLElement, paintedFor: string}} ShownLane */

/** @typedef {{tick: number, mark?: Mark}} Pointed */

// A hand shakes by this much during a click.
const CLICK_PIXELS = 4;
// The name column has larger letters than a canvas, and margins.
const NAME_SCALE = 1.12;
const NAME_MARGINS = 34;

/**
 * @param {Lane} lane
 * @param {unknown} value
 */
const readingOf = ({ track }, value) => (track?.max && value !== null ? `${value} / ${track.max}` : `${value ?? ""}`);

/**
 * The room for its name and for the longest value beside it.
 * @param {Lane} lane
 */
function nameWidth(lane) {
  const digits = (lane.track?.values ?? []).reduce((most, value) => Math.max(Number(most), `${value}`.length), 0);
  const longest = "0".repeat(Math.min(9, Number(digits) + (lane.track?.steps.length ? 3 : 0)));
  return NAME_SCALE * textWidth(`${lane.name} ${readingOf(lane, longest)}`) + NAME_MARGINS;
}

export class Timeline {
  scroller = byId("scroller");
  ruler = find("#ruler canvas", HTMLCanvasElement);
  overview = new Overview();
  /** @type {Map<EventTarget | null, ShownLane>} By canvas. */
  lanes = new Map();
  /** @type {Set<ShownLane>} */
  visible = new Set();
  watcher = new IntersectionObserver((entries) => this.noteVisible(entries), { rootMargin: "100px" });
  edition = 0;

  /**
   * @param {Run} run
   * @param {() => void} changed
   * @param {(mark: Mark) => void} chosen Called when the pointer picks a mark.
   */
  constructor(run, changed, chosen) {
    this.chosen = chosen;
    this.run = run;
    this.view = new Viewport(run.ticks, changed);
    this.layOut();
    this.listen();
  }

  /** @param {Run} run */
  open(run) {
    this.run = run;
    this.view = new Viewport(run.ticks, this.view.changed);
    this.layOut();
  }

  layOut() {
    this.lanes.clear();
    this.watcher.disconnect();
    this.visible.clear();
    byId("lanes").replaceChildren();
    for (const { heading, lanes, named } of laneGroups(this.run)) {
      byId("lanes").append(element("h2", named ? "part" : "", heading));
      for (const lane of lanes) byId("lanes").append(this.row(lane));
    }
    const longest = Math.max(...[...this.lanes.values()].map(nameWidth));
    document.documentElement.style.setProperty("--longest-name", `${Math.ceil(longest)}px`);
    this.scroller.ariaValueMax = String(this.run.ticks - 1);
    this.invalidate();
  }

  /** @param {Lane} lane */
  row(lane) {
    const [canvas, reading] = [element("canvas", ""), element("b", "")];
    const name = element("div", "name", element("span", "", lane.name), reading);
    const row = element("div", lane.minor ? "lane minor" : "lane", name, canvas);
    name.title = lane.name;
    this.lanes.set(canvas, { ...lane, canvas, reading, row, paintedFor: "" });
    this.watcher.observe(canvas);
    return row;
  }

  /** @param {IntersectionObserverEntry[]} entries */
  noteVisible(entries) {
    for (const { target, isIntersecting } of entries) {
      const lane = this.lanes.get(target);
      if (lane) this.visible[isIntersecting ? "add" : "delete"](lane);
    }
    this.view.changed();
  }

  invalidate() {
    this.edition++;
    this.view.width = this.ruler.clientWidth;
    // Heights suit the first view, so that lanes keep their place while the view is zoomed.
    const firstView = Object.assign(new Viewport(this.run.ticks, this.view.changed), { width: this.view.width });
    for (const { row, height } of this.lanes.values()) {
      row.style.height = `${typeof height === "number" ? height : height(firstView)}px`;
    }
    this.overview.paint(this.run);
    this.view.changed();
  }

  /** A lane is painted again only when the view has moved; a new tick moves just the playhead. */
  draw() {
    const { run, view } = this;
    const viewKey = [this.edition, view.first, view.length].join();
    paintRuler(penFor(this.ruler, view.width, this.ruler.clientHeight), view, this.ruler.clientHeight);
    for (const lane of this.visible) {
      lane.reading.textContent = readingOf(lane, lane.track?.at(view.tick) ?? null);
      if (lane.paintedFor === viewKey) continue;
      lane.paintedFor = viewKey;
      const height = parseInt(lane.row.style.height);
      const pen = penFor(lane.canvas, view.width, height);
      paintGrid(pen, view, height);
      paintFailures(pen, view, height, run.failures);
      lane.paint(pen, view, height);
    }
    this.overview.follow(view);
    byId("playhead").style.transform = `translateX(${view.x(view.tick)}px)`;
    byId("playhead").style.width = `${view.scale}px`;
    const [tick, ms] = [view.tick, view.tick * TICK_MS];
    byId("clock").replaceChildren(element("span", "", say("tick", { tick })), element("span", "", say("ms", { ms })));
    this.scroller.ariaValueNow = String(tick);
    this.scroller.ariaValueText = say("now", { tick, ms, state: run.track("state").at(tick) ?? WORDS.noState });
  }

  /**
   * Scrolls to the lane that has this mark.
   * @param {Mark} mark
   */
  reveal(mark) {
    const lane = [...this.lanes.values()].find(({ marks }) => marks?.some((each) => [each, each.reply].includes(mark)));
    lane?.row.scrollIntoView({ block: "nearest" });
  }

  /** @param {MouseEvent} event */
  xOf(event) {
    return event.clientX - this.ruler.getBoundingClientRect().left;
  }

  /**
   * @param {MouseEvent} event
   * @returns {Pointed}
   */
  under(event) {
    const [x, lane] = [this.xOf(event), this.lanes.get(event.target)];
    const { top = 0, height = 0 } = lane?.canvas.getBoundingClientRect() ?? {};
    return { tick: this.view.tickAt(x), mark: markAt(lane?.marks ?? [], this.view, height, x, event.clientY - top) };
  }

  /**
   * An input comes with what it led to, so that a refusal gives its reason.
   * @param {Pointed} pointed
   * @param {Lane} [lane]
   */
  hint({ tick, mark }, lane) {
    if (mark?.answer === "refused") return [mark, ...marksBetween(this.run.refusals, mark.tick, mark.tick)].map(note);
    if (mark) return (mark.reply ? [mark, mark.reply] : [mark]).map(note);
    if (!lane) return [];
    const { bars = [], track } = lane;
    const bar = bars[countBefore(bars, ({ end }) => end > tick)];
    /** @type {(text: unknown, detail: string) => HTMLElement[]} */
    const lines = (text, detail) => [element("b", "", text), element("div", "faint", detail)];
    if (bar?.start <= tick) {
      const stretch = say("stretch", { start: bar.start * TICK_MS, ms: (bar.end - bar.start) * TICK_MS });
      return lines(`${lane.name} ${bar.value ?? ""}`, stretch);
    }
    const value = track?.at(tick) ?? null;
    return value === null ? [] : lines(`${lane.name} ${readingOf(lane, value)}`, say("ms", { ms: tick * TICK_MS }));
  }

  /**
   * A press picks the mark under it, and keeps it until the pointer is really dragged.
   * @param {HTMLElement} target
   * @param {(event: MouseEvent) => Pointed} under
   * @param {(tick: number) => void} goTo
   */
  pointAt(target, under, goTo) {
    /** @type {number | null} */
    let pressedAt = null;
    onDrag(target, (event, dx) => {
      const { view } = this;
      if (event.shiftKey || event.buttons === 4) return view.panTo(view.first - dx / view.scale);
      const pressed = event.type === "pointerdown";
      if (!pressed && pressedAt !== null && Math.abs(event.clientX - pressedAt) <= CLICK_PIXELS) return;
      pressedAt = pressed ? event.clientX : null;
      const { tick, mark } = under(event);
      goTo(pressed && mark ? mark.tick : tick);
      if (pressed && mark) this.chosen(mark);
    });
    target.addEventListener("pointermove", (event) => {
      const pointing = event.target instanceof HTMLCanvasElement && !event.buttons;
      showHint(event, pointing ? this.hint(under(event), this.lanes.get(event.target)) : []);
    });
    for (const type of /** @type {const} */ (["pointerleave", "wheel"])) {
      target.addEventListener(type, (event) => showHint(event, []), { passive: true });
    }
  }

  listen() {
    const { scroller } = this;
    this.pointAt(scroller, (event) => this.under(event), (tick) => this.view.scrub(tick));
    this.pointAt(byId("overview"), (event) => this.overview.under(event, this.run), (tick) => this.view.centre(tick));
    scroller.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  /**
   * A plain wheel is left to scroll the lanes, except over the ruler.
   * @param {WheelEvent} event
   */
  wheel(event) {
    const { view } = this;
    const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (sideways) view.panTo(view.first + (event.deltaX || event.deltaY) / view.scale);
    else if (event.ctrlKey || event.metaKey || event.target === this.ruler) {
      view.zoom(2 ** (-event.deltaY / 250), view.timeAt(this.xOf(event)));
    } else return;
    event.preventDefault();
  }
}
