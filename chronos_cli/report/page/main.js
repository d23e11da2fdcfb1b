// Starts the page, and joins its buttons and keys to the view.

const ZOOM_STEP = 1.5;
const TICKS_PER_SECOND = 1000 / TICK_MS;

class Page {
  constructor() {
    this.changed = () => (this.request ??= requestAnimationFrame((now) => this.draw(now)));
    this.timeline = new Timeline();
    this.figure = new Figure(this.changed);
    const system = matchMedia("(prefers-color-scheme: dark)");
    this.setTheme(system.matches);
    system.addEventListener("change", () => this.setTheme(system.matches));
    this.listen();
    this.openAddress();
    new ResizeObserver(() => this.invalidate()).observe(byId("scroller"));
  }

  /** The address keeps the script and the tick, so that a reload comes back to them. */
  openAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const played = [...byId("script").options].filter((option) => !option.disabled);
    const asked = played[parseInt(address.get("script")) - 1];
    this.open((asked ?? played.find((option) => option.dataset.ok === "false") ?? played[0]).index);
    const tick = parseInt(address.get("tick"));
    if (tick >= 0) this.view.seek(tick);
  }

  open(number) {
    const run = (this.run = new Run(JSON.parse(document.querySelectorAll("script.run")[number].textContent)));
    this.view = new View(run.ticks, this.changed);
    this.setPlaying(false);
    document.title = `${run.name} · ${WORDS.title}`;
    byId("script").selectedIndex = number;
    byId("outcome").textContent = run.ok ? WORDS.ok : WORDS.failed;
    byId("outcome").classList.toggle("failed", !run.ok);
    byId("summary").textContent = run.summary;
    byId("notices").replaceChildren(...run.notices.map((notice) => element("p", "", notice)));
    for (const [id, marks] of [["next-refusal", run.refusals], ["next-failure", run.failures]]) {
      byId(id).disabled = !marks.length;
      byId(id).querySelector("b").textContent = new Set(marks.map((mark) => mark.tick)).size;
    }
    this.timeline.open(run, this.view);
    this.figure.open(run);
    this.view.seek(run.failures[0]?.tick ?? 0);
  }

  setTheme(dark) {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    byId("theme").ariaPressed = this.dark = dark;
    colours.load();
    if (this.run) this.invalidate();
  }

  /** After a change of size or colours. */
  invalidate() {
    this.told = null;
    this.timeline.invalidate();
    this.figure.invalidate();
  }

  setPlaying(playing) {
    if (playing && this.view.tick === this.run.ticks - 1) this.view.seek(0);
    this.clock = playing ? { read: performance.now(), owed: 0 } : null;
    byId("play").textContent = playing ? WORDS.pause : WORDS.play;
    this.changed();
  }

  advance(now) {
    const { clock, view } = this;
    // A tab that was hidden goes on from where it was.
    clock.owed += (clamp(now - clock.read, 0, 250) * byId("speed").value) / TICK_MS;
    clock.read = now;
    if (clock.owed >= 1) view.seek(view.tick + Math.floor(clock.owed));
    clock.owed %= 1;
    if (view.tick === this.run.ticks - 1) this.setPlaying(false);
  }

  draw(now) {
    if (this.clock) this.advance(now);
    this.request = null;
    if (this.clock) this.changed();
    const { run, view } = this;
    this.timeline.draw();
    this.figure.draw(view.tick);
    if (this.told?.run === run && this.told.tick === view.tick) return;
    this.told = { run, tick: view.tick };
    showFrame(run, view.tick);
    clearTimeout(this.addressTimer);
    const address = `#script=${byId("script").selectedIndex + 1}&tick=${view.tick}`;
    this.addressTimer = setTimeout(() => history.replaceState(null, "", address), 600);
  }

  goTo(tick) {
    this.setPlaying(false);
    this.view.seek(tick);
  }

  /** To the next of these marks, or with `back` to the one before; past the end it goes round. */
  jump(marks, back = false) {
    const { tick } = this.view;
    const index = countBefore(marks, (mark) => (back ? mark.tick >= tick : mark.tick > tick)) - back;
    if (marks.length) this.goTo(marks.at(index % marks.length).tick);
  }

  listen() {
    const step = (direction, far) => this.goTo(this.view.tick + direction * (far ? TICKS_PER_SECOND : 1));
    // A button, its keys, and what they do; the action is told whether Shift is held.
    const commands = [
      ["play", [" "], () => this.setPlaying(!this.clock)],
      ["previous-tick", ["arrowleft"], (shift) => step(-1, shift)],
      ["next-tick", ["arrowright"], (shift) => step(1, shift)],
      ["previous-event", [",", "，"], () => this.jump(this.run.marks, true)],
      ["next-event", [".", "。"], () => this.jump(this.run.marks)],
      ["next-refusal", ["r"], (shift) => this.jump(this.run.refusals, shift)],
      ["next-failure", ["f"], (shift) => this.jump(this.run.failures, shift)],
      ["zoom-in", ["+", "="], () => this.view.zoom(ZOOM_STEP)],
      ["zoom-out", ["-"], () => this.view.zoom(1 / ZOOM_STEP)],
      ["fit", ["0"], () => this.view.fit()],
      ["theme", ["t"], () => this.setTheme(!this.dark)],
      [null, ["home"], () => this.goTo(0)],
      [null, ["end"], () => this.goTo(Infinity)],
    ];
    for (const [id, , act] of commands) byId(id)?.addEventListener("click", (event) => act(event.shiftKey));
    document.addEventListener("keydown", (event) => {
      const ownKey = event.target.matches(event.key === " " ? "select, button, input, summary" : "select");
      if (ownKey || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      const [, , act] = commands.find(([, keys]) => keys.includes(event.key.toLowerCase())) ?? [];
      if (!act) return;
      event.preventDefault();
      act(event.shiftKey);
    });
    // After a click on a button, Space should play, not press that button again.
    document.addEventListener("click", (event) => {
      if (event.detail && event.target.closest("button")) document.activeElement.blur();
    });
    byId("scroller").addEventListener("pointerdown", () => this.setPlaying(false));
    byId("script").addEventListener("change", (event) => this.open(event.target.selectedIndex));
    addEventListener("hashchange", () => this.openAddress());
  }
}

const page = new Page();
