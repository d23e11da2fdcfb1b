// Undoes report/scene/packing.py.

/** @typedef {{rows: number, width: number, steps: number, data: string}} Packed */

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** @param {string} base64 */
export async function inflated(base64) {
  const stream = new Blob([bytesOf(base64)]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * The table's numbers, row after row.
 * @param {Packed} packed
 */
export async function unpack({ rows, width, steps, data }) {
  const bytes = await inflated(data);
  const size = rows * width;
  const numbers = new Float32Array(size);
  for (let column = 0, at = 0; column < width; column++) {
    for (let row = 0, count = 0; row < rows; row++, at++) {
      const change = bytes[at] | (bytes[at + size] << 8) | (bytes[at + 2 * size] << 16) | (bytes[at + 3 * size] << 24);
      count += (change >>> 1) ^ -(change & 1);
      numbers[row * width + column] = count / steps;
    }
  }
  return numbers;
}
