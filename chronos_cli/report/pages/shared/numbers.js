// Small helpers for numbers and sorted lists.

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {number} number */
export const rounded = (number) => Number(number.toFixed(4));

/**
 * How many of the sorted items come before the first for which `reached` holds.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} reached
 */
export function countBefore(items, reached) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (reached(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
