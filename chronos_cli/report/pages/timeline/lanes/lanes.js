// Which lanes a run has.

import { colours } from "../../shared/colours.js";
import { say, term, WORDS } from "../../shared/page_data.js";
import { barsPainter } from "./bar_painter.js";
import { numberPainter, weightsPainter } from "./chart_painters.js";
import { heightFor } from "./mark_layout.js";
import { marksPainter } from "./mark_painter.js";
import { splitAt } from "../run.js";
/** @import { Painter } from "./bar_painter.js" */
/** @import { Bar, Mark, Part, Run, SubController } from "../run.js" */
/** @import { Track } from "../track.js" */
/** @import { Viewport } from "../viewport.js" */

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
  /** @type {(heading: string, lanes: Lane[], named?: boolean) => {heading: string, lanes: Lane[], named: boolean}} */
  const group = (heading, lanes, named = false) => {
    return { heading, named, lanes: lanes.filter((lane) => (lane.marks ?? lane.bars)?.length !== 0) };
  };
  // In the arena, a target's effects and health are among its own lanes.
  const targets = run.arena ? [] : run.under("targets");
  const barred = effectTracks(run.under("targets"));
  const hurt = targets.filter((track) => track.path[2] === "health" && track.varies);
  return [
    group(WORDS.player, playerLanes(run)),
    group(WORDS.server, serverLanes(run, barred)),
    group(WORDS.effects, effectLanes(run, targets)),
    group(WORDS.resources, [
      ...resourceLanes(run),
      ...hurt.map((track) => numberLane(say("targetHealth", { target: track.path[1] }), track, 6)),
    ]),
    group(WORDS.client, clientLanes(run)),
    ...run.viewers.map((viewer) => {
      return group(viewer.label, [numberLane(WORDS.detail, viewer.track("lod"), 1), ...clientLanes(viewer)], true);
    }),
    ...run.targets.map((target) => {
      const lanes = [playerLanes(target), serverLanes(target, barred), effectLanes(target), resourceLanes(target)];
      return group(target.label, [...lanes.flat(), ...clientLanes(target)], true);
    }),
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

/** @param {Part} part */
function playerLanes(part) {
  const answered = new Set(part.ownMarks.filter((mark) => mark.answer === "refused").map((mark) => mark.tick));
  const inputs = part.marksOf("input", "refused").filter((mark) => mark.kind === "input" || !answered.has(mark.tick));
  return [
    marksLane(WORDS.expectations, part.marksOf("passed", "failed", "error")),
    marksLane(WORDS.inputs, inputs),
  ];
}

/**
 * @param {Part} part
 * @param {Track[]} onTargets The effects that have bars there.
 */
function serverLanes(part, onTargets) {
  const controller = part.track("controller");
  const barred = new Set([...effectTracks(part.under("effects")), ...onTargets].map(({ path }) => term("effect", path.at(-2))));
  /** @param {Mark} mark */
  const isOther = ({ kind, label }) => !SHOWN_ELSEWHERE.has(kind) && !(EFFECT_EVENTS.has(kind) && barred.has(label));
  const windows = part.under("windows");
  return [
    barsLane(WORDS.controller, controller.varies ? controller.runs() : [], 26),
    barsLane(WORDS.form, part.track("form").runs(), 26),
    barsLane(WORDS.state, part.states, 34),
    ...windows.map((track, hue) => stripLane(term("window", track.path[1]), track, () => colours.hue(hue + 2))),
    marksLane(WORDS.executes, part.marksOf("execute")),
    marksLane(WORDS.hits, part.marksOf("hit", "hurt")),
    marksLane(WORDS.otherEvents, part.ownMarks.filter(isOther)),
  ];
}

/**
 * One for each effect among them.
 * @param {Track[]} tracks
 */
function effectTracks(tracks) {
  return tracks.filter(({ path }) => path.at(-3) === "effects" && path.at(-1) === "type");
}

/**
 * A bar ends where the stacks change, and says how many there are.
 * @param {Part} part
 * @param {Track[]} targets
 * @returns {Lane[]}
 */
function effectLanes(part, targets = []) {
  return effectTracks([...part.under("effects"), ...targets]).map((track) => {
    const path = track.path.slice(0, -1);
    const [effect, onTarget] = [term("effect", path.at(-1)), path[0] === "targets"];
    const stacks = part.track(...path, "stacks");
    const changes = Array.from(stacks.numbers, (_, tick) => ({ tick }))
      .filter(({ tick }) => stacks.numbers[tick] > 0 && stacks.numbers[tick] !== stacks.numbers[tick - 1]);
    const bars = splitAt(track.runs(), changes).map(({ start, end }) => {
      return { start, end, value: stacks.at(start) === null ? null : `×${stacks.at(start)}` };
    });
    const name = onTarget ? say("effectOn", { effect, target: path[1] }) : effect;
    return { name, bars, height: 20, paint: barsPainter(bars, () => colours.hue(onTarget ? 6 : 4), "onHue", 2.5) };
  });
}

/** @param {Part} part */
function resourceLanes(part) {
  /** @param {Track} track */
  const numeric = (track) => track.values.some((value) => typeof value === "number");
  return [
    numberLane(WORDS.health, part.track("health"), 2),
    ...part.under("resources").map((track) => numberLane(track.path[1], track, 0)),
    ...part.under("vars").filter(numeric).map((track) => numberLane(`var.${track.path[1]}`, track, 4)),
  ];
}

/** @param {Part} part */
function clientLanes(part) {
  const moveLimit = part.track("move_limit");
  // A vector is text to the page, and has no one height.
  const parameters = part.under("params").filter((track) => track.varies && typeof track.values[0] !== "string");
  return [
    ...part.subs.map((sub) => subLane(part, sub)),
    marksLane(WORDS.clipEvents, part.marksOf("clip_event")),
    ...parameters.map((track) => numberLane(track.path[1], track, 4)),
    ...(moveLimit.varies ? [numberLane(WORDS.moveLimit, moveLimit, 0)] : []),
    ...part.under("locks").map((track) => stripLane(say("lock", { lock: track.path[1] }), track, () => colours.clay)),
  ];
}

/**
 * A sub-controller's states, above its blend weights.
 * @param {Part} part
 * @param {SubController} sub
 * @returns {Lane}
 */
function subLane(part, { name, clips }) {
  const strip = 20;
  const changes = part.marksOf("client_state").filter((mark) => mark.label === name);
  const bars = splitAt(part.track("client", name, "state").runs(), changes);
  const states = barsPainter(bars, () => colours.line, "ink", 2);
  const weights = weightsPainter(clips, part.clipHues, part.track("client", name, "suppressed").runs());
  /** @type {Painter} */
  const paint = (pen, view, height) => {
    states(pen, view, strip);
    pen.translate(0, strip);
    weights(pen, view, height - strip);
    pen.translate(0, -strip);
  };
  return { name, bars, height: 64, paint };
}
