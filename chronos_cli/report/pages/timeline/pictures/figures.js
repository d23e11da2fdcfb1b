// The figures of a run: which model each has on a tick, and how it is posed.

import { loadModel } from "../../shared/model.js";
import { matricesBetween } from "../../shared/motion.js";
import { unpack } from "../../shared/packing.js";
import { SHARED } from "../../shared/page_data.js";
import { mixed } from "../../shared/vectors.js";
/** @import { Drawing, Model } from "../../shared/model.js" */
/** @import { Packed } from "../../shared/packing.js" */
/** @import { Vector } from "../../shared/vectors.js" */

/**
 * The ticks on end during which one fighter has one model, as they see it or as a viewer does.
 * @typedef {object} TakeData
 * @property {string | null} who Null for the player.
 * @property {string | null} viewer
 * @property {string} model
 * @property {number} start
 * @property {number} ticks
 * @property {string[]} clips
 * @property {[bone: number, kind: string][]} aims What the rig aims at: a `target` or a `pole`.
 * @property {Packed} points For each tick and aim: x, y, z, and 1 if the rig used it.
 * @property {Packed} order For each tick, its row of `poses` and of `matrices`.
 * @property {Packed} poses
 * @property {Packed} matrices
 */

/** @typedef {{rotation: Vector, position: Vector, scale: Vector, clip: string | null}} BonePose */

const POSE_CHANNELS = 10;

/** @type {Map<string | null, Drawing>} */
const DRAWINGS = new Map(SHARED.models);
/** @type {Map<string | null, Promise<Model>>} */
const MODELS = new Map();

/** @param {string | null} file Null for the plain figure. */
export function modelOf(file) {
  const model = MODELS.get(file) ?? loadModel(/** @type {Drawing} */ (DRAWINGS.get(file)));
  MODELS.set(file, model);
  return model;
}

/** @param {TakeData} take */
export const hasBody = (take) => Boolean(DRAWINGS.get(take.model)?.body);

/** @param {TakeData} take */
export const hasTextures = (take) => Boolean(DRAWINGS.get(take.model)?.pictures.some(Boolean));

/** @param {TakeData} data */
export async function loadTake(data) {
  const tables = await Promise.all([data.order, data.poses, data.matrices, data.points].map(unpack));
  return new Take(data, await modelOf(data.model), tables);
}

export class Take {
  /**
   * @param {TakeData} data
   * @param {Model} model
   * @param {Float32Array[]} tables
   */
  constructor(data, model, [order, poses, matrices, points]) {
    this.data = data;
    this.model = model;
    this.tables = { order, poses, matrices, points };
  }

  /** @param {number} tick */
  covers(tick) {
    return this.data.start <= tick && tick < this.data.start + this.data.ticks;
  }

  /**
   * After the last tick, the last holds.
   * @param {"poses" | "matrices" | "points"} table
   * @param {number} tick
   */
  row(table, tick) {
    const { start, ticks, [table]: { width } } = this.data;
    const since = Math.min(tick - start, ticks - 1);
    const row = table === "points" ? since : this.tables.order[since];
    return this.tables[table].subarray(row * width, (row + 1) * width);
  }

  /**
   * @param {number} tick
   * @param {number} fraction Of the way to the next tick.
   */
  matricesAt(tick, fraction = 0) {
    return matricesBetween(this.row("matrices", tick), this.row("matrices", tick + 1), fraction);
  }

  /**
   * A bone that no clip moves has its parent's clip.
   * @param {number} tick
   */
  posesAt(tick) {
    const row = [...this.row("poses", tick)];
    /** @type {BonePose[]} */
    const poses = [];
    this.model.parents.forEach((parent, bone) => {
      const first = bone * POSE_CHANNELS;
      const [rotation, position, scale] = [0, 3, 6].map((channel) => row.slice(first + channel, first + channel + 3));
      poses.push({ rotation, position, scale, clip: this.data.clips[row[first + 9]] ?? poses[parent]?.clip ?? null });
    });
    return poses;
  }

  /**
   * In the model's space.
   * @param {number} tick
   * @param {number} fraction
   */
  aimsAt(tick, fraction = 0) {
    const [now, next] = [[...this.row("points", tick)], [...this.row("points", tick + 1)]];
    return this.data.aims.flatMap(([bone, kind], aim) => {
      const [from, to] = [now, next].map((row) => row.slice(4 * aim, 4 * aim + 4));
      return from[3] ? [{ bone, kind, point: mixed(from, to, to[3] * fraction).slice(0, 3) }] : [];
    });
  }
}
