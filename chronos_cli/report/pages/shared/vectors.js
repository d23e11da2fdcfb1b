// Arithmetic on three numbers.

/** @typedef {number[]} Vector */

export const AXES = [0, 1, 2];

/**
 * @param {Vector} a
 * @param {Vector} b
 */
export const plus = (a, b) => a.map((part, axis) => part + b[axis]);

/**
 * @param {Vector} vector
 * @param {number} factor
 */
export const times = (vector, factor) => vector.map((part) => part * factor);

/**
 * @param {Vector} a
 * @param {Vector} b
 */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * @param {Vector} a
 * @param {Vector} b
 */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/**
 * @param {Vector} a
 * @param {Vector} b
 */
export const minus = (a, b) => a.map((part, axis) => part - b[axis]);

/**
 * @param {Vector} a
 * @param {Vector} b
 * @param {number} fraction
 */
export const mixed = (a, b, fraction) => a.map((part, axis) => part + (b[axis] - part) * fraction);

/**
 * Of length 1, unless it has no length.
 * @param {Vector} vector
 */
export const unit = (vector) => times(vector, 1 / (Math.hypot(...vector) || 1));

/**
 * The box around some points.
 * @param {Vector[]} points
 */
export function boundsOf(points) {
  const low = AXES.map((axis) => points.reduce((least, point) => Math.min(least, point[axis]), Infinity));
  const high = AXES.map((axis) => points.reduce((most, point) => Math.max(most, point[axis]), -Infinity));
  return { middle: mixed(low, high, 0.5), size: minus(high, low) };
}
