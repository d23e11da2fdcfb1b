// The chosen tick's frame, in words.

import { colours } from "../shared/colours.js";
import { byId, element, find } from "../shared/dom.js";
import { say, term, WORDS } from "../shared/page_data.js";
import { marksBetween } from "./run.js";
/** @import { Vector } from "../shared/vectors.js" */
/** @import { BonePose } from "./pictures/figures.js" */
/** @import { Mark, Part, Run, SubController } from "./run.js" */
/** @import { Value } from "./track.js" */

const TOLD_APART = new Set(["controller", "state", "state_time", "windows", "client", "move_limit", "locks"]);
const OF_OTHERS = new Set(["targets", "viewers"]);

/**
 * @param {Run} run
 * @param {number} tick
 */
export function showFrame(run, tick) {
  const state = run.track("state").at(tick);
  const marks = marksBetween(run.marks, tick, tick);
  /** @type {[heading: string, lines: HTMLElement[], className?: string][]} */
  const sections = [
    [WORDS.happened, marks.length ? marks.map(note) : [element("div", "faint", WORDS.nothingHappened)]],
    [WORDS.server, serverRows(run, tick)],
    [WORDS.client, clientRows(run, tick)],
    [WORDS.values, valueRows(run, tick)],
  ];
  for (const part of [...run.viewers, ...run.targets]) {
    sections.splice(-1, 0, [part.label, [...serverRows(part, tick), ...clientRows(part, tick)], "part"]);
  }
  const heading = [element("b", "", state ?? WORDS.noState), element("span", "faint", say("tick", { tick }))];
  const blocks = sections.filter(([, lines]) => lines.length).map(([name, lines, className = ""]) => {
    return element("section", "", element("h2", className, name), ...lines);
  });
  byId("panel").replaceChildren(element("div", "now", ...heading), ...blocks);
}

/**
 * Scrolls the panel to what it says of a mark on the tick that it shows.
 * @param {Run} run
 * @param {Mark} mark
 */
export function revealNote(run, mark) {
  const notes = document.querySelectorAll("#panel .note");
  byId("details").scrollTop = 0;
  notes[marksBetween(run.marks, mark.tick, mark.tick).indexOf(mark.reply ?? mark)].scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} name
 * @param {Value} text
 * @param {string} className
 */
function row(name, text, className = "") {
  return element("div", `row ${className}`, element("span", "", name), element("span", "", text));
}

/** @param {[string, Value][]} pairs */
const rows = (pairs) => pairs.filter(([, text]) => text !== null).map(([name, text]) => row(name, text));

/**
 * @param {Part} part
 * @param {string} key
 * @param {number} tick
 */
const holding = (part, key, tick) => part.under(key).filter((track) => track.at(tick)).map(({ path }) => path[1]);

/**
 * @param {Part} part
 * @param {number} tick
 */
function serverRows(part, tick) {
  const [controller, state, ms] = ["controller", "state", "state_time"].map((key) => part.track(key).at(tick));
  const windows = holding(part, "windows", tick).map((name) => term("window", name));
  return rows([
    [WORDS.controller, controller],
    // The player's is the panel's heading.
    [WORDS.state, part.who === null ? null : state],
    [WORDS.stateTime, state === null ? null : say("ms", { ms })],
    [WORDS.windows, state === null ? null : windows.join(", ") || WORDS.none],
  ]);
}

/**
 * @param {Part} part
 * @param {number} tick
 */
function clientRows(part, tick) {
  const limit = part.track("move_limit").at(tick);
  const locks = holding(part, "locks", tick).join(", ") || WORDS.none;
  return [
    ...part.subs.flatMap((sub) => subRows(part, sub, tick)),
    ...(limit === null ? [] : rows([[WORDS.moveLimit, limit], [WORDS.locks, locks]])),
  ];
}

/** @param {Mark} mark */
export function note({ kind, text, place, source, who }) {
  const made = element("div", `note ${kind}`, text);
  if (who !== null) made.prepend(element("span", "who", who));
  if (place) made.append(element("code", "place", place));
  if (source) made.append(element("code", "source", source));
  return made;
}

/**
 * @param {Part} part
 * @param {SubController} sub
 * @param {number} tick
 */
function subRows(part, { name, clips }, tick) {
  /** @param {string} key */
  const value = (key) => part.track("client", name, key).at(tick);
  if (value("state") === null) return [];
  const parts = [
    value("state"),
    value("segment") !== "play" && term("segment", value("segment")),
    say("seconds", { seconds: value("time") }),
    value("suppressed") && WORDS.suppressed,
  ];
  const weights = clips.filter((clip) => clip.at(tick) !== null).map((clip) => {
    const [clipName, weight, bar] = [clip.path[3], clip.at(tick), element("div", "")];
    const background = colours.hue(part.clipHues.get(clipName) ?? 0);
    Object.assign(bar.style, { width: `${100 * Number(weight)}%`, background });
    const cells = [element("span", "", clipName), element("div", "meter", bar), element("span", "", weight)];
    return element("div", "weight", ...cells);
  });
  return [row(name, parts.filter(Boolean).join(" · "), "sub"), ...weights];
}

/**
 * Under the names that an expectation uses, the player's first. Those that changed on this tick stand out.
 * @param {Run} run
 * @param {number} tick
 */
function valueRows(run, tick) {
  return run.tracks
    .filter((track) => !TOLD_APART.has(track.path[OF_OTHERS.has(track.path[0]) ? 2 : 0]) && track.at(tick) !== null)
    .sort((a, b) => Number(OF_OTHERS.has(a.path[0])) - Number(OF_OTHERS.has(b.path[0])))
    .map((track) => {
      const changed = tick > 0 && track.at(tick) !== track.at(tick - 1);
      return row(track.path.join("."), track.at(tick), changed ? "changed" : "");
    });
}

/**
 * @param {string[]} bones
 * @param {BonePose[]} poses
 */
export function showPose(bones, poses) {
  /** @type {(tag: "td" | "th", texts: string[]) => HTMLElement} */
  const line = (tag, texts) => element("tr", "", ...texts.map((text) => element(tag, "", text)));
  /** @param {Vector} vector */
  const numbers = (vector) => vector.map((part) => Number(part.toFixed(3))).join(", ");
  const lines = poses.map(({ rotation, position, scale }, bone) => {
    return line("td", [bones[bone], ...[rotation, position, scale].map(numbers)]);
  });
  const heading = line("th", [WORDS.bone, WORDS.rotation, WORDS.position, WORDS.scale]);
  find("#pose table", HTMLTableElement).replaceChildren(heading, ...lines);
}
