// Draws figures, a floor, lines and translucent shapes with WebGL. It draws only when it is told to.

import { placement, projection } from "./camera.js";
import { colours } from "./colours.js";
import { FACE_VERTICES, VERTEX_SIZE } from "./model.js";
import { columnsOf } from "./motion.js";
import { compile, FLAT, GRID, SHADOW, SURFACE } from "./shaders.js";
/** @import { Camera } from "./camera.js" */
/** @import { Model } from "./model.js" */
/** @import { Matrices } from "./motion.js" */
/** @import { Vector } from "./vectors.js" */

/**
 * Colours are written as #rrggbb.
 * @typedef {object} Figure
 * @property {Model} model
 * @property {Vector} position Of its feet.
 * @property {number} yaw
 * @property {Matrices} [matrices] Without them, it is at rest.
 * @property {string} [colour] Of the faces that have no texture.
 * @property {string[]} [boneColours] In place of the textures, whose holes stay.
 */

/**
 * A level shape, as report/scene/outlines.py gives it: loops of x and z from `origin`. One inside another is a hole.
 * @typedef {{origin: Vector, loops: number[][][], colour: string, opacity: number}} Area
 */

/** @typedef {{points: Vector[], colour: string}} Line It shows through the figures. */

/**
 * The floor passes through the origin, and goes up by `rise` for each block along x and along z.
 * A `ground` takes the place of its grid.
 * @typedef {{camera: Camera, figures: Figure[], areas?: Area[], lines?: Line[], rise?: number[], ground?: Figure}} View
 */

/** @typedef {{buffer: WebGLBuffer, textures: (WebGLTexture | null)[]}} Uploaded */

const SQUARE = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, z]) => [x, 0, z, x, z]);
const SHADOW_RADIUS = 0.55;

/**
 * Null where the browser has no WebGL.
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} wiped Called when the browser has wiped the canvas, which must then be drawn again.
 */
export function sceneOn(canvas, wiped) {
  const gl = canvas.getContext("webgl2", { stencil: true, preserveDrawingBuffer: true });
  if (!gl) return null;
  const scene = new Scene(canvas, gl);
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => {
    scene.kit = kitFor(gl);
    wiped();
  });
  return scene;
}

/**
 * All that lives on the graphics card.
 * @param {WebGL2RenderingContext} gl
 */
function kitFor(gl) {
  const [surface, flat, grid, shadow] = [SURFACE, FLAT, GRID, SHADOW].map((source) => compile(gl, source));
  const blank = textureOf(gl, new ImageData(new Uint8ClampedArray(4).fill(255), 1));
  /** @type {WeakMap<Model, Uploaded>} */
  const models = new WeakMap();
  return { surface, flat, grid, shadow, blank, models, scratch: gl.createBuffer() };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {TexImageSource} image
 */
function textureOf(gl, image) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
  return texture;
}

export class Scene {
  lens = new Float32Array(16);

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} gl
   */
  constructor(canvas, gl) {
    this.canvas = canvas;
    this.gl = gl;
    this.kit = kitFor(gl);
    this.program = this.kit.flat;
  }

  /**
   * The floor, and what lies on it, never hide a figure that reaches below them.
   * @param {View} view
   */
  draw({ camera, figures, areas = [], lines = [], rise = [0, 0], ground }) {
    const { gl } = this;
    this.begin(camera);
    const floor = Object.assign(new DOMMatrix(), { m12: rise[0], m32: rise[1] });
    /** @type {(point: Vector, radius: number) => DOMMatrix} */
    const under = ([x, , z], radius) => floor.translate(x, 0, z).scale3d(radius);
    if (ground) {
      gl.enable(gl.DEPTH_TEST);
      this.drawFigure(ground);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      gl.disable(gl.DEPTH_TEST);
    } else this.drawSquare(this.kit.grid, under(camera.target, 0.6 * camera.distance + 1), colours.faint, 0.5);
    for (const { position } of figures) this.drawSquare(this.kit.shadow, under(position, SHADOW_RADIUS), "#000000", 0.25);
    for (const area of areas) this.drawArea(area);
    gl.enable(gl.DEPTH_TEST);
    for (const figure of figures) this.drawFigure(figure);
    gl.disable(gl.DEPTH_TEST);
    this.use(this.kit.flat);
    for (const { points, colour } of lines) {
      this.set(new DOMMatrix(), colour, 1);
      this.trace(gl.LINE_STRIP, points);
    }
  }

  /** @param {Camera} camera */
  begin(camera) {
    const { gl, canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => {
      return Math.max(1, Math.round(size * devicePixelRatio));
    });
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.lens.set(projection(camera, width / height).toFloat32Array());
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.POLYGON_OFFSET_FILL);
  }

  /**
   * @param {Scene["program"]} program
   * @param {DOMMatrix} place
   * @param {string} colour
   * @param {number} opacity
   */
  drawSquare(program, place, colour, opacity) {
    this.use(program);
    this.set(place, colour, opacity);
    this.trace(this.gl.TRIANGLE_FAN, SQUARE);
  }

  /** @param {Area} area */
  drawArea({ origin, loops, colour, opacity }) {
    const { gl } = this;
    const [place, level] = [new DOMMatrix().translate(...origin), loops.map((loop) => loop.map(([x, z]) => [x, 0, z]))];
    this.use(this.kit.flat);
    // The first pass paints nothing, and marks what is inside an odd number of loops. The second paints that once.
    gl.enable(gl.STENCIL_TEST);
    for (const [test, mark, share] of [[gl.ALWAYS, gl.INVERT, 0], [gl.NOTEQUAL, gl.ZERO, 0.3]]) {
      gl.stencilFunc(test, 0, 1);
      gl.stencilOp(gl.KEEP, gl.KEEP, mark);
      this.set(place, colour, share * opacity);
      for (const loop of level) this.trace(gl.TRIANGLE_FAN, loop);
    }
    gl.disable(gl.STENCIL_TEST);
    this.set(place, colour, opacity);
    for (const loop of level) this.trace(gl.LINE_LOOP, loop);
  }

  /** @param {Figure} figure */
  drawFigure(figure) {
    const { gl } = this;
    const { model, matrices = model.rest, colour = colours.clay, boneColours } = figure;
    const [{ buffer, textures }, place] = [this.upload(model), placement(figure)];
    this.use(this.kit.surface);
    this.read(buffer);
    gl.enable(gl.CULL_FACE);
    let first = 0;
    for (const { bone, texture, faces } of model.parts) {
      const picture = texture === null ? null : textures[texture];
      const frame = new DOMMatrix(columnsOf(matrices, bone).flatMap((column, number) => [...column, +(number === 3)]));
      gl.bindTexture(gl.TEXTURE_2D, picture ?? this.kit.blank);
      this.set(place.multiply(frame), boneColours?.[bone] ?? colour, picture && !boneColours ? 0 : 1);
      // The backs of faces are set a little deeper, so that the two sides of a flat cube do not flicker.
      for (const [culled, deeper] of [[gl.BACK, 0], [gl.FRONT, 2]]) {
        gl.cullFace(culled);
        gl.polygonOffset(deeper, deeper);
        gl.drawArrays(gl.TRIANGLES, first * FACE_VERTICES, faces * FACE_VERTICES);
      }
      first += faces;
    }
    gl.disable(gl.CULL_FACE);
  }

  /** @param {Model} model */
  upload(model) {
    const { gl, kit } = this;
    let uploaded = kit.models.get(model);
    if (!uploaded) {
      uploaded = { buffer: gl.createBuffer(), textures: model.images.map((image) => image && textureOf(gl, image)) };
      this.read(uploaded.buffer);
      gl.bufferData(gl.ARRAY_BUFFER, model.vertices, gl.STATIC_DRAW);
      kit.models.set(model, uploaded);
    }
    return uploaded;
  }

  /** @param {Scene["kit"]["flat"]} program */
  use(program) {
    this.program = program;
    this.gl.useProgram(program.program);
    this.gl.uniformMatrix4fv(program.camera, false, this.lens);
  }

  /**
   * @param {DOMMatrix} place
   * @param {string} colour
   * @param {number} strength
   */
  set(place, colour, strength) {
    const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);
    this.gl.uniformMatrix4fv(this.program.place, false, place.toFloat32Array());
    this.gl.uniform4fv(this.program.colour, [...channels, strength]);
  }

  /** @param {WebGLBuffer} buffer */
  read(buffer) {
    const { gl } = this;
    const bytes = Float32Array.BYTES_PER_ELEMENT;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    for (const [attribute, size, offset] of [[0, 3, 0], [1, 2, 3]]) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribPointer(attribute, size, gl.FLOAT, false, VERTEX_SIZE * bytes, offset * bytes);
    }
  }

  /**
   * @param {number} mode
   * @param {number[][]} points
   */
  trace(mode, points) {
    const { gl } = this;
    const vertices = new Float32Array(points.length * VERTEX_SIZE);
    points.forEach((point, number) => vertices.set(point, number * VERTEX_SIZE));
    this.read(this.kit.scratch);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    gl.drawArrays(mode, 0, points.length);
  }
}
