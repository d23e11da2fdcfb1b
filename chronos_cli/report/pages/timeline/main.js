// Starts the timeline page.

import { Page } from "./page.js";

// A global, so that the browser's console and the tests can reach it.
Object.assign(window, { page: new Page() });
