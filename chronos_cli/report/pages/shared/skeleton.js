// A model and a pose → boxes in space. A box is a matrix that takes the unit cube to it.

import { AXES, plus, times } from "./vectors.js";
/** @import { Vector } from "./vectors.js" */

/** @typedef {{corner: Vector, size: Vector, origin: Vector, rotation: Vector}} Cube */
/** @typedef {{name: string, parent: number, pivot: Vector, rotation: Vector, cubes: Cube[]}} Bone */
/** @typedef {{bones: Bone[], cubes: Cube[]}} Shape A model at rest. Its own cubes belong to no bone. */
/** @typedef {{rotation: Vector, position: Vector, scale: Vector, clip: string | null}} BonePose */
/** @typedef {{matrix: DOMMatrix, clip: string | null}} Box */
/** @typedef {{middle: Vector, size: Vector}} Bounds */
/** @typedef {{bounds: Bounds, shift: (boxes: Box[]) => Vector}} Body */

// In reaches of the typical part.
const FARTHEST_PART = 5;

/** @type {BonePose} */
const AT_REST = { rotation: [0, 0, 0], position: [0, 0, 0], scale: [1, 1, 1], clip: null };

/**
 * The box's corner, and the three edges that start there.
 * @param {DOMMatrix} m
 */
export function edgesOf(m) {
  const edges = [[m.m11, m.m12, m.m13], [m.m21, m.m22, m.m23], [m.m31, m.m32, m.m33]];
  return { corner: [m.m41, m.m42, m.m43], edges };
}

/**
 * Euler order Z, Y, X: a point is turned about X first.
 * @param {DOMMatrix} matrix
 * @param {Vector} pivot
 * @param {Vector} rotation
 * @param {Vector} shift
 * @param {Vector} scale
 */
export function turned(matrix, pivot, rotation, shift = AT_REST.position, scale = AT_REST.scale) {
  return matrix.translate(...plus(pivot, shift)).rotateSelf(...rotation).scaleSelf(...scale)
    .translateSelf(...times(pivot, -1));
}

/**
 * A box for each cube. A bone that no clip moves has its parent's clip.
 * @param {Shape} shape
 * @param {BonePose[]} poses
 */
export function posedBoxes(shape, poses) {
  const world = { matrix: new DOMMatrix(), clip: null };
  /** @type {(cubes: Cube[], joint: Box) => Box[]} */
  const boxesOf = (cubes, { matrix, clip }) =>
    cubes.map(({ corner, size, origin, rotation }) => {
      return { matrix: turned(matrix, origin, rotation).translateSelf(...corner).scaleSelf(...size), clip };
    });
  /** @type {Box[]} */
  const joints = [];
  const boxes = shape.bones.flatMap((bone, number) => {
    const { rotation: [rx, ry, rz], position: [x, y, z], scale, clip } = poses[number] ?? AT_REST;
    const parent = joints[bone.parent] ?? world;
    const matrix = turned(parent.matrix, bone.pivot, plus(bone.rotation, [-rx, -ry, rz]), [-x, y, z], scale);
    joints.push({ matrix, clip: clip ?? parent.clip });
    return boxesOf(bone.cubes, joints[number]);
  });
  return [...boxes, ...boxesOf(shape.cubes, world)];
}

/**
 * The value with half of the boxes' bulk on either side of it, which a few strays cannot move.
 * @param {Box[]} boxes
 * @param {(box: Box) => number} measure
 * @param {number[]} bulks
 */
function median(boxes, measure, bulks) {
  const sorted = boxes.map((box, number) => [measure(box), bulks[number]])
    .filter(([value]) => Number.isFinite(value)).sort(([a], [b]) => a - b);
  let half = sorted.reduce((sum, [, bulk]) => sum + bulk, 0) / 2;
  return sorted.find(([, bulk]) => (half -= bulk) <= 0)?.[0] ?? 0;
}

/**
 * Where the body of a model is, leaving out what is far from it, such as a thrown weapon.
 * `bounds` are the body's at rest, and `shift(boxes)` is how far a pose has moved it.
 * @param {Box[]} rest
 * @returns {Body}
 */
export function bodyOf(rest) {
  /** @param {Box} box */
  const middleOf = (box) => boundsOf([box]).middle;
  // The root of a volume, so that one large cube does not outweigh a body of many.
  const bulks = rest.map((box) => Math.cbrt(boundsOf([box]).size.reduce((a, b) => a * b)) + 0.01);
  /** @param {Box[]} boxes */
  const heartOf = (boxes) => AXES.map((axis) => median(boxes, (box) => middleOf(box)[axis], bulks));
  const away = times(heartOf(rest), -1);
  /** @param {Box} box */
  const reachOf = (box) => Math.hypot(...plus(middleOf(box), away)) + Math.hypot(...boundsOf([box]).size) / 2;
  const limit = FARTHEST_PART * median(rest, reachOf, bulks);
  const bounds = boundsOf(rest.filter((box) => reachOf(box) <= limit));
  return { bounds, shift: (boxes) => plus(heartOf(boxes), away) };
}

/**
 * @param {Box[]} boxes
 * @returns {Bounds}
 */
export function boundsOf(boxes) {
  const [low, high] = [AXES.map(() => Infinity), AXES.map(() => -Infinity)];
  for (const { corner, edges } of boxes.map((box) => edgesOf(box.matrix))) {
    for (const axis of AXES) {
      low[axis] = Math.min(low[axis], edges.reduce((sum, edge) => sum + Math.min(0, edge[axis]), corner[axis]));
      high[axis] = Math.max(high[axis], edges.reduce((sum, edge) => sum + Math.max(0, edge[axis]), corner[axis]));
    }
  }
  return { middle: times(plus(low, high), 0.5), size: plus(high, times(low, -1)) };
}
