// What every other file uses: words, elements and colours. Text reaches the page only as text nodes or on a canvas.

const byId = (id) => document.getElementById(id);
const SHARED = JSON.parse(byId("shared").textContent);
const WORDS = SHARED.words;
const TICK_MS = SHARED.tickMs;

const say = (word, values) => WORDS[word].replace(/\{(\w+)\}/g, (_, name) => values[name]);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const rounded = (number) => Number(number.toFixed(4));

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** How many of the sorted items come before the first for which `reached` holds. */
function countBefore(items, reached) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (reached(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Calls `moved(event, dx, dy)` on a press, and for as long as the pointer is then dragged. */
function onDrag(target, moved) {
  let last = null;
  const move = (event) => {
    if (!last) return;
    moved(event, event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
  };
  target.addEventListener("pointerdown", (event) => {
    if (event.target.tagName !== "CANVAS" || event.button === 2) return;
    target.setPointerCapture(event.pointerId);
    last = event;
    move(event);
  });
  target.addEventListener("pointermove", move);
  target.addEventListener("lostpointercapture", () => (last = null));
}

/** The style sheet's colours, for canvases. */
const colours = {
  load() {
    const style = getComputedStyle(document.body);
    const value = (name) => style.getPropertyValue(`--${name}`).trim();
    for (const name of ["paper", "ink", "faint", "line", "grid", "accent", "good", "warn", "bad", "clay"]) {
      this[name] = value(name);
    }
    this.onHue = value("on-hue");
    this.hues = value("hues").split(" ");
    this.font = `12px ${style.fontFamily}`;
  },
  hue(number) {
    return this.hues[number % this.hues.length];
  },
};

/** A cleared context that counts in CSS pixels, and is sharp on any screen. */
function penFor(canvas, width, height) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = colours.font;
  pen.textBaseline = "middle";
  return pen;
}

/** The nearest edge of a real pixel, so that columns meet without a seam on a screen scaled to 125% or 150%. */
const onPixel = (x) => Math.round(x * devicePixelRatio) / devicePixelRatio;
