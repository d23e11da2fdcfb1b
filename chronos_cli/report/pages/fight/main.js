// The report is whole without scripts. They add its themes, and play the run that the address names: #run=3.

import { colours } from "../shared/colours.js";
import { byId } from "../shared/dom.js";
import { Player } from "./player.js";
import { Replay, loadRecordings } from "./replay.js";

const player = new Player();
const recordings = loadRecordings();
const system = matchMedia("(prefers-color-scheme: dark)");
let dark = system.matches;

/** @param {boolean} inDark */
function paint(inDark) {
  document.documentElement.dataset.theme = inDark ? "dark" : "light";
  byId("theme").ariaPressed = String(inDark);
  colours.load();
  player.draw();
}

async function followAddress() {
  const all = await recordings;
  const recorded = all.runs[Number(location.hash.match(/^#run=(\d+)$/)?.[1])];
  if (recorded) player.open(new Replay(all, recorded));
  else player.dialog.close();
}

system.addEventListener("change", () => paint((dark = system.matches)));
byId("theme").addEventListener("click", () => paint((dark = !dark)));
byId("print").addEventListener("click", () => print());
addEventListener("beforeprint", () => paint(false));
addEventListener("afterprint", () => paint(dark));
addEventListener("hashchange", followAddress);
// So that the same figure can be opened again.
player.dialog.addEventListener("close", () => {
  if (!player.dialog.open && location.hash.startsWith("#run=")) history.replaceState(null, "", "#");
});
paint(dark);
followAddress();
