// Joins the parts of the page to the server.

import { byId, find } from "../shared/dom.js";
import { say, WORDS } from "../shared/page_data.js";
import { Hud } from "./hud.js";
import { Input } from "./input.js";
import { Link } from "./link.js";
import { LineupPanel, Transport } from "./panels.js";
import { Tuner } from "./tuner.js";
import { View } from "./view.js";
/** @import { Frame, News, Status } from "./link.js" */

export class Page {
  /** @type {Status} */
  status = "open";
  /** @type {Frame | null} */
  frame = null;
  drawing = false;
  link = new Link((news) => this.hear(news), (status) => this.setStatus(status));
  view = new View(() => this.redraw());
  hud = new Hud();
  tuner = new Tuner(this.link.send);
  lineup = new LineupPanel(this.link.send, () => this.showState());
  /** @type {Transport} */
  transport = new Transport(this.link.send, () => this.input.enter());
  lockOn = find("#lock-on", HTMLInputElement);

  constructor() {
    const { link, transport, view } = this;
    const restart = () => {
      link.send("restart");
      if (this.frame) Object.assign(this.frame, { over: false, result: null });
      this.input.enter();
    };
    const shortcuts = { KeyP: transport.pause, Period: transport.step, Comma: transport.back, Enter: restart };
    this.input = new Input(byId("arena"), link.send, shortcuts, () => this.showState());
    byId("restart").onclick = restart;
    byId("veil-button").onclick = () => (this.status === "replaced" ? link.connect() : restart());
    byId("take-over").onclick = () => {
      link.send("takeOver");
      if (this.frame) this.frame.replaying = false;
      this.input.enter();
    };
    this.lockOn.onchange = () => {
      link.send("lockOn", { on: this.lockOn.checked });
      this.showState();
    };
    for (const id of ["behind", "above"]) byId(id).onclick = () => this.look(id === "above");
    if (!view.scene) Object.assign(byId("behind"), { disabled: true, title: WORDS.noWebGl });
    byId("arena").addEventListener("mousemove", () => this.input.away || this.redraw());
    addEventListener("resize", () => this.redraw());
    this.look(view.fromAbove);
    link.connect();
  }

  /** Whether the mouse decides where the player faces. */
  get aims() {
    return !this.lockOn.checked && !this.frame?.replaying && !this.frame?.over && this.frame?.result !== "lost";
  }

  /** @param {News} news */
  hear(news) {
    if (news.type === "model") this.view.addModel(news.number, news.drawing);
    else if (news.type === "stage") {
      this.input.codes = news.codes;
      for (const part of [this.view, this.hud, this.tuner, this.lineup]) part.setStage(news);
      find("#banner span", HTMLElement).textContent = say("replaying", { script: news.script });
    } else {
      this.frame = news;
      this.view.add(news);
      this.tuner.follow(news);
      for (const part of [this.hud, this.transport]) part.show(news);
      this.showState();
      this.redraw();
    }
  }

  /** @param {Status} status */
  setStatus(status) {
    this.status = status;
    this.input.turned = 0;
    this.input.leave();
    this.link.send("lockOn", { on: this.lockOn.checked });
  }

  /** @param {boolean} fromAbove */
  look(fromAbove) {
    this.view.fromAbove = fromAbove;
    byId("arena").classList.toggle("above", fromAbove);
    [byId("above").ariaPressed, byId("behind").ariaPressed] = [String(fromAbove), String(!fromAbove)];
    this.showState();
    this.redraw();
  }

  showState() {
    this.input.steer(this.aims && !this.view.fromAbove);
    this.hud.showKeys(this.input.down);
    byId("banner").hidden = !this.frame?.replaying;
    const [veil, [kind, hint = "", button = ""]] = [byId("veil"), this.veil()];
    if (veil.className === kind) return;
    Object.assign(veil, { hidden: !kind, className: kind });
    [WORDS[kind], hint, button].forEach((text, number) => {
      Object.assign(veil.children[number], { textContent: text, hidden: !text });
    });
  }

  /** Why the fight stands still: the key of a word, a hint, and what the button says. */
  veil() {
    const { status, frame } = this;
    if (status !== "open") return status === "gone" ? [status, WORDS.goneHint] : [status, "", WORDS.comeBack];
    if (this.lineup.waiting) return ["starting", WORDS.startingHint];
    if (frame?.paused) return ["paused"];
    if (frame?.result && frame.over) return [frame.result, "", `${WORDS.rematch} ⏎`];
    return this.input.away ? [frame?.replaying ? "clickToWatch" : "clickToFight", WORDS.saveHint] : [""];
  }

  /** Nothing is drawn while nothing moves. */
  redraw() {
    if (this.drawing) return;
    this.drawing = true;
    requestAnimationFrame(() => {
      this.drawing = false;
      const { view } = this;
      if (view.draw(this.input, this.aims)) this.redraw();
      if (view.frames) this.tuner.sweep(view.frames.from, view.frames.to, view.fraction);
    });
  }
}
