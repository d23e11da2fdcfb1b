// The lanes on the page: drawing those that show, and scrubbing, zooming and panning with a pointer.

import { penFor } from "../shared/canvas.js";
import { colours } from "../shared/colours.js";
import { byId, element, find, onDrag } from "../shared/dom.js";
import { countBefore } from "../shared/numbers.js";
import { say, TICK_MS, WORDS } from "../shared/page_data.js";
import { hueByValue, laneGroups } from "./lanes.js";
import { paintFailures } from "./mark_painter.js";
import { paintGrid, paintRuler } from "./ruler.js";
import { marksBetween } from "./run.js";
import { Viewport } from "./viewport.js";
/** @import { Lane } from "./lanes.js" */
/** @import { Mark, Run } from "./run.js" */

/** @typedef {Lane & {canvas: HTMLCanvasElement, reading: HTMLElement, paintedFor: string}} ShownLane */

const SNAP_PIXELS = 8;

export class Timeline {
  scroller = byId("scroller");
  ruler = find("#ruler canvas", HTMLCanvasElement);
  overview = find("#overview canvas", HTMLCanvasElement);
  /** @type {Map<EventTarget | null, ShownLane>} By canvas. */
  lanes = new Map();
  /** @type {Set<ShownLane>} */
  visible = new Set();
  watcher = new IntersectionObserver((entries) => this.noteVisible(entries), { rootMargin: "100px" });
  edition = 0;

  /**
   * @param {Run} run
   * @param {() => void} changed
   */
  constructor(run, changed) {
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
    for (const { heading, lanes } of laneGroups(this.run)) {
      byId("lanes").append(element("h2", "", heading));
      for (const lane of lanes) byId("lanes").append(this.row(lane));
    }
    this.scroller.ariaValueMax = String(this.run.ticks - 1);
    this.invalidate();
  }

  /** @param {Lane} lane */
  row(lane) {
    const [canvas, reading] = [element("canvas", ""), element("b", "")];
    const name = element("div", "name", element("span", "", lane.name), reading);
    const row = element("div", lane.minor ? "lane minor" : "lane", name, canvas);
    name.title = lane.name;
    row.style.height = `${lane.height}px`;
    this.lanes.set(canvas, { ...lane, canvas, reading, paintedFor: "" });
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
    this.drawOverview();
    this.view.changed();
  }

  /** A lane is painted again only when the view has moved; a new tick moves just the playhead. */
  draw() {
    const { run, view } = this;
    const viewKey = [this.edition, view.first, view.length].join();
    paintRuler(penFor(this.ruler, view.width, this.ruler.clientHeight), view, this.ruler.clientHeight);
    for (const lane of this.visible) {
      lane.reading.textContent = String(lane.track?.at(view.tick) ?? "");
      if (lane.paintedFor === viewKey) continue;
      lane.paintedFor = viewKey;
      const pen = penFor(lane.canvas, view.width, lane.height);
      paintGrid(pen, view, lane.height);
      paintFailures(pen, view, lane.height, run.failures);
      lane.paint(pen, view, lane.height);
    }
    /** @param {number} ticks */
    const percent = (ticks) => `${(100 * ticks) / run.ticks}%`;
    Object.assign(byId("in-view").style, { left: percent(view.first), width: percent(view.length) });
    byId("playhead").style.transform = `translateX(${view.x(view.tick)}px)`;
    byId("playhead").style.width = `${view.scale}px`;
    const [tick, ms] = [view.tick, view.tick * TICK_MS];
    byId("clock").replaceChildren(element("span", "", say("tick", { tick })), element("span", "", say("ms", { ms })));
    this.scroller.ariaValueNow = String(tick);
    this.scroller.ariaValueText = say("now", { tick, ms, state: run.track("state").at(tick) ?? WORDS.noState });
  }

  drawOverview() {
    const { run, overview } = this;
    const [width, height] = [overview.clientWidth, overview.clientHeight];
    const pen = penFor(overview, width, height);
    const scale = width / run.ticks;
    const fill = hueByValue(run.states);
    for (const bar of run.states) {
      pen.fillStyle = fill(bar);
      pen.fillRect(bar.start * scale, 11, (bar.end - bar.start) * scale, height - 16);
    }
    pen.fillStyle = colours.warn;
    for (const { tick } of run.refusals) pen.fillRect(tick * scale - 1, 4, 2, 5);
    pen.fillStyle = colours.bad;
    for (const { tick } of run.failures) pen.fillRect(tick * scale - 2, 0, 4, height);
  }

  /** @param {MouseEvent} event */
  xOf(event) {
    return event.clientX - this.ruler.getBoundingClientRect().left;
  }

  /**
   * The marks of the tick nearest to the pointer, in the lane under it, if any is near.
   * @param {MouseEvent} event
   */
  marksNear(event) {
    const { view } = this;
    const x = this.xOf(event);
    const marks = this.lanes.get(event.target)?.marks ?? [];
    /** @param {Mark} mark */
    const distance = (mark) => Math.abs(view.x(mark.tick) - x);
    const [nearest] = marksBetween(marks, view.timeAt(x - SNAP_PIXELS), view.timeAt(x + SNAP_PIXELS))
      .sort((a, b) => distance(a) - distance(b));
    return nearest ? marksBetween(marks, nearest.tick, nearest.tick) : [];
  }

  /** @param {MouseEvent} event */
  hint(event) {
    const tick = this.view.tickAt(this.xOf(event));
    const { bars = [], track } = this.lanes.get(event.target) ?? {};
    const bar = bars[countBefore(bars, ({ end }) => end > tick)];
    if (bar?.start <= tick) {
      const stretch = say("stretch", { start: bar.start * TICK_MS, ms: (bar.end - bar.start) * TICK_MS });
      return bar.value ? `${bar.value}\n${stretch}` : stretch;
    }
    return track?.at(tick) ?? this.marksNear(event).map((mark) => mark.text).join("\n");
  }

  listen() {
    const { scroller } = this;
    onDrag(scroller, (event, dx) => {
      const { view } = this;
      if (event.shiftKey || event.buttons === 4) view.panTo(view.first - dx / view.scale);
      else view.scrub(this.marksNear(event)[0]?.tick ?? view.tickAt(this.xOf(event)));
    });
    onDrag(byId("overview"), (event) => {
      const { left, width } = this.overview.getBoundingClientRect();
      this.view.panTo(((event.clientX - left) / width) * this.run.ticks - this.view.length / 2);
    });
    scroller.addEventListener("pointermove", (event) => {
      const lane = this.lanes.get(event.target);
      if (lane) lane.canvas.title = String(this.hint(event));
    });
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
