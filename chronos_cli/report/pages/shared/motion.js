// What lies between two ticks. Python gives each bone a matrix of 12 numbers: its x, y and z axes, and its pivot.

import { AXES, cross, dot, mixed, plus, times, unit } from "./vectors.js";
/** @import { Vector } from "./vectors.js" */

/** @typedef {number[] | Float32Array} Matrices */

const MATRIX_SIZE = 12;

/**
 * A bone's three axes, and then its pivot.
 * @param {Matrices} matrices
 * @param {number} bone
 */
export function columnsOf(matrices, bone) {
  return [0, 3, 6, 9].map((column) => AXES.map((axis) => matrices[bone * MATRIX_SIZE + column + axis]));
}

/**
 * Each bone turns the short way. To mix the numbers alone would shrink a blade in the middle of a quick swing.
 * @param {Matrices} from
 * @param {Matrices} to
 * @param {number} fraction
 * @returns {Matrices}
 */
export function matricesBetween(from, to, fraction) {
  if (!fraction) return from;
  return Array.from({ length: from.length / MATRIX_SIZE }, (_, bone) => {
    const [before, after] = [columnsOf(from, bone), columnsOf(to, bone)];
    const pairs = AXES.map((axis) => [unit(before[axis]), unit(after[axis])]);
    const spin = pairs.map(([a, b]) => cross(a, b)).reduce(plus);
    const [sine, cosine] = [Math.hypot(...spin) / 2, (pairs.reduce((sum, [a, b]) => sum + dot(a, b), 0) - 1) / 2];
    // Half a turn has no short way.
    if (sine < 1e-3 && cosine < -0.9) return (fraction < 0.5 ? before : after).flat();
    const [hinge, angle] = [unit(spin), sine < 1e-3 ? 0 : Math.atan2(sine, cosine)];
    const axes = AXES.map((axis) => {
      return turned(mixed(before[axis], turned(after[axis], hinge, -angle), fraction), hinge, angle * fraction);
    });
    return [...axes.flat(), ...mixed(before[3], after[3], fraction)];
  }).flat();
}

/**
 * In degrees, the short way.
 * @param {number} from
 * @param {number} to
 * @param {number} fraction
 */
export const yawBetween = (from, to, fraction) => from + (to - from - 360 * Math.round((to - from) / 360)) * fraction;

/**
 * @param {Vector} vector
 * @param {Vector} hinge
 * @param {number} radians
 */
function turned(vector, hinge, radians) {
  const along = times(hinge, dot(hinge, vector));
  return plus(mixed(along, vector, Math.cos(radians)), times(cross(hinge, vector), Math.sin(radians)));
}
