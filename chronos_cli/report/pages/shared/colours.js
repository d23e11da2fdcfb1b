// The colours of theme.css, for drawing on a canvas.

/** @typedef {typeof COLOUR_NAMES[number] | "onHue"} ColourName */

const COLOUR_NAMES = /** @type {const} */ ([
  "paper", "ink", "faint", "line", "grid", "accent", "good", "warn", "bad", "clay",
]);

/** The style sheet's colours, for canvases. */
export const colours = {
  paper: "", ink: "", faint: "", line: "", grid: "", accent: "", good: "", warn: "", bad: "", clay: "", onHue: "",
  hues: [""],
  font: "",
  /** Call it at the start, and whenever the theme changes. */
  load() {
    const style = getComputedStyle(document.body);
    /** @param {string} name */
    const value = (name) => style.getPropertyValue(`--${name}`).trim();
    for (const name of COLOUR_NAMES) {
      this[name] = value(name);
    }
    this.onHue = value("on-hue");
    this.hues = value("hues").split(" ");
    this.font = `12px ${style.fontFamily}`;
  },
  /** @param {number} number */
  hue(number) {
    return this.hues[number % this.hues.length];
  },
};
