// A model, ready to draw, from what `model_drawing` in report/scene/figure.py gives.

import { bytesOf, unpack } from "./packing.js";
/** @import { Packed } from "./packing.js" */
/** @import { Vector } from "./vectors.js" */

/**
 * @typedef {object} Drawing
 * @property {string[]} bones
 * @property {number[]} parents A position in `bones`, or -1.
 * @property {number[]} rest The matrices of the model at rest.
 * @property {{middle: Vector, size: Vector, bone: number, point: Vector} | null} body What a camera should keep in sight.
 * @property {{bone: number, texture: number | null, faces: number}[]} parts Each has the next so many faces.
 * @property {Packed} faces Four corners each, clockwise: x, y, z, u, v.
 * @property {(string | null)[]} pictures PNG files, in base64.
 */

/** @typedef {Drawing & {vertices: Float32Array, images: (ImageBitmap | null)[], damaged: boolean}} Model */

export const VERTEX_SIZE = 5;
export const FACE_AS_TRIANGLES = [0, 2, 1, 0, 3, 2];
export const FACE_VERTICES = FACE_AS_TRIANGLES.length;

/**
 * It is `damaged` if the browser cannot read a picture. Those faces are then plain.
 * @param {Drawing} drawing
 * @returns {Promise<Model>}
 */
export async function loadModel(drawing) {
  const [corners, images] = await Promise.all([unpack(drawing.faces), Promise.all(drawing.pictures.map(imageOf))]);
  const vertices = new Float32Array(drawing.faces.rows * FACE_VERTICES * VERTEX_SIZE);
  for (let face = 0; face < drawing.faces.rows; face++) {
    FACE_AS_TRIANGLES.forEach((corner, number) => {
      const first = (4 * face + corner) * VERTEX_SIZE;
      vertices.set(corners.subarray(first, first + VERTEX_SIZE), (FACE_VERTICES * face + number) * VERTEX_SIZE);
    });
  }
  return { ...drawing, vertices, images, damaged: drawing.pictures.some((png, number) => png && !images[number]) };
}

/** @param {string | null} png */
async function imageOf(png) {
  if (png === null) return null;
  const file = new Blob([bytesOf(png)], { type: "image/png" });
  return createImageBitmap(file, { premultiplyAlpha: "none", colorSpaceConversion: "none" }).catch(() => null);
}
