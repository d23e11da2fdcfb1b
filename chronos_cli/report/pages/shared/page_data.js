// What Python hands to every page: its translated words, and the length of a tick.

import { byId } from "./dom.js";

export const SHARED = JSON.parse(byId("shared").textContent);

/** @type {Record<string, string>} */
export const WORDS = SHARED.words;

/** @type {number} */
export const TICK_MS = SHARED.tickMs;

/**
 * @param {string} word
 * @param {Record<string, unknown>} values
 */
export const say = (word, values) => WORDS[word].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
