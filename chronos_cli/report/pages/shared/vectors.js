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
