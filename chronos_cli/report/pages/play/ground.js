// The arena's floor and wall, as a model. A slab is one block across, so that reach can be judged by eye.

import { FACE_AS_TRIANGLES, FACE_VERTICES, VERTEX_SIZE } from "../shared/model.js";
/** @import { Model } from "../shared/model.js" */

const WIDEST = 48;
const PIXELS_A_BLOCK = 16;
const POST_EVERY = 6;

/**
 * @param {number} wall How far it is from the middle. A far one is not drawn.
 * @returns {Promise<Model>}
 */
export async function groundWithin(wall) {
  const reach = Math.min(Math.ceil(wall) + 1, WIDEST);
  const floor = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, z]) => [x * reach, 0, z * reach, (x + 1) / 2, (z + 1) / 2]);
  const stones = wall < WIDEST ? wallAt(wall + 0.7) : [];
  const vertices = Float32Array.from([floor, ...stones].flatMap((face) => FACE_AS_TRIANGLES.flatMap((at) => face[at])));
  return {
    bones: [], parents: [], rest: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0], body: null, pictures: [], damaged: false,
    faces: { rows: vertices.length / VERTEX_SIZE / FACE_VERTICES, width: 0, steps: 1, data: "" },
    parts: [{ bone: 0, texture: 0, faces: 1 }, { bone: 0, texture: null, faces: stones.length }],
    vertices,
    images: [await createImageBitmap(slabs(reach))],
  };
}

/** @param {number} reach */
function slabs(reach) {
  const canvas = new OffscreenCanvas(2 * reach * PIXELS_A_BLOCK, 2 * reach * PIXELS_A_BLOCK);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(PIXELS_A_BLOCK, 0, 0, PIXELS_A_BLOCK, canvas.width / 2, canvas.height / 2);
  for (let x = -reach; x < reach; x++) {
    for (let z = -reach; z < reach; z++) {
      const [grain, far] = [Math.abs(Math.sin(x * 12.9898 + z * 78.233) * 43758.5) % 1, Math.hypot(x + 0.5, z + 0.5 - 4)];
      const light = 43 - Math.min(19, far * 0.8) + 2.5 * grain + 2.5 * ((x + z) & 1);
      pen.fillStyle = Math.round(far) % 8 === 7 ? `hsl(20 20% ${light + 1}%)` : `hsl(226 15% ${light}%)`;
      pen.fillRect(x, z, 1, 1);
    }
  }
  return canvas;
}

/**
 * The faces of a low wall with posts.
 * @param {number} far
 */
function wallAt(far) {
  const gaps = Math.ceil((2 * far) / POST_EVERY);
  return [-far, far].flatMap((side) => [
    ...box(side, 0, 0.4, far, 1),
    ...box(0, side, far, 0.4, 1),
    ...Array.from({ length: gaps + 1 }, (_, post) => (2 * post / gaps - 1) * far).flatMap((along) => {
      return [[side, along], [along, side]].flatMap(([x, z]) => [...box(x, z, 0.5, 0.5, 3.4), ...box(x, z, 0.7, 0.7, 1.3)]);
    }),
  ]);
}

/**
 * Its top and its sides.
 * @param {number} x
 * @param {number} z
 * @param {number} halfX
 * @param {number} halfZ
 * @param {number} height
 */
function box(x, z, halfX, halfZ, height) {
  const ring = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([i, k]) => [x + i * halfX, z + k * halfZ]);
  /** @type {(corner: number, y: number) => number[]} */
  const at = (corner, y) => [ring[corner % 4][0], y, ring[corner % 4][1], 0, 0];
  const sides = ring.map((_, n) => [at(n, 0), at(n + 1, 0), at(n + 1, height), at(n, height)]);
  return [ring.map((_, corner) => at(corner, height)), ...sides];
}
