// One script's recorded run, to look things up in. Names from a pack are keys of Maps only, never of objects.

import { colours } from "../shared/colours.js";
import { countBefore } from "../shared/numbers.js";
import { Track } from "./track.js";
/** @import { Body } from "../shared/skeleton.js" */
/** @import { TrackData, Value } from "./track.js" */

/** @typedef {{start: number, end: number, value?: Value}} Bar `end` is the tick after the last. */
/** @typedef {{name: string, clips: Track[]}} SubController */

/**
 * An event, or the verdict on an expectation.
 * @typedef {object} Mark
 * @property {number} tick
 * @property {number} since The tick on which the expectation began.
 * @property {string} kind
 * @property {string} label
 * @property {string} text
 * @property {string} place
 * @property {string} source The line at that place.
 * @property {string} answer The type of the event that an input led to.
 * @property {Mark} [reply] That event.
 */

/**
 * The ticks on end during which the player has one model.
 * @typedef {object} Take
 * @property {string} model
 * @property {number} start
 * @property {number} ticks
 * @property {string[]} clips
 * @property {string} poses Deflated, in base64.
 * @property {Float32Array} [numbers] The poses, once inflated.
 * @property {Body | null} [body] Null for a model with no cubes.
 */

/**
 * @typedef {object} RunData
 * @property {string} name
 * @property {boolean} ok
 * @property {string} summary
 * @property {string[]} notices
 * @property {Take[]} takes
 * @property {number} ticks
 * @property {TrackData[]} tracks
 * @property {string[][]} notes
 * @property {[tick: number, note: number, since?: number][]} marks
 */

export class Run {
  /** @param {RunData} data */
  constructor({ name, ok, summary, notices, takes, ticks, tracks, notes, marks }) {
    this.name = name;
    this.ok = ok;
    this.summary = summary;
    this.notices = notices;
    this.takes = takes;
    this.ticks = ticks;
    this.tracks = tracks.map((track) => new Track(track, ticks));
    this.byPath = new Map(this.tracks.map((track) => [JSON.stringify(track.path), track]));
    /** @type {Mark[]} */
    this.marks = marks.map(([tick, note, since = tick]) => {
      const [kind, label, text, place, source, answer] = notes[note];
      return { tick, since, kind, label, text, place, source, answer };
    });
    this.marks.forEach((mark, index) => {
      let later = index;
      while (mark.answer && !mark.reply) if (this.marks[++later].kind === mark.answer) mark.reply = this.marks[later];
    });
    this.refusals = this.marksOf("refused");
    this.failures = this.marksOf("failed", "error");
    /** @type {SubController[]} */
    this.subs = this.under("client")
      .filter(({ path }) => path[2] === "state")
      .map(({ path }) => ({ name: path[1], clips: this.under("client", path[1], "clips") }));
    this.clipHues = huesOfClips(this.subs.map((sub) => sub.clips));
    this.states = splitAt(this.track("state").runs(), this.marksOf("enter"));
  }

  /** @param {string[]} path */
  track(...path) {
    return this.byPath.get(JSON.stringify(path)) ?? new Track({ path, gaps: [], values: [], steps: [] }, this.ticks);
  }

  /** @param {string[]} prefix */
  under(...prefix) {
    return this.tracks.filter(({ path }) => prefix.every((key, depth) => path[depth] === key));
  }

  /** @param {string[]} kinds */
  marksOf(...kinds) {
    return this.marks.filter((mark) => kinds.includes(mark.kind));
  }
}

/** @param {number} number */
export const readRun = (number) => new Run(JSON.parse(document.querySelectorAll("script.run")[number].textContent));

/**
 * @template {{tick: number}} T
 * @param {T[]} marks
 * @param {number} first
 * @param {number} last
 */
export function marksBetween(marks, first, last) {
  return marks.slice(
    countBefore(marks, (mark) => mark.tick >= first),
    countBefore(marks, (mark) => mark.tick > last),
  );
}

/**
 * A state that is entered again from itself is two bars, not one.
 * @param {Bar[]} runs
 * @param {{tick: number}[]} entries
 */
export function splitAt(runs, entries) {
  return runs.flatMap((run) => {
    const starts = [...new Set([run.start, ...marksBetween(entries, run.start, run.end - 1).map(({ tick }) => tick)])];
    return starts.map((start, number) => ({ start, end: starts[number + 1] ?? run.end, value: run.value }));
  });
}

/**
 * There are few hues, so a clip takes the next one that no clip which it blends with has.
 * @param {Track[][]} subs
 */
function huesOfClips(subs) {
  /** @type {Map<string, number>} */
  const hues = new Map();
  for (const clips of subs) {
    /** @type {(one: Track, other: Track) => boolean} */
    const meets = (one, other) => one.starts.some((tick) => (one.at(tick) || one.at(tick - 1)) && other.at(tick));
    for (const clip of clips.filter(({ path }) => !hues.has(path[3]))) {
      const met = clips.filter((other) => hues.has(other.path[3]) && (meets(clip, other) || meets(other, clip)));
      const taken = new Set(met.map(({ path }) => hues.get(path[3])));
      const order = colours.hues.map((_, offset) => (hues.size + offset) % colours.hues.length);
      hues.set(clip.path[3], order.find((hue) => !taken.has(hue)) ?? order[0]);
    }
  }
  return hues;
}
