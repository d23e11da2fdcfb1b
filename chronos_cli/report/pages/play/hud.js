// What lies over the fight: health, keys, what can follow, and what the server has to say.

import { byId, element, find } from "../shared/dom.js";
import { say, WORDS } from "../shared/page_data.js";
/** @import { Frame, Note, Stage } from "./link.js" */

const MOST_NOTES = 4;
const COMBO_GAP_TICKS = 25;

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Fills an element anew, if what it shows has changed.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T) => Node} make
 */
function fill(parent, items, make) {
  const key = JSON.stringify(items);
  if (shown.get(parent) !== key) parent.replaceChildren(...items.map(make));
  shown.set(parent, key);
}

/**
 * @param {Element} target
 * @param {number} ms
 */
function showFor(target, ms) {
  for (const animation of target.getAnimations()) animation.cancel();
  return target.animate({ opacity: [1, 1, 0], offset: [0, 1 - 300 / ms, 1] }, ms);
}

export class Hud {
  combo = { count: 0, damage: 0, tick: 0 };

  /** @param {Stage} stage */
  setStage({ keys, errors }) {
    const [mouse, escape] = [[WORDS.mouse, WORDS.turn], ["Esc", WORDS.freeMouse]].map(([cap, label]) => {
      return { keys: [["", cap]], label };
    });
    byId("legend").replaceChildren(...[mouse, ...keys, escape].flatMap((row) => {
      const caps = row.keys.map(([code, cap]) => {
        const key = element("kbd", "", cap);
        key.dataset.code = code;
        return key;
      });
      return [element("div", "", ...caps), element("span", "", row.label)];
    }));
    byId("errors").hidden = !errors.length;
    fill(find("#errors ul", HTMLElement), errors, ({ place, rule, text, fix }) => {
      return element("li", "", element("code", "", `${place} [${rule}]`), element("b", "", text), fix);
    });
  }

  /** @param {Set<string>} down */
  showKeys(down) {
    for (const cap of byId("legend").querySelectorAll("kbd")) cap.classList.toggle("down", down.has(cap.dataset.code ?? ""));
  }

  /** @param {Frame} frame */
  show(frame) {
    this.showFighters(frame);
    fill(byId("next"), frame.next, ({ keys, state, link, ready, queued, cooling }) => {
      const chip = element("li", "card", element("kbd", "", keys), queued ? `${state} · ${WORDS.queued}` : state);
      for (const [name, on] of Object.entries({ link, ready, queued })) chip.classList.toggle(name, on);
      chip.style.setProperty("--cooling", String(cooling));
      return chip;
    });
    fill(byId("meters"), frame.meters, (meter) => element("span", "card", meter.join(" ")));
    for (const note of frame.notes) this.tell(note);
    for (const { on, damage } of frame.hits) if (damage) this.count(on ? damage : 0, frame.tick);
  }

  /** @param {Frame} frame */
  showFighters({ bodies }) {
    const [list, first] = [byId("fighters"), bodies.slice(0, 4)];
    fill(list, first.map((body) => body.name), (name) => {
      const words = element("p", "", element("b", "", name), element("i", ""), element("span", ""));
      return element("section", "fighter", words, element("div", ""));
    });
    first.forEach(({ health, maxHealth, state }, number) => {
      const [, move, amount, bar] = list.children[number].querySelectorAll("b, i, span, div");
      move.textContent = state;
      amount.textContent = `${Math.ceil(health * 10) / 10} / ${maxHealth}`;
      if (bar instanceof HTMLElement) bar.style.setProperty("--health", String(Math.min(1, health / maxHealth)));
    });
  }

  /** @param {Note} note */
  tell({ kind, text, headline }) {
    if (kind === "miss") {
      const miss = byId("miss");
      [miss.children[0].textContent, miss.children[1].textContent] = [headline, text];
      showFor(miss, 2200);
      return;
    }
    const [list, line] = [byId("notes"), element("li", `card ${kind}`, text)];
    for (const old of [...list.children]) if (old.textContent === text) old.remove();
    if (kind === "restart") {
      const button = element("button", "primary", WORDS.restart);
      button.onclick = () => {
        line.remove();
        byId("restart").click();
      };
      line.append(button);
    }
    list.append(line);
    if (list.children.length > MOST_NOTES) list.children[0].remove();
    showFor(line, kind === "info" ? 2500 + 40 * text.length : 10000).onfinish = () => line.remove();
  }

  /**
   * @param {number} damage 0 for a blow that the player takes, which ends the combo.
   * @param {number} tick
   */
  count(damage, tick) {
    const { combo } = this;
    const goesOn = damage && tick >= combo.tick && tick - combo.tick <= COMBO_GAP_TICKS;
    this.combo = { count: (goesOn ? combo.count : 0) + +(damage > 0), damage: (goesOn ? combo.damage : 0) + damage, tick };
    if (this.combo.count < 2) return;
    byId("combo").textContent = say("combo", { count: this.combo.count, damage: +this.combo.damage.toFixed(1) });
    showFor(byId("combo"), 1800);
  }
}
