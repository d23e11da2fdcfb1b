// One script's recorded run, to look things up in. Names from a pack are keys of Maps only, never of objects.

/** One value of the frame over time. It is null on a tick whose frame lacks it. */
class Track {
  constructor({ path, gaps, values, steps }, ticks) {
    let start = 0;
    Object.assign(this, { path, values, steps, ticks, starts: gaps.map((gap) => (start += gap)) });
  }

  at(tick) {
    const run = countBefore(this.starts, (start) => start > tick) - 1;
    if (run < 0) return null;
    return this.steps[run] ? rounded(this.values[run] + this.steps[run] * (tick - this.starts[run])) : this.values[run];
  }

  get varies() {
    return this.values.length > 1 || this.steps.length > 0 || this.starts[0] > 0;
  }

  /** The value on each tick, and NaN where it is not a number. */
  get numbers() {
    if (!this.everyTick) {
      this.everyTick = new Float64Array(this.ticks).fill(NaN);
      for (const { start, end, value, step } of this.runs()) {
        if (typeof value === "string") continue;
        for (let tick = start; tick < end; tick++) this.everyTick[tick] = Number(value) + step * (tick - start);
      }
    }
    return this.everyTick;
  }

  /** The stretches that have a value other than false. `end` is the tick after the last. */
  runs() {
    return this.starts
      .map((start, run) => {
        return { start, end: this.starts[run + 1] ?? this.ticks, value: this.values[run], step: this.steps[run] ?? 0 };
      })
      .filter(({ value }) => value !== null && value !== false);
  }
}

class Run {
  constructor({ name, ok, summary, notices, takes, ticks, tracks, notes, marks }) {
    Object.assign(this, { name, ok, summary, notices, takes, ticks });
    this.tracks = tracks.map((track) => new Track(track, ticks));
    this.byPath = new Map(this.tracks.map((track) => [JSON.stringify(track.path), track]));
    this.marks = marks.map(([tick, note, since = tick]) => {
      const [kind, label, text, place, source, answer] = notes[note];
      return { tick, since, kind, label, text, place, source, answer };
    });
    this.refusals = this.marksOf("refused");
    this.failures = this.marksOf("failed", "error");
    this.subs = this.under("client")
      .filter(({ path }) => path[2] === "state")
      .map(({ path }) => ({ name: path[1], clips: this.under("client", path[1], "clips") }));
    this.clipHues = huesOfClips(this.subs.map((sub) => sub.clips));
    this.states = splitAt(this.track("state").runs(), this.marksOf("enter"));
  }

  track(...path) {
    return this.byPath.get(JSON.stringify(path)) ?? new Track({ path, gaps: [], values: [], steps: [] }, this.ticks);
  }

  under(...prefix) {
    return this.tracks.filter(({ path }) => prefix.every((key, depth) => path[depth] === key));
  }

  marksOf(...kinds) {
    return this.marks.filter((mark) => kinds.includes(mark.kind));
  }
}

function marksBetween(marks, first, last) {
  return marks.slice(
    countBefore(marks, (mark) => mark.tick >= first),
    countBefore(marks, (mark) => mark.tick > last),
  );
}

/** A state that is entered again from itself is two bars, not one. */
function splitAt(runs, entries) {
  return runs.flatMap((run) => {
    const starts = [...new Set([run.start, ...marksBetween(entries, run.start, run.end - 1).map(({ tick }) => tick)])];
    return starts.map((start, number) => ({ start, end: starts[number + 1] ?? run.end, value: run.value }));
  });
}

/** There are few hues, so a clip takes the next one that no clip which it blends with has. */
function huesOfClips(subs) {
  const hues = new Map();
  for (const clips of subs) {
    const meets = (one, other) => one.starts.some((tick) => (one.at(tick) || one.at(tick - 1)) && other.at(tick));
    for (const clip of clips.filter(({ path }) => !hues.has(path[3]))) {
      const met = clips.filter((other) => hues.has(other.path[3]) && (meets(clip, other) || meets(other, clip)));
      const taken = new Set(met.map(({ path }) => hues.get(path[3])));
      const order = colours.hues.map((_, offset) => (hues.size + offset) % colours.hues.length);
      hues.set(clip.path[3], order.find((hue) => !taken.has(hue)) ?? order[0]);
    }
  }
  return hues;
}
