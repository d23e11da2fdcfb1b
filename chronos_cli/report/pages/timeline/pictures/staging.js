// Where the camera stands for some figures, and the lines that show a rig's aims.

import { distanceToFit, placement, transformed } from "../../shared/camera.js";
import { colours } from "../../shared/colours.js";
import { columnsOf } from "../../shared/motion.js";
import { clamp } from "../../shared/numbers.js";
import { AXES, boundsOf, minus, plus, times } from "../../shared/vectors.js";
/** @import { Area, Figure, Line } from "../../shared/scene.js" */
/** @import { Vector } from "../../shared/vectors.js" */
/** @import { Take } from "./figures.js" */
/** @import { Orbit } from "./orbit.js" */

const FOV = 30;
const ROOM = 1.45;
const CROSS = 0.07;
const STEP = [[-0.18, -0.25], [0.18, -0.25], [0.18, 0.25], [-0.18, 0.25]];

/**
 * The box of a figure's body in the world. It stands still, unless root motion would carry the body out of it.
 * @param {Figure} figure
 */
export function boxOf(figure) {
  const { body, rest } = figure.model;
  if (!body) return { middle: figure.position, size: [0, 0, 0] };
  const [heart, atRest] = [figure.matrices ?? rest, rest].map((matrices) => {
    return columnsOf(matrices, body.bone).map((column, axis) => times(column, body.point[axis] ?? 1)).reduce(plus);
  });
  const slack = Math.max(...body.size) / 6;
  const shift = minus(heart, atRest).map((by) => by - clamp(by, -slack, slack));
  // Arms and weapons need room on every side.
  const across = Math.max(body.size[0], body.size[2], body.size[1] / 2);
  return { middle: transformed(placement(figure), plus(body.middle, shift)), size: [across, body.size[1], across] };
}

/**
 * @param {Figure[]} figures
 * @param {Orbit} orbit
 * @param {number} yaw Before the user turns it.
 * @param {number} aspect
 */
export function cameraOn(figures, orbit, yaw, aspect) {
  const { middle, size } = boundsOf(figures.map(boxOf).flatMap((box) => {
    return [-0.5, 0.5].map((half) => plus(box.middle, times(box.size, half)));
  }));
  const across = Math.hypot(size[0], size[2]);
  // Of several, some stand nearer than the middle, and each has a name under it.
  const height = Math.max(size[1], 0.1) + (figures.length > 1 ? 0.2 * across : 0);
  const distance = distanceToFit(across, height, FOV, aspect);
  return { target: middle, yaw: yaw + orbit.yaw, pitch: orbit.pitch, distance: (ROOM * distance) / orbit.zoom, fov: FOV };
}

/**
 * @param {number[]} rise
 * @param {Vector} point
 */
export const heightOfFloor = (rise, [x, , z]) => rise[0] * x + rise[1] * z;

/**
 * A plate under each foot that the script's ground gives a height.
 * @param {Figure} figure
 * @param {[foot: string, height: number][]} steps
 * @param {number[]} rise
 * @returns {Area[]}
 */
export function stepAreas(figure, steps, rise) {
  const { bones, rest } = figure.model;
  return steps.filter(([foot]) => bones.includes(foot)).map(([foot, height]) => {
    const origin = transformed(placement(figure), columnsOf(figure.matrices ?? rest, bones.indexOf(foot))[3]);
    origin[1] = heightOfFloor(rise, origin) + height;
    return { origin, loops: [STEP], colour: colours.accent, opacity: 1 };
  });
}

/**
 * An arrow on the floor.
 * @param {Figure} figure
 * @param {number[]} rise
 * @returns {Line}
 */
export function aheadLine(figure, rise) {
  const { body } = figure.model;
  const tip = -0.4 - Math.max(0.5, ...(body ? [body.size[2] / 2 - body.middle[2]] : []));
  const points = [[-0.15, 0, tip + 0.15], [0, 0, tip], [0.15, 0, tip + 0.15]]
    .map((point) => transformed(placement(figure), point));
  return { points: points.map((point) => [point[0], heightOfFloor(rise, point), point[2]]), colour: colours.accent };
}

/**
 * A diamond on each target and pole, and a line from each target to the bone that is sent there.
 * @param {Figure} figure
 * @param {ReturnType<Take["aimsAt"]>} aims
 * @returns {Line[]}
 */
export function aimLines(figure, aims) {
  const place = placement(figure);
  return aims.flatMap(({ bone, kind, point }) => {
    /** @type {Vector[][]} */
    const tips = AXES.map((axis) => [-CROSS, CROSS].map((by) => point.map((at, n) => at + (n === axis ? by : 0))));
    const rings = AXES.map((axis) => [0, 1, 2, 3, 4].map((n) => tips[(axis + (n % 2)) % 3][(n >> 1) % 2]));
    const leash = kind === "target" ? [[columnsOf(figure.matrices ?? figure.model.rest, bone)[3], point]] : [];
    const colour = kind === "target" ? colours.bad : colours.good;
    return [...tips, ...rings, ...leash].map((points) => ({ points: points.map((at) => transformed(place, at)), colour }));
  });
}
