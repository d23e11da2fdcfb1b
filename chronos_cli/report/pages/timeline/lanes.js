// Which lanes a run has.

import { colours } from "../shared/colours.js";
import { say, term, WORDS } from "../shared/page_data.js";
import { barsPainter } from "./bar_painter.js";
import { numberPainter, weightsPainter } from "./chart_painters.js";
import { heightFor } from "./mark_layout.js";
import { marksPainter } from "./mark_painter.js";
import { splitAt } from "./run.js";
/** @import { Painter } from "./bar_painter.js" */
/** @import { Bar, Mark, Run, SubController } from "./run.js" */
/** @import { Track } from "./track.js" */
/** @import { Viewport } from "./viewport.js" */

/**
 * @typedef {object} Lane
 * @property {string} name
 * @property {number | ((view: Viewport) => number)} height
 * @property {Painter} paint
 * @property {Mark[]} [marks]
 * @property {Bar[]} [bars]
 * @property {Track} [track] Its value is shown beside the name.
 * @property {boolean} [minor]
 */

const SHOWN_ELSEWHERE = new Set([
  ...["input", "refused", "buffered", "passed", "failed", "error", "enter", "leave", "execute", "hit", "hurt"],
  ...["client_state", "clip_event", "clip_end", "form_changed", "controller_changed"],
]);
const EFFECT_EVENTS = new Set(["effect_started", "effect_ended"]);

/**
 * The groups that have something to show.
 * @param {Run} run
 */
export function laneGroups(run) {
  /** @type {(heading: string, lanes: Lane[]) => {heading: string, lanes: Lane[]}} */
  const group = (heading, lanes) => {
    return { heading, lanes: lanes.filter((lane) => (lane.marks ?? lane.bars)?.length !== 0) };
  };
  return [
    group(WORDS.player, playerLanes(run)),
    group(WORDS.server, serverLanes(run)),
    group(WORDS.effects, effectLanes(run)),
    group(WORDS.resources, resourceLanes(run)),
    group(WORDS.client, clientLanes(run)),
  ].filter(({ lanes }) => lanes.length);
}

/**
 * @param {string} name
 * @param {Mark[]} marks
 * @returns {Lane}
 */
function marksLane(name, marks) {
  return { name, marks, height: (view) => heightFor(marks, view), paint: marksPainter(marks) };
}

/**
 * Gives bars of one value one hue.
 * @param {Bar[]} bars
 * @returns {(bar: Bar) => string}
 */
export function hueByValue(bars) {
  const hues = new Map([...new Set(bars.map((bar) => bar.value))].map((value, hue) => [value, hue]));
  return (bar) => colours.hue(hues.get(bar.value) ?? 0);
}

/**
 * @param {string} name
 * @param {Bar[]} bars
 * @param {number} height
 * @returns {Lane}
 */
function barsLane(name, bars, height) {
  return { name, bars, height, paint: barsPainter(bars, hueByValue(bars)) };
}

/**
 * When something holds: a window or a lock.
 * @param {string} name
 * @param {Track} track
 * @param {(bar: Bar) => string} fill
 * @returns {Lane}
 */
function stripLane(name, track, fill) {
  const bars = track.runs().map(({ start, end }) => ({ start, end }));
  return { name, bars, height: 17, minor: true, paint: barsPainter(bars, fill, "onHue", 4.5) };
}

/**
 * @param {string} name
 * @param {Track} track
 * @param {number} hue
 * @returns {Lane}
 */
function numberLane(name, track, hue) {
  return { name, track, height: 30, paint: numberPainter(track, hue) };
}

/** @param {Run} run */
function playerLanes(run) {
  const answered = new Set(run.marks.filter((mark) => mark.answer === "refused").map((mark) => mark.tick));
  const inputs = run.marksOf("input", "refused").filter((mark) => mark.kind === "input" || !answered.has(mark.tick));
  return [
    marksLane(WORDS.expectations, run.marksOf("passed", "failed", "error")),
    marksLane(WORDS.inputs, inputs),
  ];
}

/** @param {Run} run */
function serverLanes(run) {
  const controller = run.track("controller");
  const barred = new Set(effectTracks(run).map(({ path }) => term("effect", path.at(-2))));
  /** @param {Mark} mark */
  const isOther = ({ kind, label }) => !SHOWN_ELSEWHERE.has(kind) && !(EFFECT_EVENTS.has(kind) && barred.has(label));
  const windows = run.under("windows");
  return [
    barsLane(WORDS.controller, controller.varies ? controller.runs() : [], 26),
    barsLane(WORDS.form, run.track("form").runs(), 26),
    barsLane(WORDS.state, run.states, 34),
    ...windows.map((track, hue) => stripLane(term("window", track.path[1]), track, () => colours.hue(hue + 2))),
    marksLane(WORDS.executes, run.marksOf("execute")),
    marksLane(WORDS.hits, run.marksOf("hit", "hurt")),
    marksLane(WORDS.otherEvents, run.marks.filter(isOther)),
  ];
}

/**
 * A track for each effect on the player, and then on each target.
 * @param {Run} run
 */
function effectTracks(run) {
  return [...run.under("effects"), ...run.under("targets")]
    .filter(({ path }) => path.at(-3) === "effects" && path.at(-1) === "type");
}

/**
 * A bar ends where the stacks change, and says how many there are.
 * @param {Run} run
 * @returns {Lane[]}
 */
function effectLanes(run) {
  return effectTracks(run).map((track) => {
    const path = track.path.slice(0, -1);
    const [effect, onTarget] = [term("effect", path.at(-1)), path[0] === "targets"];
    const stacks = run.track(...path, "stacks");
    const changes = Array.from(stacks.numbers, (_, tick) => ({ tick }))
      .filter(({ tick }) => stacks.numbers[tick] > 0 && stacks.numbers[tick] !== stacks.numbers[tick - 1]);
    const bars = splitAt(track.runs(), changes).map(({ start, end }) => {
      return { start, end, value: stacks.at(start) === null ? null : `×${stacks.at(start)}` };
    });
    const name = onTarget ? say("effectOn", { effect, target: path[1] }) : effect;
    return { name, bars, height: 20, paint: barsPainter(bars, () => colours.hue(onTarget ? 6 : 4), "onHue", 2.5) };
  });
}

/** @param {Run} run */
function resourceLanes(run) {
  /** @param {Track} track */
  const numeric = (track) => track.values.some((value) => typeof value === "number");
  const targets = run.under("targets").filter((track) => track.path[2] === "health" && track.varies);
  return [
    numberLane(WORDS.health, run.track("health"), 2),
    ...run.under("resources").map((track) => numberLane(track.path[1], track, 0)),
    ...run.under("vars").filter(numeric).map((track) => numberLane(`var.${track.path[1]}`, track, 4)),
    ...targets.map((track) => numberLane(say("targetHealth", { target: track.path[1] }), track, 6)),
  ];
}

/** @param {Run} run */
function clientLanes(run) {
  const moveLimit = run.track("move_limit");
  const parameters = run.under("params").filter((track) => track.varies);
  return [
    ...run.subs.map((sub) => subLane(run, sub)),
    marksLane(WORDS.clipEvents, run.marksOf("clip_event")),
    ...parameters.map((track) => numberLane(track.path[1], track, 4)),
    ...(moveLimit.varies ? [numberLane(WORDS.moveLimit, moveLimit, 0)] : []),
    ...run.under("locks").map((track) => stripLane(say("lock", { lock: track.path[1] }), track, () => colours.clay)),
  ];
}

/**
 * A sub-controller's states, above its blend weights.
 * @param {Run} run
 * @param {SubController} sub
 * @returns {Lane}
 */
function subLane(run, { name, clips }) {
  const strip = 20;
  const changes = run.marksOf("client_state").filter((mark) => mark.label === name);
  const bars = splitAt(run.track("client", name, "state").runs(), changes);
  const states = barsPainter(bars, () => colours.line, "ink", 2);
  const weights = weightsPainter(clips, run.clipHues, run.track("client", name, "suppressed").runs());
  /** @type {Painter} */
  const paint = (pen, view, height) => {
    states(pen, view, strip);
    pen.translate(0, strip);
    weights(pen, view, height - strip);
    pen.translate(0, -strip);
  };
  return { name, bars, height: 64, paint };
}
