// The pictures in the panel: the figures on the chosen tick, and the arena from above.

import { onScreen, placement, transformed } from "../../shared/camera.js";
import { colours } from "../../shared/colours.js";
import { byId, element, find } from "../../shared/dom.js";
import { walking } from "../../shared/gait.js";
import { say, WORDS } from "../../shared/page_data.js";
import { sceneOn } from "../../shared/scene.js";
import { plus } from "../../shared/vectors.js";
import { Arena } from "./arena.js";
import { hasBody, hasTextures, loadTake, modelOf } from "./figures.js";
import { showPose } from "../frame_panel.js";
import { Orbit } from "./orbit.js";
import { aheadLine, aimLines, boxOf, cameraOn, heightOfFloor, stepAreas } from "./staging.js";
/** @import { Model } from "../../shared/model.js" */
/** @import { Figure, Scene } from "../../shared/scene.js" */
/** @import { Vector } from "../../shared/vectors.js" */
/** @import { Take } from "./figures.js" */
/** @import { Run } from "../run.js" */

/** @typedef {{name: string, position: Vector, yaw: number, colour?: string, pace?: number}} Place */
/** @typedef {Figure & {name: string, take?: Take}} Named */

// Alone, the player is seen from the front and a little to their right. A fight is seen from their right.
const ALONE_YAW = 210;
const FIGHT_YAW = -70;

export class Character {
  canvas = find("#figure canvas", HTMLCanvasElement);
  overhead = find("#overhead canvas", HTMLCanvasElement);
  byClip = find("#by-clip", HTMLInputElement);
  showAims = find("#show-aims", HTMLInputElement);
  viewer = find("#viewer", HTMLSelectElement);
  poseTable = find("#pose", HTMLDetailsElement);
  /** @type {Scene | null | undefined} Made when a run first needs it. */
  scene;
  /** @type {Arena | null} */
  arena = null;
  /** @type {Take[]} */
  takes = [];
  /** @type {Model | null} */
  plain = null;
  /** @type {Run | undefined} */
  run;
  /** Settles once the open run's models are unpacked. */
  loaded = Promise.resolve();
  /** @type {number | null} */
  drawnTime = null;

  /** @param {() => void} changed */
  constructor(changed) {
    this.invalidate = () => {
      this.drawnTime = null;
      changed();
    };
    this.orbit = new Orbit(this.canvas, this.invalidate);
    for (const control of [this.byClip, this.showAims, this.viewer]) control.addEventListener("change", this.invalidate);
    this.poseTable.addEventListener("toggle", this.invalidate);
  }

  /** @param {Run} run */
  open(run) {
    Object.assign(this, { run, takes: [], plain: null, arena: run.arena && new Arena(run, run.arena) });
    const drawn = run.takes.filter(hasBody);
    const viewers = [...new Set(drawn.flatMap((take) => take.viewer ?? []))];
    this.viewer.replaceChildren(...viewers.map((name) => new Option(say("viewer", { name }), name)));
    this.viewer.add(new Option(WORDS.noViewer, ""));
    this.byClip.checked = !run.arena && !drawn.some(hasTextures);
    const shown = {
      figure: drawn.length || run.arena,
      overhead: run.arena,
      viewer: viewers.length,
      "by-clip-label": drawn.length,
      "show-aims-label": drawn.some((take) => take.aims.length),
    };
    for (const [id, wanted] of Object.entries(shown)) byId(id).hidden = !wanted;
    if (shown.figure && this.scene === undefined) this.scene = sceneOn(this.canvas, this.invalidate);
    if (!this.scene) byId("figure").hidden = true;
    byId("no-figure").textContent = shown.figure && !this.scene ? WORDS.needsWebgl : "";
    this.loaded = Promise.all([Promise.all(run.takes.map(loadTake)), run.arena && modelOf(null)]).then(([takes, plain]) => {
      if (this.run !== run) return;
      Object.assign(this, { takes, plain });
      if (takes.some(({ model }) => model.damaged)) byId("no-figure").textContent = WORDS.damagedTexture;
      this.invalidate();
    });
    this.invalidate();
  }

  /**
   * @param {number} tick
   * @param {number} fraction Of the way to the next tick.
   */
  draw(tick, fraction) {
    if (tick + fraction === this.drawnTime) return;
    const sameTick = this.drawnTime !== null && Math.floor(this.drawnTime) === tick;
    this.drawnTime = tick + fraction;
    const own = this.takeAt(tick, null);
    this.poseTable.hidden = !own;
    if (own && this.poseTable.open && !sameTick) showPose(own.model.bones, own.posesAt(tick));
    this.arena?.drawFromAbove(this.overhead, tick, fraction);
    if (this.scene && !byId("figure").hidden) this.paint(this.scene, tick, fraction);
  }

  /**
   * @param {number} tick
   * @param {string | null} who
   * @param {string | null} viewer
   */
  takeAt(tick, who, viewer = null) {
    return this.takes.find((take) => take.data.who === who && take.data.viewer === viewer && take.covers(tick));
  }

  /**
   * @param {number} tick
   * @param {number} fraction
   */
  figuresAt(tick, fraction) {
    /** @type {(place: Place, take?: Take) => Named[]} */
    const figure = (place, take) => {
      if (!take?.model.body) {
        const model = this.plain;
        return model ? [{ ...place, model, matrices: walking(model, tick + fraction, place.pace ?? 0) }] : [];
      }
      const boneColours = this.byClip.checked ? this.clipColours(take, tick) : undefined;
      return [{ ...place, take, model: take.model, matrices: take.matricesAt(tick, fraction), boneColours }];
    };
    const figures = this.arena
      ? this.arena.bodiesAt(tick, fraction).flatMap((body) => figure(body, this.takeAt(tick, body.part.who)))
      : figure({ name: WORDS.player, position: [0, 0, 0], yaw: 0 }, this.takeAt(tick, null));
    const [own, seen] = [figures[0], this.takeAt(tick, null, this.viewer.value)];
    if (!own || !seen) return figures;
    const position = transformed(placement(own), [-0.5 - boxOf(own).size[0], 0, 0]);
    position[1] += heightOfFloor(this.run?.rise ?? [0, 0], position);
    return [...figures, ...figure({ name: this.viewer.value, position, yaw: own.yaw }, seen)];
  }

  /**
   * @param {Take} take
   * @param {number} tick
   */
  clipColours(take, tick) {
    return take.posesAt(tick).map(({ clip }) => {
      const hue = clip === null ? undefined : this.run?.clipHues.get(clip);
      return hue === undefined ? colours.clay : colours.hue(hue);
    });
  }

  /**
   * @param {Scene} scene
   * @param {number} tick
   * @param {number} fraction
   */
  paint(scene, tick, fraction) {
    const { canvas, arena } = this;
    const figures = this.figuresAt(tick, fraction);
    byId("names").replaceChildren();
    canvas.hidden = !figures.length;
    if (canvas.hidden) return;
    const camera = cameraOn(figures, this.orbit, arena ? FIGHT_YAW : ALONE_YAW, canvas.clientWidth / canvas.clientHeight);
    const rise = this.run?.rise ?? [0, 0];
    const aims = figures.flatMap((figure) => aimLines(figure, figure.take?.aimsAt(tick, fraction) ?? []));
    const lines = [...(arena ? [] : figures.map((figure) => aheadLine(figure, rise))), ...(this.showAims.checked ? aims : [])];
    const areas = arena?.areasAt(tick) ?? figures.flatMap((figure) => stepAreas(figure, this.run?.steps ?? [], rise));
    scene.draw({ camera, figures, lines, areas, rise });
    for (const figure of figures.length > 1 ? figures : []) {
      const { middle, size } = boxOf(figure);
      const [left, top] = onScreen(camera, canvas, plus(middle, [0, -size[1] / 2, 0])) ?? [];
      if (left === undefined) continue;
      const label = byId("names").appendChild(element("span", "", figure.name));
      Object.assign(label.style, { left: `${left}px`, top: `${top}px` });
    }
  }
}
