"""Frames as a trace for people: a row for each tick on which something happened."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from chronos_cli.base.message import msg, tr
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.client import ClientStateChanged
from chronos_cli.game.events.forms import SkillFired
from chronos_cli.game.events.server import Called, Died, Entered, Executed, Hit
from chronos_cli.game.facts import Facts, Hand
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.steps.arena import BODY_FACTS
from chronos_cli.report.playback.arena_trace import BodyTrace
from chronos_cli.report.playback.event_words import brief, describe
from chronos_cli.report.terminal import Paint, pad, safe, width
from chronos_cli.scenario.expectations import Verdict
from chronos_cli.sim.arena.frame import BodyFrame
from chronos_cli.sim.client.frame import SubFrame
from chronos_cli.sim.frame import Frame

_BAR_CELLS = 10
_STATE_CELLS = range(8, 21)
_STYLES = {
    "input": "cyan",
    "enter": "bold",
    "leave": "dim",
    "refused": "yellow",
    "dropped": "yellow",
    "error": "bold red",
    "hit": "magenta",
}
_TOLD_BY_EVENTS = ("effects", "projectiles")
_SHOWN_AT_FIRST = ("var.", "form", "weapon", "resources.", "params.", "joints.")
# These change all the time, and would bury the rest.
_EVERY_TICK = re.compile(r"rig_targets|viewers\..*\.(updated|client\..*\.time)")
_AT_REST = {"rotation": [0, 0, 0], "position": [0, 0, 0], "scale": [1, 1, 1], "shares": {}}


class Trace:
    def __init__(self, pack: Pack, paint: Paint) -> None:
        names = [state for controller in pack.controllers.values() for state in controller.own_states]
        names += pack.forms.skills if pack.forms else ()
        self._cells = min(max([_STATE_CELLS[0], *(width(safe(name)) for name in names)]), _STATE_CELLS[-1])
        self._paint = paint
        self._last: Frame | None = None
        self._values: dict[str, Any] = {}
        self._bodies: defaultdict[str | None, BodyTrace] = defaultdict(BodyTrace)

    def heading(self) -> str:
        tick, ms = (" " * (cells - width(word)) + word for word, cells in ((tr("tick"), 5), (tr("ms"), 7)))
        return self._paint(f"{tick} {ms}  {pad(tr('state'), self._cells)}  {tr('what happened')}", "bold") + "\n"

    def row(self, frame: Frame, verdicts: Sequence[Verdict]) -> str:
        """Empty if nothing happened. Give it each frame in turn."""
        last, self._last = self._last, frame
        lines = [
            *self._facts(frame, last),
            *self._events(frame),
            *self._windows(frame, last),
            *self._client(frame, last),
        ]
        if frame.arena:
            lines += self._arena(frame, frame.arena, last, eventful=bool(verdicts) or last is None)
        # A resource that regenerates changes on every tick, so it is shown only beside an event.
        if last is None or frame.all_events or verdicts or _own_values(frame) != _own_values(last):
            lines += [*self._changed_values(frame, first=last is None), *map(self._verdict, verdicts)]
        lead = f"{frame.tick:>5} {frame.ms:>7}  {pad(safe(frame.state or '-'), self._cells)}  "
        indent = " " * (17 + self._cells)
        return "".join(f"{indent if number else lead}{line}\n" for number, line in enumerate(lines))

    def _arena(self, frame: Frame, own: BodyFrame, last: Frame | None, eventful: bool) -> Iterator[str]:
        """The player's body, then each target under its name."""
        eventful = eventful or bool(frame.all_events)
        yield from self._body(None, own, frame.windows, eventful)
        for name in (target.name for target in frame.targets):
            rival = frame.rivals.get(name)
            if rival and rival.arena:
                lines = [*self._events(rival), *self._windows(rival, last.rivals[name] if last else None)]
                lines += self._body(name, rival.arena, rival.windows, eventful)
            else:
                dummy = frame.dummies[name]
                lines = [safe(describe(event)) for event in dummy.events if isinstance(event, Died | Hit | Called)]
                lines += self._body(name, dummy, [], eventful)
            yield from (f"[{safe(name)}] {line}" for line in lines)

    def _body(self, name: str | None, body: BodyFrame, windows: list[str], eventful: bool) -> Iterator[str]:
        trace = self._bodies[name]
        strikes = "hit" in windows or any(isinstance(event, Executed | SkillFired) for event in body.events)
        yield from (self._paint(safe(miss), "yellow") for miss in trace.misses(body, strikes))
        yield from (self._paint(safe(line), "dim") for line in (*trace.potions(body), *trace.place(body, eventful)))

    def _facts(self, frame: Frame, last: Frame | None) -> Iterator[str]:
        before = last.facts if last else Facts()
        if frame.facts is before:
            return
        changed = [
            f"{name} = {brief(value._asdict() if isinstance(value, Hand) else value)}"
            for name, value, old in zip(Facts._fields, frame.facts, before, strict=True)
            if value != old and name != "health" and not (frame.arena and name in BODY_FACTS)
        ]
        if changed:
            yield self._paint(safe(msg("player: {facts}", facts=changed)), "cyan")

    def _events(self, frame: Frame) -> Iterator[str]:
        for event, following in zip_longest(frame.events, frame.events[1:]):
            told_by_its_hit = isinstance(event, Called) and event.function == "attack" and isinstance(following, Hit)
            if event.type != "client_state" and not told_by_its_hit:
                yield self._paint(safe(describe(event)), _STYLES.get(event.type, ""))
                if event.span:
                    yield self._paint(f"  --> {safe(event.span)}", "blue")

    def _windows(self, frame: Frame, last: Frame | None) -> Iterator[str]:
        goes_on = last and frame.state and not any(isinstance(event, Entered) for event in frame.events)
        before = last.windows if last and goes_on else []
        if opened := [window for window in frame.windows if window not in before]:
            yield self._paint(str(msg("window opens: {windows}", windows=opened)), "green")
        if closed := [window for window in before if window not in frame.windows]:
            yield self._paint(str(msg("window has closed: {windows}", windows=closed)), "dim")

    def _client(self, frame: Frame, last: Frame | None) -> Iterator[str]:
        client = frame.client
        restarted = {event.controller for event in frame.events if isinstance(event, ClientStateChanged)}
        for name, sub in client.subs.items():
            before = last.client.subs.get(name) if last else None
            if name in restarted or before is None or before._replace(time=sub.time) != sub:
                yield self._sub(name, sub)
        if (client.move_limit, client.locks) != (
            (last.client.move_limit, last.client.locks) if last else (1, frozenset())
        ):
            locks = sorted(client.locks) or [tr("none")]
            yield self._paint(
                str(msg("move limit {limit}, locks: {locks}", limit=client.move_limit, locks=locks)), "dim"
            )

    def _sub(self, name: str, sub: SubFrame) -> str:
        parts = [f"{safe(name)}: {safe(sub.state)}" + ("" if sub.segment == "play" else f" ({sub.segment})")]
        for clip, weight in sub.clips.items():
            full = round(weight * _BAR_CELLS)
            bar = self._paint("█" * full, "blue") + self._paint("░" * (_BAR_CELLS - full), "dim")
            parts.append(f"{bar} {weight:.2f} {safe(clip)}")
        return "  ".join([*parts, f"({tr('suppressed')})"] if sub.suppressed else parts)

    def _changed_values(self, frame: Frame, first: bool) -> Iterator[str]:
        targets = {target.name: {"health": rounded(target.health)} for target in frame.targets}
        shown = {"var": frame.variables, "health": rounded(frame.health), "targets": targets}
        values = dict(_leaves({**shown, **frame.extras, **frame.client.extras}, ""))
        if frame.arena:
            values = {path: value for path, value in values.items() if not path.startswith("position.")}
        if "viewers" in frame.client.extras or "rig_targets" in values:
            values = {path: value for path, value in values.items() if not _EVERY_TICK.fullmatch(path)}
        changed = {
            path: value for path, value in values.items() if path not in self._values or self._values[path] != value
        }
        self._values = values
        if first:
            changed = {path: value for path, value in changed.items() if _matters_at_first(path, value)}
        for path, value in changed.items():
            yield self._paint(f"{safe(path)} = {brief(value)}", "dim")

    def _verdict(self, verdict: Verdict) -> str:
        line = verdict.step.span.line
        if verdict.mismatches:
            return self._paint(str(msg("FAILED: the expectation on line {line}", line=line)), "bold red")
        return self._paint(str(msg("ok: the expectation on line {line}", line=line)), "green")


def _matters_at_first(path: str, value: object) -> bool:
    if path.startswith("pose."):
        return value != _AT_REST.get(path.rpartition(".")[2])
    return path.startswith(_SHOWN_AT_FIRST)


def _own_values(frame: Frame) -> tuple[object, ...]:
    return frame.variables, frame.health, frame.client.extras


def _leaves(values: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if key in _TOLD_BY_EVENTS and prefix != "var.":
            continue
        if isinstance(value, Mapping) and prefix != "var." and key != "shares":
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
