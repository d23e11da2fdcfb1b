import { colours } from "../shared/colours.js";
import { Page } from "./page.js";

document.documentElement.dataset.theme = "dark";
colours.load();
// For tests, and for the browser's console.
Object.assign(globalThis, { page: new Page() });
