// Decides whether to start at all. After that, the server decides which files are a pack's.
import { existsSync } from "node:fs";
import { readFile, readdir } from "node:fs/promises";
import path from "node:path";

export const TELLING_FILES = [
  "**/chronos.toml",
  "**/Chronos/{setting,keybinding,forms}.yml",
  "**/{client,controllers}/**/*.yml",
  "**/forms.yml",
];

// Other projects have folders called client and controllers too.
const OUR_KEYS = /\b(client_controller_id|initial_state|state_name)["']?\s*[:：]/;
const OUR_NAMES = ["setting.yml", "keybinding.yml", "forms.yml", "client", "controllers", "professions"];
const OUR_FOLDERS = /^(client|controllers|professions|forms|weapons|skills|charms|scripts|mythic)$/;

/** Remembers each folder that it has looked at, so make a new one for each search. */
export class PackFinder {
  /** @type {Map<string, Promise<boolean>>} */
  #known = new Map();

  /** The folder of the pack that this file belongs to, if any. @param {string} file */
  async packOf(file) {
    for (let child = file; child !== path.dirname(child); child = path.dirname(child)) {
      const folder = path.dirname(child);
      const name = path.basename(child);
      const beside = path.join(folder, "Chronos");
      if (name === "MythicMobs" && (await this.#isPack(beside))) return beside;
      const fits = name === "chronos.toml" || OUR_NAMES.includes(name) || OUR_FOLDERS.test(name);
      if (fits && (await this.#isPack(folder))) return folder;
    }
    return undefined;
  }

  /** @param {string} folder */
  #isPack(folder) {
    const answer = this.#known.get(folder) ?? isPack(folder);
    this.#known.set(folder, answer);
    return answer;
  }
}

/** @param {string} folder */
async function isPack(folder) {
  /** @param {string} name */
  const has = (name) => existsSync(path.join(folder, name));
  if (has("chronos.toml") || (path.basename(folder) === "Chronos" && OUR_NAMES.some(has))) return true;
  for (const name of ["forms.yml", "controllers", "client"]) {
    if (await hasOurKeys(path.join(folder, name))) return true;
  }
  return false;
}

/**
 * @param {string} place A file or a folder.
 * @returns {Promise<boolean>}
 */
async function hasOurKeys(place) {
  if (/\.ya?ml$/i.test(place)) return OUR_KEYS.test(await readFile(place, "utf8").catch(() => ""));
  for (const entry of await readdir(place, { withFileTypes: true }).catch(() => [])) {
    const worthIt = entry.isDirectory() ? !/^(\.|node_modules$)/.test(entry.name) : /\.ya?ml$/i.test(entry.name);
    if (worthIt && (await hasOurKeys(path.join(place, entry.name)))) return true;
  }
  return false;
}
