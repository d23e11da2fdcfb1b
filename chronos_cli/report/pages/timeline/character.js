// The character: its pose on the chosen tick, seen through a camera that can be turned.

import { colours } from "../shared/colours.js";
import { byId, find, onDrag } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";
import { SHARED } from "../shared/page_data.js";
import { Raster } from "../shared/raster.js";
import { bodyOf, posedBoxes } from "../shared/skeleton.js";
import { AXES, times } from "../shared/vectors.js";
import { showPose } from "./frame_panel.js";
/** @import { Pen } from "../shared/canvas.js" */
/** @import { Body, BonePose, Box, Shape } from "../shared/skeleton.js" */
/** @import { Vector } from "../shared/vectors.js" */
/** @import { Run, Take } from "./run.js" */

/** @type {Map<string, Shape>} */
const SHAPES = new Map(SHARED.shapes);

/** @param {Take} take */
const shapeOf = (take) => /** @type {Shape} */ (SHAPES.get(take.model));

const POSE_CHANNELS = 10;
const BLOCK = 16;
// Drawn at twice its size, which smooths the edges.
const OVERSAMPLING = 2;

/** @param {Take} take */
async function inflatePoses(take) {
  const packed = Uint8Array.from(atob(take.poses), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  take.numbers = new Float32Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {Take} take
 * @param {number} tick
 * @returns {BonePose[]}
 */
export function posesAt(take, tick) {
  const { numbers = [] } = take;
  return shapeOf(take).bones.map((_, bone) => {
    /** @param {number} number */
    const channel = (number) => numbers[(bone * POSE_CHANNELS + number) * take.ticks + tick - take.start];
    /** @param {number} first */
    const vector = (first) => AXES.map((axis) => channel(first + axis));
    return { rotation: vector(0), position: vector(3), scale: vector(6), clip: take.clips[channel(9)] ?? null };
  });
}

export class Character {
  canvas = find("#figure canvas", HTMLCanvasElement);
  byClip = find("#by-clip", HTMLInputElement);
  poseTable = find("#pose", HTMLDetailsElement);
  // A model faces towards -z, so this sees it from the front, a little to its right.
  yaw = 145;
  pitch = 14;
  zoom = 1;
  /** @type {Take[]} */
  takes = [];
  /** @type {Map<string | null, number>} */
  clipHues = new Map();
  /** @type {number | null} */
  drawnTick = null;
  /** @type {Raster | undefined} */
  raster;

  /** @param {() => void} changed */
  constructor(changed) {
    this.invalidate = () => {
      this.drawnTick = null;
      changed();
    };
    this.listen();
  }

  /** @param {Run} run */
  open(run) {
    this.takes = run.takes;
    this.clipHues = run.clipHues;
    for (const take of run.takes) {
      const boxes = posedBoxes(shapeOf(take), []);
      take.body = boxes.length ? bodyOf(boxes) : null;
      inflatePoses(take).then(this.invalidate);
    }
    byId("figure").hidden = !run.takes.some((take) => take.body);
    this.invalidate();
  }

  /** @param {number} tick */
  draw(tick) {
    if (tick === this.drawnTick) return;
    this.drawnTick = tick;
    const take = this.takes.find(({ start, ticks, numbers }) => numbers && start <= tick && tick < start + ticks);
    this.poseTable.hidden = !take;
    this.canvas.hidden = !take?.body;
    if (!take) return;
    const [shape, poses] = [shapeOf(take), posesAt(take, tick)];
    if (this.poseTable.open) showPose(shape.bones, poses);
    if (take.body) this.paint(posedBoxes(shape, poses), take.body);
  }

  /**
   * @param {Box[]} boxes
   * @param {Body} body
   */
  paint(boxes, { bounds, shift }) {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth * OVERSAMPLING, canvas.clientHeight * OVERSAMPLING];
    if (this.raster?.width !== width || this.raster.height !== height) {
      this.raster = new Raster(width, height);
      Object.assign(canvas, { width, height });
    }
    const reach = Math.max(...bounds.size, 1);
    // The camera stands still, unless root motion would carry the character out of sight.
    const target = shift(boxes).map((by, axis) => bounds.middle[axis] + by - clamp(by, -reach / 6, reach / 6));
    const scale = (0.7 * this.zoom * Math.min(width, height)) / reach;
    const camera = new DOMMatrix().translate(width / 2, height / 2).scale(scale, -scale, scale)
      .rotate(this.pitch, 0, 0).rotate(0, this.yaw, 0).translate(...times(target, -1));
    this.raster.clear();
    for (const { matrix, clip } of boxes) this.raster.box(camera.multiply(matrix), this.colourOf(clip));
    const pen = /** @type {Pen} */ (canvas.getContext("2d"));
    pen.putImageData(this.raster.image, 0, 0);
    paintGround(pen, camera, target);
  }

  /** @param {string | null} clip */
  colourOf(clip) {
    const hue = this.byClip.checked ? this.clipHues.get(clip) : undefined;
    const colour = hue === undefined ? colours.clay : colours.hue(hue);
    return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  }

  /**
   * @param {number} right
   * @param {number} down
   * @param {number} closer
   */
  move(right, down, closer = 0) {
    this.yaw += right;
    this.pitch = clamp(this.pitch + down, -89, 89);
    this.zoom = clamp(this.zoom * 1.15 ** closer, 0.25, 4);
    this.invalidate();
  }

  listen() {
    /** @type {Map<string, [right: number, down: number, closer?: number]>} */
    const moves = new Map([
      ["ArrowLeft", [-15, 0]], ["ArrowRight", [15, 0]], ["ArrowUp", [0, -10]], ["ArrowDown", [0, 10]],
      ["+", [0, 0, 1]], ["=", [0, 0, 1]], ["-", [0, 0, -1]],
    ]);
    onDrag(this.canvas, (_, dx, dy) => this.move(0.7 * dx, 0.5 * dy));
    // Only Tab gives it the arrow keys: after a drag they still step through the run.
    this.canvas.addEventListener("mousedown", (event) => event.preventDefault());
    this.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.move(0, 0, -event.deltaY / 100);
    }, { passive: false });
    this.canvas.addEventListener("keydown", (event) => {
      const move = moves.get(event.key);
      if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.move(...move);
    });
    this.byClip.addEventListener("change", this.invalidate);
    this.poseTable.addEventListener("toggle", this.invalidate);
  }
}

/**
 * Behind the character: a line every half block, and an arrow that points ahead.
 * @param {Pen} pen
 * @param {DOMMatrix} camera
 * @param {Vector} target
 */
function paintGround(pen, camera, target) {
  const step = BLOCK / 2;
  const [x, , z] = target.map((at) => Math.round(at / step) * step);
  /** @type {(colour: string, ...points: number[][]) => void} */
  const stroke = (colour, ...points) => {
    pen.beginPath();
    for (const point of points.map(([dx, dz]) => camera.transformPoint({ x: x + dx, y: 0, z: z + dz }))) {
      pen.lineTo(point.x, point.y);
    }
    pen.strokeStyle = colour;
    pen.stroke();
  };
  pen.globalCompositeOperation = "destination-over";
  pen.lineWidth = OVERSAMPLING;
  stroke(colours.accent, [-3, 3 - BLOCK], [0, -BLOCK], [3, 3 - BLOCK]);
  for (let offset = -BLOCK; offset <= BLOCK; offset += step) {
    stroke(`${colours.faint}50`, [offset, -BLOCK], [offset, BLOCK]);
    stroke(`${colours.faint}50`, [-BLOCK, offset], [BLOCK, offset]);
  }
}
