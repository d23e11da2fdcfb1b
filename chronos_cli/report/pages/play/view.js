// The fight, from behind the player or from above, moving smoothly from each frame to the next.

import { onScreen } from "../shared/camera.js";
import { colours } from "../shared/colours.js";
import { find } from "../shared/dom.js";
import { loadModel } from "../shared/model.js";
import { matricesBetween, yawBetween } from "../shared/motion.js";
import { drawOverhead } from "../shared/overhead.js";
import { TICK_MS } from "../shared/page_data.js";
import { sceneOn } from "../shared/scene.js";
import { mixed, plus, times } from "../shared/vectors.js";
import { Effects, sideColour } from "./effects.js";
import { groundWithin } from "./ground.js";
/** @import { Drawing, Model } from "../shared/model.js" */
/** @import { Figure, Scene } from "../shared/scene.js" */
/** @import { Input } from "./input.js" */
/** @import { Body, Frame, Stage } from "./link.js" */

const CALM = matchMedia("(prefers-reduced-motion: reduce)");
// The camera looks past the player's right shoulder, so that the opponent is not hidden.
const [SHOULDER, ASKEW] = [1.15, -14];
// On the floor, it shows where the player faces: blocks to the right, and ahead.
const ARROW = [[0, 1.6], [0.24, 1.1], [0, 1.25], [-0.24, 1.1]];
const BLOCKS_IN_SIGHT = 15;

export class View {
  /** @type {Map<number, Model>} */
  models = new Map();
  /** @type {Model | undefined} */
  ground;
  /** @type {Stage | null} */
  stage = null;
  /** The last two frames, and when the last came. @type {{from: Frame, to: Frame, since: number} | null} */
  frames = null;
  canvas = find("#scene", HTMLCanvasElement);
  overhead = find("#overhead", HTMLCanvasElement);
  overlay = find("#effects", HTMLCanvasElement);
  effects = new Effects();
  yaw = 0;
  drawnAt = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.scene = sceneOn(this.canvas, redraw);
    this.fromAbove = !this.scene;
  }

  /**
   * @param {number} number
   * @param {Drawing} drawing
   */
  async addModel(number, drawing) {
    this.models.set(number, await loadModel(drawing));
    this.redraw();
  }

  /** @param {Stage} stage */
  async setStage(stage) {
    const resized = stage.wall !== this.stage?.wall;
    this.stage = stage;
    if (resized && this.scene) this.ground = await groundWithin(stage.wall);
    this.redraw();
  }

  /** @param {Frame} frame */
  add(frame) {
    const last = this.frames;
    if (last && frame.tick === last.to.tick) last.to = frame;
    else this.frames = { from: last && frame.tick === last.to.tick + 1 ? last.to : frame, to: frame, since: performance.now() };
    for (const number of this.models.keys()) if (!frame.models.includes(number)) this.models.delete(number);
    this.effects.add(frame);
  }

  /** How far it is from the frame before to the last one. */
  get fraction() {
    if (!this.frames) return 1;
    return Math.min(1, ((performance.now() - this.frames.since) * this.frames.to.speed) / TICK_MS);
  }

  /**
   * Gives back whether the next picture would differ.
   * @param {Input} input
   * @param {boolean} aims Whether the player's own mouse decides where they face.
   */
  draw(input, aims) {
    if (!this.frames || !this.stage) return false;
    const [{ from, to }, { fraction }] = [this.frames, this];
    const bodies = to.bodies.map((body, number) => between(from.bodies[number] ?? body, body, fraction));
    const time = to.tick - 1 + fraction;
    this.canvas.hidden = this.fromAbove;
    this.overhead.hidden = !this.fromAbove;
    // The mouse turns the camera at once, and the body on the next tick.
    const wanted = aims ? to.bodies[0].yaw + input.turned - to.turned : bodies[0].yaw;
    const [now, before] = [performance.now(), this.yaw];
    this.yaw = aims ? wanted : yawBetween(before, wanted, 1 - Math.exp((this.drawnAt - now) / 90));
    this.drawnAt = now;
    if (this.scene && !this.fromAbove) this.drawBehind(this.scene, bodies, time, input.pitch);
    else this.drawAbove(this.stage, bodies, time, aims ? input : null, to);
    return fraction < 1 || Math.abs(yawBetween(0, wanted - this.yaw, 1)) > 0.1;
  }

  /**
   * @param {Scene} scene
   * @param {Body[]} bodies
   * @param {number} time
   * @param {number} pitch
   */
  drawBehind(scene, bodies, time, pitch) {
    const [[x, y, z], turn] = [bodies[0].position, (this.yaw * Math.PI) / 180];
    const [ahead, right] = [[-Math.sin(turn), 0, Math.cos(turn)], [-Math.cos(turn), 0, -Math.sin(turn)]];
    const shake = CALM.matches ? [0, 0, 0] : this.effects.shake(time);
    const target = [[x, 1.35 + y / 2, z], times(right, SHOULDER), times(ahead, 0.8), shake].reduce(plus);
    const camera = { target, yaw: this.yaw + ASKEW, pitch, distance: 5.9, fov: 46 };
    const figures = bodies.flatMap((body, number) => {
      const model = this.models.get(body.model);
      if (!model) return [];
      const glow = this.effects.flash(number, time) ?? (body.windows.includes("invincible") ? "#bfe6ff" : null);
      /** @type {Figure} */
      const figure = { model, position: body.position, yaw: body.yaw, colour: number ? "#d9a679" : "#8fb9dc" };
      if (body.matrices) figure.matrices = body.matrices;
      else if (!body.health) Object.assign(figure, { matrices: onItsBack(model.rest), position: plus(body.position, [0, 0.15, 0]) });
      if (glow) figure.boneColours = [...model.bones, ""].map(() => glow);
      if (body.state) this.effects.follow(number, figure, time);
      return [figure];
    });
    const ground = this.ground && { model: this.ground, position: [0, 0, 0], yaw: 0, colour: "#3b3f5c" };
    const arrow = ARROW.map(([aside, far]) => [0, 2].map((axis) => right[axis] * aside + ahead[axis] * far));
    const facing = { origin: [x, 0, z], loops: [arrow], colour: "#ffffff", opacity: 0.8 };
    scene.draw({ camera, figures, ground, areas: [facing, ...this.effects.areas(time)] });
    this.effects.paint(this.overlay, (point) => onScreen(camera, this.canvas, point), time);
    const horizon = onScreen(camera, this.canvas, plus(target, times(ahead, 1e4)));
    if (horizon) this.canvas.style.setProperty("--horizon", `${Math.round(horizon[1])}px`);
  }

  /**
   * @param {Stage} stage
   * @param {Body[]} bodies
   * @param {number} time
   * @param {Input | null} input The player turns towards its cursor.
   * @param {Frame} frame
   */
  drawAbove({ wall, bodyWidth }, bodies, time, input, frame) {
    const [own, other = own] = bodies.map((body) => body.position);
    const size = [0, 1, 2].map((axis) => Math.max(BLOCKS_IN_SIGHT, Math.abs(own[axis] - other[axis]) + 8));
    const toScreen = drawOverhead(this.overhead, {
      middle: mixed(own, other, 0.5), size, wall, bodyWidth, areas: this.effects.areas(time),
      bodies: bodies.map((body, number) => ({
        ...body, health: body.health / body.maxHealth, colour: this.effects.flash(number, time) ? colours.ink : sideColour(number),
      })),
    });
    this.effects.paint(this.overlay, toScreen, time);
    if (input?.cursor && !input.away) {
      const [x, y] = toScreen(own);
      const yaw = (Math.atan2(input.cursor[0] - x, y - input.cursor[1]) * 180) / Math.PI;
      input.turned = Math.round(frame.turned + yawBetween(0, yaw - frame.bodies[0].yaw, 1));
    }
  }
}

/**
 * For the plain figure, which has no clip of a fall.
 * @param {number[]} matrices
 */
const onItsBack = (matrices) => matrices.map((part, at) => [part, -matrices[at + 1], matrices[at - 1]][at % 3]);

/**
 * @param {Body} from
 * @param {Body} to
 * @param {number} fraction
 * @returns {Body}
 */
function between(from, to, fraction) {
  if (fraction === 1) return to;
  const blends = from.model === to.model && from.matrices && to.matrices;
  return {
    ...to,
    position: mixed(from.position, to.position, fraction),
    yaw: yawBetween(from.yaw, to.yaw, fraction),
    matrices: blends && from.matrices ? matricesBetween(from.matrices, blends, fraction) : to.matrices,
  };
}
