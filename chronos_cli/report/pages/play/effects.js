// What makes a blow felt: a flash, sparks, a number, and the trail of a blade. All of it ages with the game's time.

import { placement, transformed } from "../shared/camera.js";
import { penFor } from "../shared/canvas.js";
import { FACE_VERTICES, VERTEX_SIZE } from "../shared/model.js";
import { columnsOf } from "../shared/motion.js";
import { WORDS } from "../shared/page_data.js";
import { plus, times } from "../shared/vectors.js";
/** @import { Pen } from "../shared/canvas.js" */
/** @import { Model } from "../shared/model.js" */
/** @import { Area, Figure } from "../shared/scene.js" */
/** @import { Vector } from "../shared/vectors.js" */
/** @import { Frame, Hit } from "./link.js" */

/** @typedef {(point: Vector) => number[] | null} ToScreen */

// In ticks.
const [FLASH, SHAKE, SPARKS, TRAIL, AREA, NUMBER] = [2.5, 4, 6, 3.5, 7, 20];

/** @param {number} body */
export const sideColour = (body) => (body ? "#ff7a66" : "#5cc8ff");

export class Effects {
  /** @type {(Hit & {tick: number, at: Vector})[]} */
  hits = [];
  /** @type {(Frame["areas"][number] & {tick: number})[]} */
  shapes = [];
  /** @type {{body: number, time: number, ends: Vector[]}[]} */
  blades = [];
  /** @type {WeakMap<Model, {bone: number, tip: Vector}>} */
  tips = new WeakMap();

  /** @param {Frame} frame */
  add({ tick, hits, areas, bodies }) {
    this.hits = this.hits.filter((hit) => hit.tick <= tick && hit.tick > tick - NUMBER);
    this.hits.push(...hits.filter((hit) => bodies[hit.on]).map((hit) => ({ ...hit, tick, at: bodies[hit.on].position })));
    this.shapes = this.shapes.filter((shape) => shape.tick < tick && shape.tick > tick - AREA);
    this.shapes.push(...areas.map((area) => ({ ...area, tick })));
  }

  /**
   * @param {number} time In ticks.
   * @returns {Area[]}
   */
  areas(time) {
    return this.shapes.map(({ origin, loops, by, found, tick }) => {
      const opacity = Math.max(0, Math.min(1, 1 - (time - tick) / AREA)) * (found ? 1 : 0.7);
      return { origin: [origin[0], 0, origin[2]], loops, colour: sideColour(by), opacity };
    });
  }

  /**
   * @param {number} body
   * @param {number} time
   */
  flash(body, time) {
    const hit = this.hits.find(({ on, damage, tick }) => on === body && damage && time + 1 - tick < FLASH);
    return hit && (time < hit.tick ? "#ffffff" : "#ff6a5c");
  }

  /**
   * In blocks, for the camera.
   * @param {number} time
   */
  shake(time) {
    const sizes = this.hits.map(({ on, damage, tick }) => (damage ? (on ? 0.05 : 0.11) * (1 - (time + 1 - tick) / SHAKE) : 0));
    return times([Math.sin(time * 5), Math.cos(time * 7), 0], Math.max(0, ...sizes));
  }

  /**
   * Follows the point that is farthest from its bone's pivot, which is the tip of a weapon.
   * @param {number} body
   * @param {Figure} figure
   * @param {number} time
   */
  follow(body, figure, time) {
    if (!figure.matrices || this.blades.some((blade) => blade.body === body && blade.time === time)) return;
    const { bone, tip } = this.tips.get(figure.model) ?? tipOf(figure.model);
    this.tips.set(figure.model, { bone, tip });
    const [x, y, z, pivot] = columnsOf(figure.matrices, bone);
    const along = [x, y, z].map((axis, number) => times(axis, tip[number])).reduce(plus);
    const ends = [0.55, 1].map((share) => transformed(placement(figure), plus(pivot, times(along, share))));
    this.blades.push({ body, time, ends });
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {ToScreen} toScreen
   * @param {number} time
   */
  paint(canvas, toScreen, time) {
    const pen = penFor(canvas, canvas.clientWidth, canvas.clientHeight);
    this.blades = this.blades.filter((blade) => blade.time <= time && blade.time > time - TRAIL);
    for (const body of new Set(this.blades.map((blade) => blade.body))) {
      const blades = this.blades.filter((blade) => blade.body === body);
      blades.slice(1).forEach((blade, earlier) => {
        const corners = [...blade.ends, ...[...blades[earlier].ends].reverse()].map(toScreen);
        Object.assign(pen, { fillStyle: sideColour(body), globalAlpha: 0.55 * (1 - (time - blade.time) / TRAIL) });
        pen.beginPath();
        for (const corner of corners) if (corner) pen.lineTo(corner[0], corner[1]);
        pen.fill();
      });
    }
    for (const hit of this.hits) {
      const place = toScreen(plus(hit.at, [0, 1.3, 0]));
      if (place) paintHit(pen, place, hit, Math.max(0, time + 1 - hit.tick));
    }
  }
}

/** @param {Model} model */
function tipOf({ parts, vertices }) {
  let [best, first] = [{ bone: 0, tip: [0, 0, 0] }, 0];
  for (const { bone, faces } of parts) {
    for (const end = first + faces * FACE_VERTICES; first < end; first++) {
      const tip = [...vertices.subarray(first * VERTEX_SIZE, first * VERTEX_SIZE + 3)];
      if (Math.hypot(...tip) > Math.hypot(...best.tip)) best = { bone, tip };
    }
  }
  return best;
}

/**
 * @param {Pen} pen
 * @param {number[]} place
 * @param {Hit & {tick: number}} hit
 * @param {number} age In ticks.
 */
function paintHit(pen, [x, y], { on, damage, outcome, tick }, age) {
  const strong = outcome === "critical";
  if (damage && age < SPARKS) {
    const spread = Math.sqrt(age / SPARKS);
    Object.assign(pen, { globalAlpha: 1 - age / SPARKS, strokeStyle: "#ffe9a8", lineWidth: 3, lineCap: "round" });
    pen.beginPath();
    for (let spark = 0; spark < 11; spark++) {
      const [angle, far] = [spark * 2.4 + tick, (strong ? 70 : 46) + ((spark * 37) % 40)];
      pen.moveTo(x + Math.cos(angle) * far * spread * 0.6, y + Math.sin(angle) * far * spread * 0.6);
      pen.lineTo(x + Math.cos(angle) * far * spread, y + Math.sin(angle) * far * spread);
    }
    pen.stroke();
  }
  const text = damage ? `${+damage.toFixed(1)}${strong ? "!" : ""}` : WORDS[outcome] ?? "0";
  const size = (damage ? (strong ? 46 : 34) : 20) * (1 + 0.5 * Math.max(0, 1 - age / 2));
  Object.assign(pen, {
    globalAlpha: Math.max(0, Math.min(1, (NUMBER - age) / 6)), textAlign: "center", lineJoin: "round", lineWidth: 5,
    strokeStyle: "#0d1017", fillStyle: !damage ? "#c9d2e4" : on ? "#ffd35c" : "#ff7a66",
    font: pen.font.replace(/^.*?px/, `italic 800 ${size}px`),
  });
  // It keeps rising, or the 6 of the next hit would stand beside it and read as 66.
  const place = /** @type {const} */ ([x + (on ? 1 : -1) * (34 + 2 * age), y - 28 - 14 * Math.sqrt(age) - 2.5 * age]);
  pen.strokeText(text, ...place);
  pen.fillText(text, ...place);
}
