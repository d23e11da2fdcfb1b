// The arena from above, on a 2D canvas. A body with yaw 0 faces up, so +z is up and +x is to the left.

import { penFor, writeWithin } from "./canvas.js";
import { colours } from "./colours.js";
/** @import { Pen } from "./canvas.js" */
/** @import { Area } from "./scene.js" */
/** @import { Vector } from "./vectors.js" */

/**
 * @typedef {object} Body
 * @property {string} name
 * @property {Vector} position
 * @property {number} yaw
 * @property {string} colour
 * @property {Vector[]} [trail] Where it has been, the oldest first.
 * @property {number} [health] From 0 to 1.
 * @property {boolean} [found] A selector has just found it.
 */

/**
 * @typedef {object} Overhead
 * @property {Vector} middle The point in the middle of the picture.
 * @property {Vector} size So many blocks, along x and z, are in sight at least.
 * @property {number} wall How far it is from the origin, along x and along z.
 * @property {number} bodyWidth
 * @property {Body[]} bodies
 * @property {Area[]} [areas]
 */

/** @typedef {(point: Vector) => [number, number]} ToPixels */

const SMALLEST_BODY = 4;
const SMALLEST_CELL = 8;
const NAME_ROOM = 110;
const BAR_WIDTH = 26;

/**
 * Gives back a function from a point in the world to CSS pixels, for what the caller draws on top.
 * @param {HTMLCanvasElement} canvas
 * @param {Overhead} view
 */
export function drawOverhead(canvas, { middle, size, wall, bodyWidth, bodies, areas = [] }) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const pen = penFor(canvas, width, height);
  const scale = Math.min(width / size[0], height / size[2]);
  /** @type {ToPixels} */
  const at = ([x, , z]) => [width / 2 - (x - middle[0]) * scale, height / 2 - (z - middle[2]) * scale];
  if (!(scale > 0)) return at;
  const radius = Math.max(SMALLEST_BODY, (bodyWidth / 2) * scale);
  pen.lineJoin = pen.lineCap = "round";
  paintFloor(pen, at([0, 0, 0]), scale, wall, [width, height]);
  for (const area of areas) paintArea(pen, at, area);
  for (const body of bodies) paintTrail(pen, at, body);
  for (const body of bodies) paintBody(pen, at(body.position), radius, body);
  const centre = bodies.reduce((sum, body) => sum + at(body.position)[0], 0) / bodies.length;
  for (const body of bodies) {
    // Outwards, so that the names of two who stand face to face keep apart.
    const [x, y] = at(body.position);
    const side = x < centre - radius ? -1 : 1;
    paintName(pen, [x + side * (1.5 * radius + 6), y], side, body);
  }
  return at;
}

/**
 * A line every block, or every 10 or 100 where those would crowd.
 * @param {Pen} pen
 * @param {[number, number]} origin
 * @param {number} scale
 * @param {number} wall
 * @param {number[]} size
 */
function paintFloor(pen, [x, y], scale, wall, [width, height]) {
  const cell = scale * 10 ** Math.max(0, Math.ceil(Math.log10(SMALLEST_CELL / scale)));
  pen.fillStyle = colours.line;
  for (let left = x % cell; left < width; left += cell) pen.fillRect(Math.round(left), 0, 1, height);
  for (let top = y % cell; top < height; top += cell) pen.fillRect(0, Math.round(top), width, 1);
  const outside = new Path2D();
  outside.rect(-9, -9, width + 18, height + 18);
  outside.rect(x - wall * scale, y - wall * scale, 2 * wall * scale, 2 * wall * scale);
  Object.assign(pen, { fillStyle: `${colours.faint}30`, strokeStyle: colours.faint, lineWidth: 2 });
  pen.fill(outside, "evenodd");
  pen.stroke(outside);
}

/**
 * @param {Pen} pen
 * @param {ToPixels} at
 * @param {Area} area
 */
function paintArea(pen, at, { origin, loops, colour, opacity }) {
  pen.beginPath();
  for (const loop of loops) {
    loop.forEach(([x, z], number) => pen[number ? "lineTo" : "moveTo"](...at([origin[0] + x, 0, origin[2] + z])));
    pen.closePath();
  }
  Object.assign(pen, { globalAlpha: opacity, fillStyle: `${colour}55`, strokeStyle: colour, lineWidth: 2 });
  pen.fill("evenodd");
  pen.stroke();
  pen.globalAlpha = 1;
}

/**
 * @param {Pen} pen
 * @param {ToPixels} at
 * @param {Body} body
 */
function paintTrail(pen, at, { trail = [], position, colour }) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: 3 });
  trail.forEach((point, number) => {
    pen.globalAlpha = (number + 1) / trail.length;
    pen.beginPath();
    pen.moveTo(...at(point));
    pen.lineTo(...at(trail[number + 1] ?? position));
    pen.stroke();
  });
  pen.globalAlpha = 1;
}

/**
 * A drop, whose point shows where it faces. It is hollow when dead.
 * @param {Pen} pen
 * @param {[number, number]} place
 * @param {number} radius
 * @param {Body} body
 */
function paintBody(pen, [x, y], radius, { yaw, colour, found, health }) {
  const facing = ((yaw - 90) * Math.PI) / 180;
  if (found) {
    Object.assign(pen, { strokeStyle: colours.bad, lineWidth: 2.5 });
    pen.beginPath();
    pen.arc(x, y, radius + 5, 0, 2 * Math.PI);
    pen.stroke();
  }
  Object.assign(pen, { fillStyle: health === 0 ? colours.paper : colour, strokeStyle: colours.ink, lineWidth: 1.25 });
  pen.beginPath();
  pen.arc(x, y, radius, facing + 0.95, facing - 0.95);
  pen.lineTo(x + 1.7 * radius * Math.cos(facing), y + 1.7 * radius * Math.sin(facing));
  pen.closePath();
  pen.fill();
  pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {[number, number]} place
 * @param {number} side -1 to write leftwards, or 1.
 * @param {Body} body
 */
function paintName(pen, [x, y], side, { name, health }) {
  Object.assign(pen, { fillStyle: colours.ink, textAlign: side < 0 ? "right" : "left" });
  writeWithin(pen, name, x, y - 3, NAME_ROOM);
  if (health === undefined) return;
  const left = side < 0 ? x - BAR_WIDTH : x;
  pen.fillStyle = colours.clay;
  pen.fillRect(left, y + 6, BAR_WIDTH, 3);
  pen.fillStyle = colours.good;
  pen.fillRect(left, y + 6, BAR_WIDTH * health, 3);
}
