// The socket to the server, and the shapes of what comes through it.

import { SHARED } from "../shared/page_data.js";
/** @import { Drawing } from "../shared/model.js" */
/** @import { Matrices } from "../shared/motion.js" */
/** @import { Vector } from "../shared/vectors.js" */

/** @typedef {{ms: number, handle?: number, saved?: number | null, shared?: string}} Point */
/** @typedef {[kind: string, name: string]} Choice */

/**
 * @typedef {object} Bar
 * @property {string} name
 * @property {Point | null} duration
 * @property {{kind: string, start: Point, end: Point}[]} windows
 * @property {{kind: string, name: string, at: Point}[]} marks
 */

/**
 * See play/stage.py.
 * @typedef {object} Stage
 * @property {"stage"} type
 * @property {number} number
 * @property {string} pack
 * @property {string | null} script
 * @property {Choice[]} players
 * @property {Choice[]} opponents
 * @property {{player: Choice, opponent: Choice, bot: string, ping: number}} lineup
 * @property {number} wall
 * @property {number} bodyWidth
 * @property {string[]} codes The keys that do something.
 * @property {{keys: [code: string, cap: string][], label: string}[]} keys
 * @property {Bar[]} bars
 * @property {{place: string, rule: string, text: string, fix: string}[]} errors
 * @property {number} tuned
 * @property {string} diff
 * @property {string[]} shared
 */

/**
 * @typedef {object} Body
 * @property {string} name
 * @property {Vector} position
 * @property {number} yaw
 * @property {number} health
 * @property {number} maxHealth
 * @property {string | null} state
 * @property {string[]} windows
 * @property {number} model
 * @property {Matrices | null} matrices
 */

/** @typedef {{kind: string, text: string, headline: string, at: number | null}} Note */
/** @typedef {{on: number, damage: number, outcome: string}} Hit `on` is a position in `bodies`. */

/**
 * See play/match.py. The player is the first of `bodies`.
 * @typedef {object} Frame
 * @property {"frame"} type
 * @property {number} tick
 * @property {[number, number]} span
 * @property {number[]} models
 * @property {Body[]} bodies
 * @property {{by: number, origin: Vector, loops: number[][][], found: boolean}[]} areas
 * @property {Hit[]} hits
 * @property {Note[]} notes
 * @property {{name: string, time: number, duration: number} | null} move
 * @property {{keys: string, state: string, link: boolean, ready: boolean, queued: boolean, cooling: number}[]} next
 * @property {[string, string][]} meters
 * @property {number} turned
 * @property {"won" | "lost" | null} result
 * @property {boolean} over
 * @property {boolean} running
 * @property {boolean} paused
 * @property {boolean} replaying
 * @property {number} speed
 */

/** @typedef {Stage | Frame | {type: "model", number: number, drawing: Drawing}} News */
/** @typedef {(type: string, fields?: object) => void} Send */
/** @typedef {"open" | "gone" | "replaced"} Status */

const REPLACED = SHARED.replacedCode;
const RETRY_MS = 2000;

export class Link {
  /** @type {WebSocket | null} */
  socket = null;

  /**
   * @param {(news: News) => void} heard
   * @param {(status: Status) => void} changed
   */
  constructor(heard, changed) {
    this.heard = heard;
    this.changed = changed;
    // From here on the cookie serves, and the token stays out of screenshots.
    this.query = location.search;
    history.replaceState(null, "", "/");
  }

  connect() {
    const socket = (this.socket = new WebSocket(`ws://${location.host}/socket${this.query}`));
    socket.onopen = () => this.changed("open");
    socket.onmessage = (event) => this.heard(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      this.changed(code === REPLACED ? "replaced" : "gone");
      if (code !== REPLACED) setTimeout(() => this.connect(), RETRY_MS);
    };
  }

  /** @type {Send} */
  send = (type, fields = {}) => {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify({ type, ...fields }));
  };
}
