// The plain figure's walk. It only shows that a body moves: nothing in a run depends on it.

/** @import { Model } from "./model.js" */

/** @type {Record<string, number>} In radians, at full pace. */
const SWINGS = { right_arm: -0.5, left_arm: 0.5, right_leg: 0.7, left_leg: -0.7 };
const FULL_PACE = 0.25;
const RADIANS_A_TICK = 0.6;

/**
 * The matrices of report/scene/plain_figure.py.
 * @param {Model} model
 * @param {number} time In ticks.
 * @param {number} pace In blocks a tick.
 */
export function walking({ bones, rest }, time, pace) {
  const share = Math.min(1, pace / FULL_PACE) * Math.sin(time * RADIANS_A_TICK);
  const matrices = [...rest];
  bones.forEach((name, bone) => {
    const angle = (SWINGS[name] ?? 0) * share;
    matrices.splice(12 * bone + 3, 6, 0, Math.cos(angle), Math.sin(angle), 0, -Math.sin(angle), Math.cos(angle));
  });
  return matrices;
}
