// The bodies and selectors of a run in the arena, as the two views draw them.

import { yawBetween } from "../../shared/motion.js";
import { colourOf, fadingAreas, trailUpTo, ViewFromAbove } from "../../shared/recorded.js";
import { minus, mixed, plus } from "../../shared/vectors.js";
import { marksBetween } from "../run.js";
/** @import { Vector } from "../../shared/vectors.js" */
/** @import { ArenaData, Part, Run } from "../run.js" */

// In blocks. A run that roams wider than this is followed, and any other is seen whole.
const WIDEST_STILL_VIEW = 20;
const MARGINS = [2.5, 0, 1.5];

/**
 * @param {Part} part
 * @param {number} tick
 * @returns {Vector}
 */
const positionOf = (part, tick) => JSON.parse(String(part.track("position").at(tick)));

/**
 * How far it has moved over the ground since the tick before.
 * @param {Part} part
 * @param {number} tick
 */
function paceOf(part, tick) {
  const [x, , z] = minus(positionOf(part, tick), positionOf(part, Math.max(0, tick - 1)));
  return Math.hypot(x, z);
}

export class Arena {
  /**
   * @param {Run} run
   * @param {ArenaData} data
   */
  constructor(run, data) {
    this.run = run;
    this.data = data;
    this.parts = [run, ...run.targets];
    const visited = this.parts.flatMap((part) => part.track("position").values.map((text) => JSON.parse(`${text}`)));
    const extents = data.outlines.map((loops) => loops.flat().map(([x, z]) => [x, 0, z]));
    const reached = data.selections.flatMap(({ origin, outline }) => extents[outline].map((at) => plus(origin, at)));
    this.above = new ViewFromAbove([[...visited, ...reached], visited], WIDEST_STILL_VIEW, MARGINS);
  }

  /**
   * @param {number} tick
   * @param {number} fraction Of the way to the next tick.
   */
  bodiesAt(tick, fraction) {
    const found = new Set(marksBetween(this.data.selections, tick, tick).flatMap(({ inside }) => inside));
    const next = Math.min(tick + 1, this.run.ticks - 1);
    return this.parts.map((part, number) => {
      const [yaw, health] = [part.track("yaw"), part.track("health")];
      return {
        part,
        name: part.label,
        position: mixed(positionOf(part, tick), positionOf(part, next), fraction),
        pace: paceOf(part, tick) * (1 - fraction) + paceOf(part, next) * fraction,
        yaw: yawBetween(Number(yaw.at(tick)), Number(yaw.at(next)), fraction),
        colour: colourOf(number),
        health: Math.min(1, Number(health.at(tick)) / (health.max || 1)),
        found: found.has(number),
      };
    });
  }

  /** @param {number} tick */
  areasAt(tick) {
    return fadingAreas(this.data.selections, this.data.outlines, tick);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} tick
   * @param {number} fraction
   */
  drawFromAbove(canvas, tick, fraction) {
    const bodies = this.bodiesAt(tick, fraction).map((body) => {
      return { ...body, trail: trailUpTo((when) => positionOf(body.part, when), tick) };
    });
    const { wall, bodyWidth } = this.data;
    return this.above.draw(canvas, { wall, bodyWidth, bodies, areas: this.areasAt(tick) });
  }
}
