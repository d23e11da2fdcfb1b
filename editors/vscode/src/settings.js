// What the user has chosen, and the help that is offered when chronos cannot be started.
import { existsSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import * as vscode from "vscode";
import { candidates, isProgram } from "./program.js";

const settings = () => vscode.workspace.getConfiguration("chronos");

function trustedFolders() {
  return vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath) : [];
}

export function findProgram() {
  return candidates({
    setting: settings().get("path") ?? "",
    folders: trustedFolders(),
    searchPath: process.env.PATH ?? "",
    home: os.homedir(),
    windows: process.platform === "win32",
  }).find(isProgram);
}

/**
 * Where the program runs, which is where its messages name files from. Windows looks there for the programs that a
 * .cmd file starts, so it must be trusted.
 * @param {string} [pack]
 */
export function workingFolder(pack) {
  const folder = vscode.workspace.isTrusted ? (trustedFolders()[0] ?? pack) : undefined;
  return folder && existsSync(folder) ? folder : os.homedir();
}

export function language() {
  const chosen = settings().get("language");
  if (chosen === "en" || chosen === "zh-CN") return chosen;
  return vscode.env.language.startsWith("zh") ? "zh-CN" : "en";
}

export function whyNotFound() {
  const chosen = settings().get("path", "");
  if (chosen && (vscode.workspace.isTrusted || path.isAbsolute(chosen))) {
    return vscode.l10n.t('The setting chronos.path is "{0}", but the chronos program is not there.', chosen);
  }
  return vscode.workspace.isTrusted
    ? vscode.l10n.t("The chronos program was not found. Install it, or choose where it is.")
    : vscode.l10n.t("The chronos program was not found. Trust this folder to use a copy that is inside it.");
}

/**
 * @param {string} problem
 * @param {vscode.Uri} extension
 * @param {vscode.OutputChannel} [log]
 */
export async function offerHelp(problem, extension, log) {
  const guide = vscode.Uri.joinPath(extension, language() === "en" ? "install.md" : "install.zh-CN.md");
  /** @type {Record<string, () => unknown>} */
  const offers = {
    [vscode.l10n.t("How to install")]: () => vscode.commands.executeCommand("markdown.showPreview", guide),
    [vscode.l10n.t("Choose the program")]: chooseProgram,
    ...(log && { [vscode.l10n.t("Show the log")]: () => log.show() }),
  };
  const answer = await vscode.window.showErrorMessage(problem, ...Object.keys(offers));
  if (answer) await offers[answer]();
}

async function chooseProgram() {
  const [file] = (await vscode.window.showOpenDialog({ title: vscode.l10n.t("Choose the program") })) ?? [];
  // A folder's own setting would hide the user's.
  const everywhere = !(vscode.workspace.isTrusted && settings().inspect("path")?.workspaceValue);
  if (file) await settings().update("path", file.fsPath, everywhere);
}
