// Finds the chronos program, and starts it.
import spawn from "cross-spawn";
import { accessSync, constants, statSync } from "node:fs";
import path from "node:path";

/**
 * @typedef {object} Places
 * @property {string} setting
 * @property {string[]} folders The open folders. None if the user does not trust them.
 * @property {string} searchPath
 * @property {string} home
 * @property {boolean} windows
 */

/**
 * Where the program may be, best first. A setting that is wrong must be reported, so nothing follows it.
 * @param {Places} places
 */
export function candidates({ setting, folders, searchPath, home, windows }) {
  const { join, resolve, isAbsolute, delimiter } = windows ? path.win32 : path.posix;
  const names = windows ? ["chronos.exe", "chronos.cmd"] : ["chronos"];
  /** @param {string} folder */
  const inside = (folder) => names.map((name) => join(folder, name));
  /** @param {string} folder */
  const around = (folder) => [...inside(join(folder, ".venv", windows ? "Scripts" : "bin")), ...inside(folder)];

  const chosen = unquoted(setting)
    .replace(/^~(?=[\\/])/, () => home)
    .replace(/^\$\{workspaceFolder\}/, ".");
  if (chosen && !names.includes(chosen) && chosen !== "chronos") {
    const whole = isAbsolute(chosen) ? [chosen] : folders.map((folder) => resolve(folder, chosen));
    return whole.flatMap((each) => [...(windows ? [`${each}.exe`, `${each}.cmd`] : []), each, ...around(each)]);
  }
  // A relative entry would mean whichever folder the editor was started in. pipx installs into .local/bin.
  const searched = [...searchPath.split(delimiter).map(unquoted).filter(isAbsolute), join(home, ".local", "bin")];
  return [...(chosen ? [] : folders.flatMap(around)), ...searched.flatMap(inside)];
}

/** Explorer's "Copy as path" adds quotes. @param {string} text */
function unquoted(text) {
  return text.trim().replace(/^"(.*)"$/, "$1");
}

/** @param {string} file */
export function isProgram(file) {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * No shell reads the arguments. Only a .cmd file needs one, and cross-spawn escapes them for it.
 * @param {string} program
 * @param {string[]} args
 * @param {string} cwd
 * @param {Record<string, string>} [variables]
 */
export function start(program, args, cwd, variables) {
  const env = { ...process.env, PYTHONIOENCODING: "utf-8", ...variables };
  const child = spawn(program, args, { cwd, env, windowsHide: true });
  return /** @type {import("node:child_process").ChildProcessWithoutNullStreams} */ (child);
}
