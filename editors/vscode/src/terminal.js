// Shows a run of chronos in a terminal. No shell is in it, so no name needs quotes, and it stays open afterwards.
import kill from "tree-kill";
import * as vscode from "vscode";
import { start } from "./program.js";

const CTRL_C = "\x03";

/** One terminal for each name: a new run takes the place of the last. */
export class Terminals {
  /** @type {Map<string, { terminal: vscode.Terminal, stop: () => void }>} */
  #runs = new Map();

  /**
   * @param {string} name
   * @param {string} program
   * @param {string[]} args
   * @param {string} cwd
   */
  run(name, program, args, cwd) {
    this.#runs.get(name)?.terminal.dispose();
    /** @type {vscode.EventEmitter<string>} */
    const output = new vscode.EventEmitter();
    /** @param {string} text */
    const write = (text) => output.fire(text.replace(/\r?\n/g, "\r\n"));
    /** @type {number | undefined} */
    let running;
    // On Windows, Python is a child of the program that was started.
    const stop = () => void (running && kill(running));

    /** @param {vscode.TerminalDimensions | undefined} size */
    function open(size) {
      const variables = { PYTHONUNBUFFERED: "1", COLUMNS: String(size?.columns ?? 80) };
      const child = start(program, args, cwd, variables);
      running = child.pid;
      child.stdin.end();
      for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", write);
      child.on("error", (error) => write(`${error.message}\n`));
      child.on("close", (code) => {
        running = undefined;
        write(`\n${code === null ? vscode.l10n.t("Stopped.") : vscode.l10n.t("Finished, with exit code {0}.", code)}\n`);
      });
    }

    /** @param {string} keys */
    const handleInput = (keys) => keys === CTRL_C && stop();
    const terminal = vscode.window.createTerminal({
      name,
      pty: { onDidWrite: output.event, open, close: stop, handleInput },
    });
    this.#runs.set(name, { terminal, stop });
    terminal.show(true);
  }

  dispose() {
    for (const { stop } of this.#runs.values()) stop();
  }
}
