// Turning and zooming a camera with the pointer and the keys.

import { onDrag } from "../../shared/dom.js";
import { clamp } from "../../shared/numbers.js";

/** @type {Map<string, [right: number, down: number, closer?: number]>} */
const MOVES = new Map([
  ["ArrowLeft", [-15, 0]], ["ArrowRight", [15, 0]], ["ArrowUp", [0, -10]], ["ArrowDown", [0, 10]],
  ["+", [0, 0, 1]], ["=", [0, 0, 1]], ["-", [0, 0, -1]],
]);

/** How far the user has moved the camera from where it starts. */
export class Orbit {
  yaw = 0;
  pitch = 16;
  zoom = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} moved
   */
  constructor(canvas, moved) {
    this.moved = moved;
    onDrag(canvas, (_, dx, dy) => this.move(0.7 * dx, 0.5 * dy));
    // Only Tab gives it the arrow keys: after a drag they still step through the run.
    canvas.addEventListener("mousedown", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.move(0, 0, -event.deltaY / 100);
    }, { passive: false });
    canvas.addEventListener("keydown", (event) => {
      const move = MOVES.get(event.key);
      if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.move(...move);
    });
  }

  /**
   * @param {number} right
   * @param {number} down
   * @param {number} closer
   */
  move(right, down, closer = 0) {
    this.yaw += right;
    this.pitch = clamp(this.pitch + down, -89, 89);
    this.zoom = clamp(this.zoom * 1.15 ** closer, 0.25, 6);
    this.moved();
  }
}
