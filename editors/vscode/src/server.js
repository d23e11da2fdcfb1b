// Starts and stops `chronos lsp`. One server serves every pack in the window.
import * as vscode from "vscode";
import { CloseAction, LanguageClient, State } from "vscode-languageclient/node.js";
import { start } from "./program.js";
import { findProgram, language, offerHelp, whyNotFound } from "./settings.js";

/** A failed start gets our own message, which says what to do, in place of the library's three. */
class Client extends LanguageClient {
  /** @type {LanguageClient["error"]} */
  error(message, data) {
    super.error(message, data, false);
  }
}

export class Server {
  /** @type {Client | undefined} */
  #client;
  #turn = Promise.resolve();
  #log = vscode.window.createOutputChannel("Chronos");
  #extension;
  #middleware;

  /**
   * @param {vscode.Uri} extension
   * @param {import("vscode-languageclient").Middleware} middleware
   */
  constructor(extension, middleware) {
    this.#extension = extension;
    this.#middleware = middleware;
  }

  /** @param {string} cwd Messages name files from here. */
  restart(cwd) {
    this.#turn = this.stop().then(() => this.#start(cwd));
  }

  async stop() {
    await this.#turn;
    await this.#client?.dispose().catch((error) => this.#log.appendLine(String(error)));
    this.#client = undefined;
  }

  /** @param {string} cwd */
  async #start(cwd) {
    const program = findProgram();
    if (!program) return void offerHelp(whyNotFound(), this.#extension);
    this.#log.appendLine(`${program} lsp`);
    let hasRun = /** @type {boolean} */ (false);
    /** @type {Client} */
    const client = new Client("chronos", "Chronos", async () => start(program, ["lsp", "--lang", language()], cwd), {
      documentSelector: [
        { scheme: "file", pattern: "**/*.{yml,yaml}" },
        { scheme: "file", pattern: "**/chronos.toml" },
      ],
      outputChannel: this.#log,
      middleware: this.#middleware,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: (...details) => usual.error(...details),
        closed: async () => {
          const result = hasRun ? await usual.closed() : { action: CloseAction.DoNotRestart };
          if (hasRun && result.message) void offerHelp(result.message, this.#extension, this.#log);
          return result;
        },
      },
    });
    const usual = client.createDefaultErrorHandler();
    this.#client = client;
    // The promise of start() may never settle if the program ends at once. The state alone will not do either: it is
    // Running before the features are registered, and a stop at that time leaves them behind.
    await new Promise((settled) => {
      client.onDidChangeState(({ newState }) => {
        hasRun ||= newState === State.Running;
        if (newState === State.Stopped) settled(undefined);
      });
      client.start().then(settled, settled);
    });
    if (hasRun) return;
    const problem = vscode.l10n.t('"{0}" did not start. It may be too old to have the command "lsp".', program);
    void offerHelp(problem, this.#extension, this.#log);
  }
}
