// The dialog that plays a run: its controls, a lane of moves for each body, and the list of blows.

import { byId, element, find } from "../shared/dom.js";
import { TICK_MS, WORDS, say } from "../shared/page_data.js";
import { colourOf } from "../shared/recorded.js";
/** @import { Replay } from "./replay.js" */

/** @param {number} tick */
const secondsAt = (tick) => ((tick * TICK_MS) / 1000).toFixed(2);

/** @param {number} amount */
const short = (amount) => Number(amount.toFixed(2));

export class Player {
  dialog = find("#player", HTMLDialogElement);
  slider = find("#time", HTMLInputElement);
  /** @type {Replay | null} */
  replay = null;
  time = 0;
  // The animation frame that is asked for, or 0 while paused.
  frame = 0;

  constructor() {
    byId("play").addEventListener("click", () => (this.frame ? this.pause() : this.play()));
    this.slider.addEventListener("input", () => this.stopAt(this.slider.valueAsNumber));
    this.dialog.addEventListener("close", () => this.pause());
    addEventListener("resize", () => this.draw());
  }

  /** @param {Replay} replay */
  open(replay) {
    this.replay = replay;
    byId("run-title").textContent = replay.recorded.title;
    byId("run-doubts").replaceChildren(...replay.recorded.doubts.map((doubt) => element("li", "", doubt)));
    byId("lanes").replaceChildren(...replay.bodies.map((_, number) => laneOf(replay, number)));
    byId("blows").replaceChildren(...replay.recorded.hits.map(([tick, by, victim, damage, immune]) => {
      const names = { attacker: replay.bodies[by].name, victim: replay.bodies[victim].name, damage };
      const when = element("small", "", secondsAt(replay.recorded.first + tick));
      const button = element("button", "", when, say(immune ? "immuneBlow" : "blow", names));
      button.addEventListener("click", () => this.stopAt(tick));
      return button;
    }));
    this.slider.max = String(replay.lastTick);
    if (!this.dialog.open) this.dialog.showModal();
    this.stopAt(0);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.play();
  }

  play() {
    const last = this.replay?.lastTick ?? 0;
    if (this.time >= last) this.time = 0;
    let before = performance.now();
    const step = () => {
      const now = performance.now();
      // A tab that was hidden goes on from where it was.
      const passed = Math.min(now - before, 200) * Number(find("#speed", HTMLSelectElement).value);
      [this.time, before] = [Math.min(last, this.time + passed / TICK_MS), now];
      this.draw();
      if (this.time < last) this.frame = requestAnimationFrame(step);
      else this.pause();
    };
    this.frame = requestAnimationFrame(step);
    byId("play").textContent = WORDS.pause;
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    byId("play").textContent = WORDS.play;
  }

  /** @param {number} tick */
  stopAt(tick) {
    this.pause();
    this.time = tick;
    this.draw();
  }

  draw() {
    const { replay } = this;
    if (!replay || !this.dialog.open) return;
    const tick = Math.floor(this.time);
    const { first, hits } = replay.recorded;
    replay.draw(find("#above", HTMLCanvasElement), this.time);
    this.slider.value = String(tick);
    byId("clock").textContent = say("clock", { seconds: secondsAt(first + tick), tick: first + tick });
    byId("lanes").style.setProperty("--now", percentOf(replay, this.time));
    document.querySelectorAll(".who span").forEach((status, number) => {
      const { health, taken, moves } = replay.bodies[number];
      const move = moves.find(([, from, to]) => from <= tick && tick < to)?.[0];
      const state = health === null
        ? say("taken", { damage: short(taken[tick]) })
        : say("health", { health: short(health - taken[tick]) });
      status.textContent = move === undefined ? state : `${state} · ${move}`;
    });
    const latest = hits.filter(([when]) => when <= tick).length - 1;
    [...byId("blows").children].forEach((button, number) => {
      if (number === latest && button.ariaCurrent !== "true") button.scrollIntoView({ block: "nearest" });
      button.ariaCurrent = String(number === latest);
    });
  }
}

/**
 * @param {Replay} replay
 * @param {number} ticks
 */
const percentOf = (replay, ticks) => `${(100 * ticks) / Math.max(1, replay.lastTick)}%`;

/**
 * A body's moves, and a mark for each blow that it deals.
 * @param {Replay} replay
 * @param {number} number
 */
function laneOf(replay, number) {
  const { name, moves } = replay.bodies[number];
  const bars = moves.map(([move, from, to]) => {
    const bar = element("span", "", move);
    bar.title = move;
    bar.style.left = percentOf(replay, from);
    bar.style.width = percentOf(replay, Math.min(to, replay.lastTick) - from);
    return bar;
  });
  const blows = replay.recorded.hits.filter(([, by]) => by === number).map(([tick]) => {
    const mark = element("i", "");
    mark.style.left = percentOf(replay, tick);
    return mark;
  });
  const who = element("div", "who", element("b", "", name), element("span", ""));
  const lane = element("div", "", who, element("div", "lane", ...bars, ...blows));
  lane.style.setProperty("--body", colourOf(number));
  return lane;
}
