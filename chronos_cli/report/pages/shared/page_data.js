// What Python hands to every page: its translated words, and the length of a tick.

import { byId } from "./dom.js";

export const SHARED = JSON.parse(byId("shared").textContent);

/** @type {Record<string, string>} */
export const WORDS = SHARED.words;

/** @type {number} */
export const TICK_MS = SHARED.tickMs;
export const TICKS_PER_SECOND = 1000 / TICK_MS;

/**
 * One of the simulator's fixed words, translated. Any other is a name from the pack, and stays as it is.
 * @param {string} field
 * @param {unknown} word
 */
export const term = (field, word) => String(new Map(SHARED.terms[field]).get(word) ?? word);

/**
 * @param {string} word
 * @param {Record<string, unknown>} values
 */
export const say = (word, values) => WORDS[word].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
