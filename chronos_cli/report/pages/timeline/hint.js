// The box beside the pointer that says what is under it.

import { byId } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";

const GAP = 14;

/**
 * With no lines, it hides the box.
 * @param {MouseEvent} event
 * @param {HTMLElement[]} lines
 */
export function showHint({ clientX, clientY }, lines) {
  const box = byId("hint");
  box.hidden = !lines.length;
  box.replaceChildren(...lines);
  const { width, height } = box.getBoundingClientRect();
  const top = clientY + GAP + height < innerHeight ? clientY + GAP : Math.max(0, clientY - GAP - height);
  Object.assign(box.style, { left: `${clamp(clientX + GAP, 0, innerWidth - width - GAP)}px`, top: `${top}px` });
}
