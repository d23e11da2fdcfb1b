// One recorded run, as report/fight/replays.py packs it, and its picture from above.

import { yawBetween } from "../shared/motion.js";
import { inflated } from "../shared/packing.js";
import { SHARED } from "../shared/page_data.js";
import { colourOf, FADE_TICKS, fadingAreas, trailUpTo, ViewFromAbove } from "../shared/recorded.js";
import { mixed } from "../shared/vectors.js";
/** @import { Area } from "../shared/scene.js" */
/** @import { Vector } from "../shared/vectors.js" */

/**
 * @typedef {object} Recorded
 * @property {string} title
 * @property {string[]} doubts
 * @property {number} first The tick of the simulation that is tick 0 here.
 * @property {number} wall
 * @property {{name: string, health: number | null, changes: number[][], moves: [string, number, number][]}[]} bodies
 * @property {[tick: number, by: number, victim: number, damage: number, immune: boolean][]} hits
 * @property {[tick: number, by: number, origin: Vector, outline: number][]} selections
 */
/** @typedef {{steps: number, outlines: Area["loops"][], runs: Recorded[]}} Recordings */

// In blocks. A run that roams wider than this is followed, and any other is seen whole.
const WIDEST_STILL_VIEW = 14;
const MARGINS = [7, 0, 5];

/** @returns {Promise<Recordings>} */
export const loadRecordings = async () => JSON.parse(new TextDecoder().decode(await inflated(SHARED.replays)));

export class Replay {
  /**
   * @param {Recordings} recordings
   * @param {Recorded} recorded
   */
  constructor({ steps, outlines }, recorded) {
    this.recorded = recorded;
    this.outlines = outlines;
    this.bodies = recorded.bodies.map((body) => {
      const [x, z, yaws, taken] = body.changes.map((changes) => {
        let sum = 0;
        return changes.map((change) => (sum += change) / steps);
      });
      return { ...body, yaws, taken, places: x.map((across, tick) => [across, 0, z[tick]]) };
    });
    this.lastTick = this.bodies[0].places.length - 1;
    this.selections = recorded.selections.map(([tick, by, origin, outline]) => ({ tick, by, origin, outline }));
    this.above = new ViewFromAbove([this.bodies.flatMap((body) => body.places)], WIDEST_STILL_VIEW, MARGINS);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} time In ticks, which need not be whole.
   */
  draw(canvas, time) {
    const { hits, wall } = this.recorded;
    const tick = Math.floor(time);
    const next = Math.min(tick + 1, this.lastTick);
    /** @param {number} when */
    const isRecent = (when) => when <= tick && when > tick - FADE_TICKS;
    const bodies = this.bodies.map(({ name, places, yaws, health, taken }, number) => ({
      name,
      position: mixed(places[tick], places[next], time - tick),
      yaw: yawBetween(yaws[tick], yaws[next], time - tick),
      colour: colourOf(number),
      trail: trailUpTo((when) => places[when], tick),
      health: health ? Math.min(1, Math.max(0, 1 - taken[tick] / health)) : undefined,
      found: hits.some(([when, , victim, damage]) => victim === number && damage > 0 && isRecent(when)),
    }));
    const areas = fadingAreas(this.selections, this.outlines, tick);
    this.above.draw(canvas, { wall, bodyWidth: SHARED.bodyWidth, bodies, areas });
  }
}
