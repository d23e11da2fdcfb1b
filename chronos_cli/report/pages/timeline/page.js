// Joins the page's buttons, keys and address to its parts.

import { colours } from "../shared/colours.js";
import { byId, element, find, isWithin } from "../shared/dom.js";
import { clamp, countBefore } from "../shared/numbers.js";
import { TICK_MS, TICKS_PER_SECOND, WORDS } from "../shared/page_data.js";
import { Character } from "./pictures/character.js";
import { revealNote, showFrame } from "./frame_panel.js";
import { showLegend } from "./lanes/legend.js";
import { marksBetween, readRun } from "./run.js";
import { Timeline } from "./timeline.js";
/** @import { Mark } from "./run.js" */

const ZOOM_STEP = 1.5;

export class Page {
  scripts = find("#script", HTMLSelectElement);
  speed = find("#speed", HTMLSelectElement);
  dark = false;
  /** @type {{read: number, owed: number} | null} While playing: when it was last read, and the ticks not yet shown. */
  clock = null;
  /** @type {number | null} */
  frameRequest = null;
  /** @type {number | null} The tick that the panel shows. */
  toldTick = null;
  addressTimer = 0;
  addressedTick = 0;
  /** @type {Mark | undefined} To be scrolled to, once the panel shows its tick. */
  sought;
  /** Whether the control that has the focus got it from the pointer, and not from Tab. */
  pointing = false;

  constructor() {
    this.changed = () => (this.frameRequest ??= requestAnimationFrame((now) => this.draw(now)));
    this.character = new Character(this.changed);
    const system = matchMedia("(prefers-color-scheme: dark)");
    this.loadTheme(system.matches);
    const { number, tick } = this.readAddress();
    this.timeline = new Timeline(readRun(number), this.changed, (mark) => (this.sought = mark));
    this.announce(number, tick);
    system.addEventListener("change", () => this.setTheme(system.matches));
    this.listen();
    new ResizeObserver(() => this.invalidate()).observe(byId("scroller"));
  }

  get run() {
    return this.timeline.run;
  }

  get view() {
    return this.timeline.view;
  }

  /** The address keeps the script's name and the tick, so that a reload comes back to them. */
  readAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const played = [...this.scripts.options].filter((option) => !option.disabled);
    const asked = played.find((option) => option.value === address.get("script"));
    const { index } = asked ?? played.find((option) => option.dataset.ok === "false") ?? played[0];
    return { number: index, tick: asked || !address.has("script") ? parseInt(address.get("tick") ?? "") : NaN };
  }

  writeAddress() {
    clearTimeout(this.addressTimer);
    history.replaceState(null, "", `#${new URLSearchParams({ script: this.run.name, tick: `${this.view.tick}` })}`);
  }

  /**
   * @param {number} number
   * @param {number} tick
   */
  open(number, tick = NaN) {
    this.timeline.open(readRun(number));
    this.announce(number, tick);
  }

  /**
   * Brings all that is around the lanes up to date with their run. Without a tick, it goes to the first failure.
   * @param {number} number
   * @param {number} tick
   */
  announce(number, tick) {
    const { run } = this;
    this.toldTick = null;
    clearTimeout(this.addressTimer);
    this.setPlaying(false);
    document.title = `${run.name} · ${WORDS.title}`;
    this.scripts.selectedIndex = number;
    byId("outcome").textContent = run.ok ? WORDS.ok : WORDS.failed;
    byId("outcome").classList.toggle("failed", !run.ok);
    byId("summary").textContent = run.summary;
    byId("notices").replaceChildren(...run.notices.map((notice) => element("p", "", notice)));
    for (const [id, marks] of Object.entries({ "next-refusal": run.refusals, "next-failure": run.failures })) {
      find(`#${id}`, HTMLButtonElement).disabled = !marks.length;
      find(`#${id} b`, HTMLElement).textContent = String(new Set(marks.map((mark) => mark.tick)).size);
    }
    this.character.open(run);
    this.view.seek(run.failures[0]?.tick ?? 0);
    if (tick >= 0) this.view.seek(tick);
    this.sought = run.failures.find((mark) => mark.tick === this.view.tick);
    // Only the user changes the address, so it still names a script that cannot be played for now.
    this.addressedTick = this.view.tick;
  }

  /** @param {boolean} dark */
  loadTheme(dark) {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    this.dark = dark;
    byId("theme").ariaPressed = String(dark);
    colours.load();
    showLegend();
  }

  /** @param {boolean} dark */
  setTheme(dark) {
    this.loadTheme(dark);
    this.invalidate();
  }

  /** After a change of size or colours. */
  invalidate() {
    this.toldTick = null;
    this.timeline.invalidate();
    this.character.invalidate();
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    if (playing && this.view.tick === this.run.ticks - 1) this.view.seek(0);
    this.clock = playing ? { read: performance.now(), owed: 0 } : null;
    byId("play").textContent = playing ? WORDS.pause : WORDS.play;
    this.changed();
  }

  /** @param {number} now */
  advance(now) {
    const { clock, view } = this;
    if (!clock) return;
    // A tab that was hidden goes on from where it was.
    clock.owed += (clamp(now - clock.read, 0, 250) * Number(this.speed.value)) / TICK_MS;
    clock.read = now;
    if (clock.owed >= 1) view.seek(view.tick + Math.floor(clock.owed));
    clock.owed %= 1;
    if (view.tick === this.run.ticks - 1) this.setPlaying(false);
  }

  /** @param {number} now */
  draw(now) {
    this.advance(now);
    this.frameRequest = null;
    if (this.clock) this.changed();
    const { run, view } = this;
    this.timeline.draw();
    this.character.draw(view.tick, this.clock?.owed ?? 0);
    if (this.toldTick !== view.tick) showFrame(run, view.tick);
    this.toldTick = view.tick;
    if (this.sought?.tick === view.tick) revealNote(run, this.sought);
    this.sought = undefined;
    if (this.addressedTick === view.tick) return;
    this.addressedTick = view.tick;
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => this.writeAddress(), 400);
  }

  /** @param {number} tick */
  goTo(tick) {
    this.setPlaying(false);
    this.view.seek(tick);
  }

  /**
   * To the next of these marks, or with `back` to the one before; past the end it goes round.
   * @param {Mark[]} marks
   * @param {boolean} back
   */
  jump(marks, back = false) {
    const { tick } = this.view;
    const index = countBefore(marks, (mark) => (back ? mark.tick >= tick : mark.tick > tick)) - Number(back);
    if (!marks.length) return;
    const found = marks[(index + marks.length) % marks.length].tick;
    [this.sought] = marksBetween(marks, found, found);
    this.goTo(found);
    if (marks !== this.run.marks) this.timeline.reveal(this.sought);
  }

  listen() {
    /** @type {(direction: number, far: boolean) => void} */
    const step = (direction, far) => this.goTo(this.view.tick + direction * (far ? TICKS_PER_SECOND : 1));
    // A button, its keys, and what they do; the action is told whether Shift is held.
    /** @type {[string | null, string[], (shift: boolean) => void][]} */
    const commands = [
      ["play", [" "], () => this.setPlaying(!this.clock)],
      ["previous-tick", ["arrowleft"], (shift) => step(-1, shift)],
      ["next-tick", ["arrowright"], (shift) => step(1, shift)],
      ["previous-event", [",", "，"], () => this.jump(this.run.marks, true)],
      ["next-event", [".", "。"], () => this.jump(this.run.marks)],
      ["next-refusal", ["r"], (shift) => this.jump(this.run.refusals, shift)],
      ["next-failure", ["f"], (shift) => this.jump(this.run.failures, shift)],
      ["zoom-in", ["+", "="], () => this.view.zoom(ZOOM_STEP)],
      ["zoom-out", ["-"], () => this.view.zoom(1 / ZOOM_STEP)],
      ["fit", ["0"], () => this.view.fit()],
      ["theme", ["t"], () => this.setTheme(!this.dark)],
      [null, ["home"], () => this.goTo(0)],
      [null, ["end"], () => this.goTo(Infinity)],
    ];
    for (const [id, , act] of commands) {
      if (id) byId(id).addEventListener("click", (event) => act(event.shiftKey));
    }
    document.addEventListener("keydown", (event) => {
      if (event.key === "Tab") this.pointing = false;
      const ownKey = event.key === " " && !this.pointing && isWithin(event.target, "select, button, input, summary");
      if (ownKey || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      const [, , act] = commands.find(([, keys]) => keys.includes(event.key.toLowerCase())) ?? [];
      if (!act) return;
      event.preventDefault();
      // The keys stay with the timeline, and not with the control that was last clicked.
      if (this.pointing && event.target instanceof HTMLElement) event.target.blur();
      act(event.shiftKey);
    });
    document.addEventListener("pointerdown", () => (this.pointing = true));
    for (const id of ["scroller", "overview"]) byId(id).addEventListener("pointerdown", () => this.setPlaying(false));
    this.scripts.addEventListener("change", () => {
      this.open(this.scripts.selectedIndex);
      this.writeAddress();
    });
    addEventListener("hashchange", () => {
      const { number, tick } = this.readAddress();
      this.open(number, tick);
    });
  }
}
