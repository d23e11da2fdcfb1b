// One script's recorded run, to look things up in. Names from a pack are keys of Maps only, never of objects.

import { colours } from "../shared/colours.js";
import { countBefore } from "../shared/numbers.js";
import { say, WORDS } from "../shared/page_data.js";
import { Track } from "./track.js";
/** @import { TakeData } from "./pictures/figures.js" */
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
 * @property {string | null} who The target that it is about, or null for the player.
 */

/**
 * Bodies are numbered from the player, who is 0.
 * @typedef {object} ArenaData
 * @property {string[]} targets
 * @property {number} wall
 * @property {number} bodyWidth
 * @property {number[][][][]} outlines
 * @property {{tick: number, by: number, origin: number[], outline: number, inside: number[]}[]} selections
 */

/**
 * @typedef {object} RunData
 * @property {string} name
 * @property {boolean} ok
 * @property {string} summary
 * @property {string[]} notices
 * @property {TakeData[]} takes
 * @property {number[]} rise
 * @property {[foot: string, height: number][]} steps
 * @property {ArenaData | null} arena
 * @property {number} ticks
 * @property {TrackData[]} tracks
 * @property {string[][]} notes
 * @property {[tick: number, note: number, since?: number][]} marks
 */

/** What belongs to one in a run: the player, a target in the arena, or a viewer. */
export class Part {
  /** @type {Map<string, number>} The same for all the parts of a run. */
  clipHues = new Map();

  /**
   * @param {string | null} who
   * @param {string} label
   * @param {number} ticks
   * @param {TrackData[]} tracks
   * @param {Mark[]} marks
   */
  constructor(who, label, ticks, tracks, marks) {
    this.who = who;
    this.label = label;
    this.ticks = ticks;
    this.ownMarks = marks;
    this.tracks = tracks.map((track) => new Track(track, ticks));
    this.byPath = new Map(this.tracks.map((track) => [JSON.stringify(track.path), track]));
    /** @type {SubController[]} */
    this.subs = this.under("client")
      .filter(({ path }) => path[2] === "state")
      .map(({ path }) => ({ name: path[1], clips: this.under("client", path[1], "clips") }));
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
    return this.ownMarks.filter((mark) => kinds.includes(mark.kind));
  }
}

/** The player's part, which holds the others. `marks` are everyone's. */
export class Run extends Part {
  /** @param {RunData} data */
  constructor({ name, ok, summary, notices, takes, rise, steps, arena, ticks, tracks, notes, marks: numbered }) {
    /** @type {Mark[]} */
    const marks = numbered.map(([tick, note, since = tick]) => {
      const [kind, label, text, place, source, answer, who] = notes[note];
      return { tick, since, kind, label, text, place, source, answer, who };
    });
    marks.forEach((mark, index) => {
      let later = index;
      while (mark.answer && !mark.reply) if (marks[++later].kind === mark.answer) mark.reply = marks[later];
    });
    super(null, WORDS.player, ticks, tracks, marks.filter(({ who }) => who === null));
    this.name = name;
    this.ok = ok;
    this.summary = summary;
    this.notices = notices;
    this.takes = takes;
    // The arena's floor is level, whatever the rig is told.
    this.rise = arena ? [0, 0] : rise;
    this.steps = arena ? [] : steps;
    this.arena = arena;
    this.marks = marks;
    this.refusals = this.marksOf("refused");
    this.failures = marks.filter(({ kind }) => kind === "failed" || kind === "error");
    /** @type {(key: string, whose: string) => TrackData[]} */
    const tracksOf = (key, whose) => tracks.filter(({ path }) => path[0] === key && path[1] === whose)
      .map((track) => ({ ...track, path: track.path.slice(2) }));
    this.targets = (arena?.targets ?? []).map((target) => {
      return new Part(target, target, ticks, tracksOf("targets", target), marks.filter(({ who }) => who === target));
    });
    this.viewers = [...new Set(this.under("viewers").map(({ path }) => path[1]))].map((viewer) => {
      return new Part(viewer, say("viewer", { name: viewer }), ticks, tracksOf("viewers", viewer), []);
    });
    const parts = [this, ...this.targets, ...this.viewers];
    const hues = huesOfClips(parts.flatMap((part) => part.subs.map((sub) => sub.clips)));
    for (const part of parts) part.clipHues = hues;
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
