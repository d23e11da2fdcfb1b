// One recorded run, as report/fight/replays.py packs it, and its picture from above.

import { colours } from "../shared/colours.js";
import { yawBetween } from "../shared/motion.js";
import { drawOverhead, FADE_TICKS } from "../shared/overhead.js";
import { inflated } from "../shared/packing.js";
import { SHARED } from "../shared/page_data.js";
import { boundsOf, mixed, plus } from "../shared/vectors.js";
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

const TRAIL_TICKS = 20;
// In blocks. A run that roams wider than this is followed, and any other is seen whole.
const WIDEST_STILL_VIEW = 14;
const MARGINS = [7, 0, 5];
const BODY_HUES = [0, 6];

/** @param {number} number */
export const colourOf = (number) => colours.hue(BODY_HUES[number] ?? number);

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
    const whole = boundsOf(this.bodies.flatMap((body) => body.places));
    this.whole = Math.max(...whole.size) <= WIDEST_STILL_VIEW ? whole : null;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} time In ticks, which need not be whole.
   */
  draw(canvas, time) {
    const { hits, selections, wall } = this.recorded;
    const tick = Math.floor(time);
    const next = Math.min(tick + 1, this.lastTick);
    /** @param {number} when */
    const isRecent = (when) => when <= tick && when > tick - FADE_TICKS;
    const bodies = this.bodies.map(({ name, places, yaws, health, taken }, number) => ({
      name,
      position: mixed(places[tick], places[next], time - tick),
      yaw: yawBetween(yaws[tick], yaws[next], time - tick),
      colour: colourOf(number),
      trail: places.slice(Math.max(0, tick - TRAIL_TICKS), tick + 1),
      health: health ? Math.min(1, Math.max(0, 1 - taken[tick] / health)) : undefined,
      found: hits.some(([when, , victim, damage]) => victim === number && damage > 0 && isRecent(when)),
    }));
    const areas = selections.filter(([when]) => isRecent(when)).map(([when, by, origin, outline]) => (
      { origin, loops: this.outlines[outline], colour: colourOf(by), opacity: 1 - (tick - when) / FADE_TICKS }
    ));
    const { middle, size } = this.whole ?? boundsOf(bodies.map((body) => body.position));
    const least = this.whole ? 0 : WIDEST_STILL_VIEW / 2;
    const room = plus(size.map((blocks) => Math.max(blocks, least)), MARGINS);
    drawOverhead(canvas, { middle, size: room, wall, bodyWidth: SHARED.bodyWidth, bodies, areas });
  }
}
