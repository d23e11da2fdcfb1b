// The controls around the fight: who fights whom, and how time runs.

import { byId, element, find } from "../shared/dom.js";
import { say, TICK_MS, WORDS } from "../shared/page_data.js";
/** @import { Choice, Frame, Send, Stage } from "./link.js" */

export class LineupPanel {
  stage = 0;
  /** A choice is sent, and its round has not come yet. */
  waiting = false;
  player = find("#player", HTMLSelectElement);
  opponent = find("#opponent", HTMLSelectElement);
  bot = find("#bot", HTMLSelectElement);
  ping = find("#ping", HTMLInputElement);

  /**
   * @param {Send} send
   * @param {() => void} sent
   */
  constructor(send, sent) {
    const { player, opponent, bot, ping } = this;
    ping.oninput = () => this.showPing();
    let timer = 0;
    // Each choice starts a new round, and a held arrow key makes many.
    byId("lineup").onchange = () => {
      const lineup = { player: +player.value, opponent: +opponent.value, bot: bot.value, ping: +ping.value };
      clearTimeout(timer);
      timer = setTimeout(() => {
        send("lineup", { stage: this.stage, ...lineup });
        this.waiting = true;
        sent();
      }, 150);
    };
  }

  /** @param {Stage} stage */
  setStage({ number, pack, players, opponents, lineup, script }) {
    this.stage = number;
    this.waiting = false;
    byId("pack").textContent = pack;
    offer(this.player, players, lineup.player);
    offer(this.opponent, opponents, lineup.opponent);
    byId("bot-label").hidden = script !== null || ["dummy", "mob"].includes(lineup.opponent[0]);
    this.bot.value = lineup.bot;
    this.ping.value = String(lineup.ping);
    this.showPing();
  }

  showPing() {
    byId("ping-value").textContent = say("ms", { ms: this.ping.value });
  }
}

/**
 * @param {HTMLSelectElement} select
 * @param {Choice[]} choices
 * @param {Choice} chosen
 */
function offer(select, choices, chosen) {
  select.replaceChildren(...[...new Set(choices.map(([kind]) => kind))].flatMap((group) => {
    const options = choices.flatMap(([kind, name], number) => {
      const selected = kind === chosen[0] && name === chosen[1];
      return kind === group ? [new Option(name || WORDS[kind], String(number), false, selected)] : [];
    });
    return /** @type {Node[]} */ (group === "dummy" ? options : [Object.assign(element("optgroup", "", ...options), { label: WORDS[group] })]);
  }));
}

export class Transport {
  /** @type {Frame | null} */
  frame = null;
  rewind = find("#rewind", HTMLInputElement);
  speeds = [...byId("speeds").querySelectorAll("button")];

  /**
   * @param {Send} send
   * @param {() => void} resume
   */
  constructor(send, resume) {
    this.pause = () => (this.frame?.running ? send("pause", { paused: true }) : resume());
    this.step = () => send("step");
    this.back = () => send("seek", { tick: Math.max(0, (this.frame?.tick ?? 0) - 1) });
    for (const id of /** @type {const} */ (["pause", "step", "back"])) byId(id).onclick = this[id];
    for (const button of this.speeds) button.onclick = () => send("speed", { speed: +button.value });
    byId("keep").onclick = () => send("keep");
    let [tick, timer] = [0, 0];
    // The server plays a few ticks again for each seek, so a drag sends only some of its values.
    this.rewind.oninput = () => {
      tick = +this.rewind.value;
      timer ||= setTimeout(() => {
        timer = 0;
        send("seek", { tick });
      }, TICK_MS);
    };
  }

  /** @param {Frame} frame */
  show(frame) {
    const { tick, span: [min, max], running, speed } = (this.frame = frame);
    Object.assign(this.rewind, { min, max }, this.rewind.matches(":active") ? {} : { value: tick });
    byId("clock").textContent = say("clock", { seconds: ((tick * TICK_MS) / 1000).toFixed(2), tick });
    const word = running ? WORDS.pause : WORDS.play;
    Object.assign(byId("pause"), { ariaLabel: word, title: `${word} ( P )` });
    find("#pause-sign", SVGElement).setAttribute("d", running ? "M5 3v10M11 3v10" : "M5 3l8 5-8 5z");
    for (const button of this.speeds) button.ariaPressed = String(+button.value === speed);
  }
}
