// The programs that scene.js draws with. Each gives a colour that is already multiplied by its opacity.

const HEADER = "#version 300 es\nprecision highp float;\n";

// With `centroid`, a pixel on the edge of a face never takes its colour from outside the face.
const VERTEX = `
  layout(location = 0) in vec3 point;
  layout(location = 1) in vec2 uv;
  uniform mat4 camera, place;
  out vec3 world;
  centroid out vec2 onPicture;
  void main() {
    world = (place * vec4(point, 1)).xyz;
    onPicture = uv;
    gl_Position = camera * vec4(world, 1);
  }`;

// As in the game, a face is lit by the way that it points: most on top, and least underneath.
// A plain face has a picture of one pixel, and darker edges that set it off from its neighbours.
export const SURFACE = `
  in vec3 world;
  centroid in vec2 onPicture;
  uniform sampler2D picture;
  uniform vec4 colour;
  out vec4 pixel;
  void main() {
    vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
    vec4 paint = texture(picture, onPicture);
    float light = 0.82 + 0.22 * normal.y - 0.12 * normal.x * normal.x + 0.08 * normal.z * normal.z;
    vec2 toEdge = min(onPicture, 1.0 - onPicture) / fwidth(onPicture);
    if (textureSize(picture, 0) == ivec2(1)) light *= mix(0.68, 1.0, smoothstep(0.0, 1.2, min(toEdge.x, toEdge.y)));
    if (paint.a < 0.1) discard;
    pixel = vec4(mix(paint.rgb, colour.rgb, colour.a) * min(light, 1.0), 1);
  }`;

export const FLAT = `
  uniform vec4 colour;
  out vec4 pixel;
  void main() {
    pixel = vec4(colour.rgb, 1) * colour.a;
  }`;

// These two are drawn on a square whose uv runs from -1 to 1, and fade towards its edge.
export const GRID = `
  in vec3 world;
  centroid in vec2 onPicture;
  uniform vec4 colour;
  out vec4 pixel;
  void main() {
    vec2 pixelSize = fwidth(world.xz);
    vec2 line = 1.0 - min(abs(fract(world.xz + 0.5) - 0.5) / pixelSize, 1.0);
    line *= 1.0 - smoothstep(0.1, 0.4, pixelSize);
    float fade = 1.0 - smoothstep(0.3, 1.0, length(onPicture));
    pixel = vec4(colour.rgb, 1) * colour.a * fade * max(0.18, max(line.x, line.y));
  }`;

export const SHADOW = `
  centroid in vec2 onPicture;
  uniform vec4 colour;
  out vec4 pixel;
  void main() {
    pixel = vec4(colour.rgb, 1) * colour.a * (1.0 - smoothstep(0.2, 1.0, length(onPicture)));
  }`;

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} fragment One of the programs above.
 */
export function compile(gl, fragment) {
  const program = gl.createProgram();
  for (const [type, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, fragment]])) {
    const shader = gl.createShader(type);
    if (!shader) continue;
    gl.shaderSource(shader, HEADER + source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`cannot link a shader: ${gl.getProgramInfoLog(program)}`);
  }
  const [camera, place, colour] = ["camera", "place", "colour"].map((name) => gl.getUniformLocation(program, name));
  return { program, camera, place, colour };
}
