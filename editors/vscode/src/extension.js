// Waits until the window has a pack, then starts the server, and runs what its lenses ask for.
import path from "node:path";
import * as vscode from "vscode";
import { PackFinder, TELLING_FILES } from "./packs.js";
import { Server } from "./server.js";
import { findProgram, language, offerHelp, whyNotFound, workingFolder } from "./settings.js";
import { Terminals } from "./terminal.js";

const FILES_TRIED = 200;

/** @type {Server | undefined} */
let server;

/** @param {vscode.ExtensionContext} context */
export function activate(context) {
  const { workspace, commands } = vscode;
  const terminals = new Terminals();
  /** @type {string | undefined} */
  let firstPack;

  /**
   * @param {string} name
   * @param {string[]} args
   * @param {string} pack
   */
  async function run(name, args, pack) {
    const program = findProgram();
    if (!program) return void offerHelp(whyNotFound(), context.extensionUri);
    await saveFilesOf(pack);
    terminals.run(name, program, [...args, "--lang", language()], workingFolder(pack));
  }

  /** The client registers this command itself, since the server offers it. @param {string} script */
  async function runScript(script) {
    const pack = (await new PackFinder().packOf(script)) ?? path.dirname(script);
    await run("chronos simulate", ["simulate", script], pack);
  }

  function restart() {
    server ??= new Server(context.extensionUri, {
      executeCommand: (name, args, next) => (name === "chronos.runScript" ? runScript(args[0]) : next(name, args)),
    });
    server.restart(workingFolder(firstPack));
  }

  /** @param {readonly vscode.Uri[]} files */
  async function startIfInPack(files) {
    const finder = new PackFinder();
    for (const { scheme, fsPath } of files) {
      if (server) return;
      const pack = scheme === "file" && /\.(ya?ml|toml)$/i.test(fsPath) && (await finder.packOf(fsPath));
      if (pack && !server) {
        firstPack = pack;
        restart();
      }
    }
  }

  async function search() {
    await startIfInPack(workspace.textDocuments.map(({ uri }) => uri));
    for (const pattern of TELLING_FILES) {
      if (!server) await startIfInPack(await workspace.findFiles(pattern, "**/node_modules/**", FILES_TRIED));
    }
  }

  context.subscriptions.push(
    terminals,
    commands.registerCommand("chronos.restart", restart),
    commands.registerCommand("chronos.playController", (pack, id) =>
      run("chronos play", ["play", pack, `--controller=${id}`], pack),
    ),
    workspace.onDidOpenTextDocument(({ uri }) => startIfInPack([uri])),
    workspace.onDidSaveTextDocument(({ uri }) => startIfInPack([uri])),
    workspace.onDidChangeWorkspaceFolders(search),
    workspace.onDidGrantWorkspaceTrust(() => server && restart()),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("chronos") && server && restart()),
  );
  void search();
}

export function deactivate() {
  return server?.stop();
}

/** The command reads the disk. @param {string} pack */
async function saveFilesOf(pack) {
  const finder = new PackFinder();
  for (const document of vscode.workspace.textDocuments.filter((each) => each.isDirty && each.uri.scheme === "file")) {
    const owner = await finder.packOf(document.uri.fsPath);
    if (owner && !path.relative(owner, pack)) await document.save();
  }
}
