// Boxes → pixels. Depth is kept for each pixel, since cubes cut through each other and no order suits them.

import { edgesOf } from "./skeleton.js";
import { AXES, cross, dot, plus, times } from "./vectors.js";
/** @import { Vector } from "./vectors.js" */

const LIGHT = [-0.37, -0.68, 0.63];
const OUTLINE_PIXELS = 1.3;
// Of two faces in one plane the later one wins, rather than both flickering.
const SAME_DEPTH = 0.01;

export class Raster {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.image = new ImageData(width, height);
    this.depths = new Float32Array(width * height);
  }

  clear() {
    this.image.data.fill(0);
    this.depths.fill(-Infinity);
  }

  /**
   * `matrix` takes the unit cube to pixels, with z towards the viewer. Of each pair of faces, one shows.
   * @param {DOMMatrix} matrix
   * @param {Vector} rgb
   */
  box(matrix, rgb) {
    const { corner, edges } = edgesOf(matrix);
    for (const axis of AXES) {
      const [through, a, b] = AXES.map((offset) => edges[(axis + offset) % 3]);
      const across = cross(a, b);
      if (!(Math.abs(across[2]) > 0.5)) continue;
      const normal = times(across, Math.sign(across[2]) / Math.hypot(...across));
      const light = 0.68 + 0.4 * dot(normal, LIGHT);
      this.face(dot(through, normal) > 0 ? plus(corner, through) : corner, a, b, times(rgb, light));
    }
  }

  /**
   * The parallelogram `corner + u a + v b`, for u and v from 0 to 1.
   * @param {Vector} corner
   * @param {Vector} a
   * @param {Vector} b
   * @param {Vector} rgb
   */
  face([left, top, depth], [ax, ay, az], [bx, by, bz], [red, green, blue]) {
    const { width, height, depths } = this;
    const pixels = this.image.data;
    const area = ax * by - ay * bx;
    const rimU = (OUTLINE_PIXELS * Math.hypot(bx, by)) / Math.abs(area);
    const rimV = (OUTLINE_PIXELS * Math.hypot(ax, ay)) / Math.abs(area);
    /** @type {(from: number, a: number, b: number, size: number) => number[]} */
    const reach = (from, a, b, size) => [
      Math.max(0, Math.ceil(from + Math.min(0, a) + Math.min(0, b))),
      Math.min(size - 1, from + Math.max(0, a) + Math.max(0, b)),
    ];
    const [[firstX, lastX], [firstY, lastY]] = [reach(left, ax, bx, width), reach(top, ay, by, height)];
    for (let y = firstY; y <= lastY; y++) {
      for (let x = firstX; x <= lastX; x++) {
        const u = ((x - left) * by - (y - top) * bx) / area;
        const v = ((y - top) * ax - (x - left) * ay) / area;
        if (u < 0 || u > 1 || v < 0 || v > 1) continue;
        const z = depth + u * az + v * bz;
        const pixel = y * width + x;
        if (z < depths[pixel] - SAME_DEPTH) continue;
        const shade = u < rimU || u > 1 - rimU || v < rimV || v > 1 - rimV ? 0.68 : 1;
        depths[pixel] = z;
        pixels[4 * pixel] = red * shade;
        pixels[4 * pixel + 1] = green * shade;
        pixels[4 * pixel + 2] = blue * shade;
        pixels[4 * pixel + 3] = 255;
      }
    }
  }
}
