// Passes keys and the mouse to the server, which knows what they mean.

import { isWithin } from "../shared/dom.js";
/** @import { Send } from "./link.js" */

const BUTTONS = new Map([[0, "LEFT"], [2, "RIGHT"]]);
const DEGREES_A_PIXEL = 0.22;
const TURN_EVERY_MS = 20;

export class Input {
  away = true;
  /** In all, in degrees. */
  turned = 0;
  pitch = 17;
  /** @type {string[]} */
  codes = [];
  /** @type {Set<string>} */
  down = new Set();
  /** Where the cursor is over the arena, if it is. @type {number[] | null} */
  cursor = null;
  /** Whether moving the mouse turns the player, as in the game. */
  steers = true;

  /**
   * @param {HTMLElement} arena
   * @param {Send} send
   * @param {Record<string, () => void>} shortcuts For the keys that the pack leaves free.
   * @param {() => void} changed
   */
  constructor(arena, send, shortcuts, changed) {
    this.arena = arena;
    this.send = send;
    this.changed = changed;
    this.listenToKeys(shortcuts);
    this.listenToMouse();
    addEventListener("blur", () => this.leave());
    document.addEventListener("visibilitychange", () => document.hidden && this.leave());
    // Ctrl sprints in the game, and Ctrl+W closes a tab.
    addEventListener("beforeunload", (event) => this.down.has("ControlLeft") && event.preventDefault());
  }

  /** @param {Record<string, () => void>} shortcuts */
  listenToKeys(shortcuts) {
    addEventListener("keydown", (event) => {
      if (event.code === "Escape") return this.leave();
      if (event.metaKey || isWithin(event.target, "dialog")) return;
      if (!this.away && this.codes.includes(event.code)) this.press(event.code, true);
      else if (shortcuts[event.code] && !(event.code === "Enter" && isWithin(event.target, "button, select"))) {
        if (!event.repeat || event.code !== "Enter") shortcuts[event.code]();
      } else return;
      event.preventDefault();
    });
    addEventListener("keyup", (event) => {
      if (this.down.has(event.code)) event.preventDefault();
      this.press(event.code, false);
    });
  }

  listenToMouse() {
    const { arena } = this;
    arena.addEventListener("contextmenu", (event) => event.preventDefault());
    arena.addEventListener("mousedown", (event) => {
      if (isWithin(event.target, "button, #errors")) return;
      if (this.away) return this.enter();
      this.press(BUTTONS.get(event.button), true);
      this.capture();
    });
    addEventListener("mouseup", (event) => this.press(BUTTONS.get(event.button), false));
    arena.addEventListener("mouseleave", () => (this.cursor = null));
    arena.addEventListener("mousemove", (event) => {
      const box = arena.getBoundingClientRect();
      this.cursor = [event.clientX - box.left, event.clientY - box.top];
      if (this.away || !this.steers) return;
      this.turned += event.movementX * DEGREES_A_PIXEL;
      if (document.pointerLockElement) this.pitch = Math.max(4, Math.min(60, this.pitch + event.movementY * 0.12));
    });
    document.addEventListener("pointerlockchange", () => {
      if (!document.pointerLockElement && this.steers) this.leave();
    });
    let sent = 0;
    setInterval(() => {
      if (sent !== this.turned) this.send("turn", { degrees: (sent = this.turned) });
    }, TURN_EVERY_MS);
  }

  enter() {
    this.away = false;
    this.arena.focus();
    this.send("away", { away: false });
    this.send("pause", { paused: false });
    this.changed();
    this.capture();
  }

  /** Where the browser refuses, the mouse still turns the player while it is over the arena. */
  capture() {
    if (this.steers && !document.pointerLockElement) Promise.resolve(this.arena.requestPointerLock?.()).catch(() => {});
  }

  /** The server lets go of every key, and waits. */
  leave() {
    this.away = true;
    this.down.clear();
    this.send("away", { away: true });
    if (document.pointerLockElement) document.exitPointerLock();
    this.changed();
  }

  /** @param {boolean} steers */
  steer(steers) {
    this.steers = steers;
    if (!steers && document.pointerLockElement) document.exitPointerLock();
  }

  /**
   * @param {string | undefined} code
   * @param {boolean} down
   */
  press(code, down) {
    if (!code || this.down.has(code) === down) return;
    this.down[down ? "add" : "delete"](code);
    this.send("key", { code, down });
    this.changed();
  }
}
