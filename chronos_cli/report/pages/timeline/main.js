// Starts the timeline page.

import { Page } from "./page.js";

// A page on which no script could be played only says why.
if (document.querySelector("script.run")) {
  // A global, so that the browser's console and the tests can reach it.
  Object.assign(window, { page: new Page() });
}
