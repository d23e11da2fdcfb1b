// A model and a pose → boxes in space. A box is a matrix that takes the unit cube to it.

const AXES = [0, 1, 2];
const AT_REST = { rotation: [0, 0, 0], position: [0, 0, 0], scale: [1, 1, 1], clip: null };

const plus = (a, b) => a.map((part, axis) => part + b[axis]);
const times = (vector, factor) => vector.map((part) => part * factor);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** The box's corner, and the three edges that start there. */
function edgesOf(m) {
  const edges = [[m.m11, m.m12, m.m13], [m.m21, m.m22, m.m23], [m.m31, m.m32, m.m33]];
  return { corner: [m.m41, m.m42, m.m43], edges };
}

/** Euler order Z, Y, X: a point is turned about X first. */
function turned(matrix, pivot, rotation, shift = AT_REST.position, scale = AT_REST.scale) {
  return matrix.translate(...plus(pivot, shift)).rotateSelf(...rotation).scaleSelf(...scale)
    .translateSelf(...times(pivot, -1));
}

/** `{matrix, clip}` for each cube. A bone that no clip moves has its parent's clip. */
function posedBoxes(shape, poses) {
  const world = { matrix: new DOMMatrix(), clip: null };
  const boxesOf = (cubes, { matrix, clip }) =>
    cubes.map(({ corner, size, origin, rotation }) => {
      return { matrix: turned(matrix, origin, rotation).translateSelf(...corner).scaleSelf(...size), clip };
    });
  const joints = [];
  const boxes = shape.bones.flatMap((bone, number) => {
    const { rotation: [rx, ry, rz], position: [x, y, z], scale, clip } = poses[number] ?? AT_REST;
    const parent = joints[bone.parent] ?? world;
    const matrix = turned(parent.matrix, bone.pivot, plus(bone.rotation, [-rx, -ry, rz]), [-x, y, z], scale);
    joints.push({ matrix, clip: clip ?? parent.clip });
    return boxesOf(bone.cubes, joints[number]);
  });
  return [...boxes, ...boxesOf(shape.cubes, world)];
}

function boundsOf(boxes) {
  const [low, high] = [AXES.map(() => Infinity), AXES.map(() => -Infinity)];
  for (const { corner, edges } of boxes.map((box) => edgesOf(box.matrix))) {
    for (const axis of AXES) {
      low[axis] = Math.min(low[axis], edges.reduce((sum, edge) => sum + Math.min(0, edge[axis]), corner[axis]));
      high[axis] = Math.max(high[axis], edges.reduce((sum, edge) => sum + Math.max(0, edge[axis]), corner[axis]));
    }
  }
  return { middle: times(plus(low, high), 0.5), size: plus(high, times(low, -1)) };
}
