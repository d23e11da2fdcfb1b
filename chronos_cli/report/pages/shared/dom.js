// Finding and making elements. Text reaches a page only as text nodes or on a canvas.

/**
 * The first element that matches. One that is missing, or of another type, is a mistake in the page's template.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new TypeError(`${selector} is no ${type.name}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {unknown[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.map((child) => (child instanceof Node ? child : String(child))));
  return made;
}

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 */
export const isWithin = (target, selector) => target instanceof Element && target.closest(selector) !== null;

/**
 * Calls `moved(event, dx, dy)` on a press, and for as long as the pointer is then dragged.
 * @param {HTMLElement} target
 * @param {(event: PointerEvent, dx: number, dy: number) => void} moved
 */
export function onDrag(target, moved) {
  /** @type {PointerEvent | null} */
  let last = null;
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (!last) return;
    moved(event, event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
  };
  target.addEventListener("pointerdown", (event) => {
    if (!(event.target instanceof HTMLCanvasElement) || event.button === 2) return;
    target.setPointerCapture(event.pointerId);
    last = event;
    move(event);
  });
  target.addEventListener("pointermove", move);
  target.addEventListener("lostpointercapture", () => (last = null));
}
