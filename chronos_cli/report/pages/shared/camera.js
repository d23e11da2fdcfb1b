// A camera in the world, which has Minecraft's axes, in blocks: yaw 0 faces +z, and yaw grows to the right.

import { times } from "./vectors.js";
/** @import { Vector } from "./vectors.js" */

/**
 * @typedef {object} Camera
 * @property {Vector} target What is in the middle of the picture.
 * @property {number} yaw The way that it looks. With a body's own yaw, it is behind that body.
 * @property {number} pitch Degrees downward.
 * @property {number} distance From the target.
 * @property {number} fov Degrees from the top of the picture to its bottom.
 */

/** @param {number} fov */
const focalLength = (fov) => 1 / Math.tan((fov * Math.PI) / 360);

/**
 * From a model's space, where it faces -z, to the world.
 * @param {{position: Vector, yaw: number}} place
 */
export const placement = ({ position, yaw }) => new DOMMatrix().translate(...position).rotate(0, 180 - yaw, 0);

/**
 * @param {DOMMatrix} matrix
 * @param {Vector} point
 */
export function transformed(matrix, [x, y, z]) {
  const moved = matrix.transformPoint({ x, y, z });
  return [moved.x, moved.y, moved.z];
}

/**
 * From the world to WebGL's clip space.
 * @param {Camera} camera
 * @param {number} aspect Width over height.
 */
export function projection({ target, yaw, pitch, distance, fov }, aspect) {
  const [focal, near, far] = [focalLength(fov), distance / 20, distance * 20 + 200];
  const [slope, offset] = [(far + near) / (near - far), (2 * far * near) / (near - far)];
  return new DOMMatrix([focal / aspect, 0, 0, 0, 0, focal, 0, 0, 0, 0, slope, -1, 0, 0, offset, 0])
    .translate(0, 0, -distance).rotate(pitch, 0, 0).rotate(0, yaw - 180, 0).translate(...times(target, -1));
}

/**
 * How far away a camera must be for so many blocks to fill its picture, across or upward.
 * @param {number} width
 * @param {number} height
 * @param {number} fov
 * @param {number} aspect
 */
export const distanceToFit = (width, height, fov, aspect) => (Math.max(width / aspect, height) / 2) * focalLength(fov);

/**
 * Where a point is on the canvas, in CSS pixels, for a label. Null behind the camera.
 * @param {Camera} camera
 * @param {HTMLCanvasElement} canvas
 * @param {Vector} point
 */
export function onScreen(camera, { clientWidth, clientHeight }, [x, y, z]) {
  const seen = projection(camera, clientWidth / clientHeight).transformPoint({ x, y, z });
  return seen.w > 0 ? [((1 + seen.x / seen.w) * clientWidth) / 2, ((1 - seen.y / seen.w) * clientHeight) / 2] : null;
}
