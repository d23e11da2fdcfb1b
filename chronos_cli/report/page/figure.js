// The character: its pose on the chosen tick, seen through a camera that can be turned.

const SHAPES = new Map(SHARED.shapes);
const POSE_CHANNELS = 10;
const BLOCK = 16;
// Drawn at twice its size, which smooths the edges.
const OVERSAMPLING = 2;

async function inflatePoses(take) {
  const packed = Uint8Array.from(atob(take.poses), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  take.numbers = new Float32Array(await new Response(stream).arrayBuffer());
}

function posesAt(take, tick) {
  return SHAPES.get(take.model).bones.map((_, bone) => {
    const channel = (number) => take.numbers[(bone * POSE_CHANNELS + number) * take.ticks + tick - take.start];
    const vector = (first) => AXES.map((axis) => channel(first + axis));
    return { rotation: vector(0), position: vector(3), scale: vector(6), clip: take.clips[channel(9)] ?? null };
  });
}

class Figure {
  constructor(changed) {
    // A model faces towards -z, so this sees it from the front, a little to its right.
    Object.assign(this, { yaw: 145, pitch: 14, zoom: 1, canvas: byId("figure").querySelector("canvas") });
    this.invalidate = () => {
      this.drawnTick = null;
      changed();
    };
    this.listen();
  }

  open(run) {
    this.run = run;
    for (const take of run.takes) {
      const boxes = posedBoxes(SHAPES.get(take.model), []);
      take.rest = boxes.length ? boundsOf(boxes) : null;
      inflatePoses(take).then(this.invalidate);
    }
    byId("figure").hidden = !run.takes.some((take) => take.rest);
    this.invalidate();
  }

  draw(tick) {
    if (tick === this.drawnTick) return;
    this.drawnTick = tick;
    const take = this.run.takes.find(({ start, ticks, numbers }) => numbers && start <= tick && tick < start + ticks);
    byId("pose").hidden = !take;
    this.canvas.hidden = !take?.rest;
    if (!take) return;
    const [shape, poses] = [SHAPES.get(take.model), posesAt(take, tick)];
    if (byId("pose").open) showPose(shape.bones, poses);
    if (take.rest) this.paint(posedBoxes(shape, poses), take.rest);
  }

  paint(boxes, rest) {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth * OVERSAMPLING, canvas.clientHeight * OVERSAMPLING];
    if (this.raster?.width !== width || this.raster.height !== height) {
      this.raster = new Raster(width, height);
      Object.assign(canvas, { width, height });
    }
    const reach = Math.max(...rest.size, 1);
    // The camera stands still, unless root motion would carry the character out of sight.
    const target = boundsOf(boxes).middle.map((at, axis) => clamp(rest.middle[axis], at - reach / 6, at + reach / 6));
    const scale = (0.7 * this.zoom * Math.min(width, height)) / reach;
    const camera = new DOMMatrix().translate(width / 2, height / 2).scale(scale, -scale, scale)
      .rotate(this.pitch, 0, 0).rotate(0, this.yaw, 0).translate(...times(target, -1));
    this.raster.clear();
    for (const { matrix, clip } of boxes) this.raster.box(camera.multiply(matrix), this.colourOf(clip));
    const pen = canvas.getContext("2d");
    pen.putImageData(this.raster.image, 0, 0);
    paintGround(pen, camera, target);
  }

  colourOf(clip) {
    const hue = byId("by-clip").checked ? this.run.clipHues.get(clip) : undefined;
    const colour = hue === undefined ? colours.clay : colours.hue(hue);
    return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  }

  move(right, down, closer = 0) {
    this.yaw += right;
    this.pitch = clamp(this.pitch + down, -89, 89);
    this.zoom = clamp(this.zoom * 1.15 ** closer, 0.25, 4);
    this.invalidate();
  }

  listen() {
    const moves = new Map([
      ["ArrowLeft", [-15, 0]], ["ArrowRight", [15, 0]], ["ArrowUp", [0, -10]], ["ArrowDown", [0, 10]],
      ["+", [0, 0, 1]], ["=", [0, 0, 1]], ["-", [0, 0, -1]],
    ]);
    onDrag(this.canvas, (_, dx, dy) => this.move(0.7 * dx, 0.5 * dy));
    this.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.move(0, 0, -event.deltaY / 100);
    }, { passive: false });
    this.canvas.addEventListener("keydown", (event) => {
      if (!moves.has(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.move(...moves.get(event.key));
    });
    byId("by-clip").addEventListener("change", this.invalidate);
    byId("pose").addEventListener("toggle", this.invalidate);
  }
}

/** Behind the character: a line every half block, and an arrow that points ahead. */
function paintGround(pen, camera, target) {
  const step = BLOCK / 2;
  const [x, , z] = target.map((at) => Math.round(at / step) * step);
  const stroke = (colour, ...points) => {
    pen.beginPath();
    for (const point of points.map(([dx, dz]) => camera.transformPoint({ x: x + dx, y: 0, z: z + dz }))) {
      pen.lineTo(point.x, point.y);
    }
    pen.strokeStyle = colour;
    pen.stroke();
  };
  pen.globalCompositeOperation = "destination-over";
  pen.lineWidth = OVERSAMPLING;
  stroke(colours.accent, [-3, 3 - BLOCK], [0, -BLOCK], [3, 3 - BLOCK]);
  for (let offset = -BLOCK; offset <= BLOCK; offset += step) {
    stroke(`${colours.faint}50`, [offset, -BLOCK], [offset, BLOCK]);
    stroke(`${colours.faint}50`, [-BLOCK, offset], [BLOCK, offset]);
  }
}
