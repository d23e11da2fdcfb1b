"""A controller's state: one move."""

from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.pack.records.script import Script
from chronos_cli.pack.schema.section import Section


class Range(NamedTuple):
    """In state time, both ends included."""

    start: float
    end: float
    source: Section


class Execute(NamedTuple):
    """A step without a `loop` has one run."""

    name: str
    at: int
    expression: Script | None
    handler: str | None
    runs: int
    interval: int
    real_time: bool
    max_per_tick: int
    catch_up: str
    on_error: str
    source: Section


class Cooldown(NamedTuple):
    time: Script | None
    group: str
    source: Section


class State(NamedTuple):
    """`owner` is the controller whose file holds it. `cooldown` is None unless it is enabled."""

    id: str
    owner: str
    sub_controller: str | None
    client_state: str | None
    duration: Script | None
    speed: Script | None
    buffer_at: int
    move_cancel: int
    move_cancel_fresh_input: bool
    charge: bool
    group: str
    condition: Script | None
    blocked_groups: tuple[str, ...]
    cooldown: Cooldown | None
    windows: Mapping[str, tuple[Range, ...]]
    invincible_tag_duration: int
    executes: tuple[Execute, ...]
    source: Section

    @property
    def client_state_key(self) -> str:
        return _client_state_key(self.source)

    @property
    def constant_duration(self) -> float | None:
        return None if self.duration is None else self.duration.constant

    def scripts(self) -> list[Script]:
        scripts = [self.duration, self.speed, self.condition, self.cooldown.time if self.cooldown else None]
        scripts += [step.expression for step in self.executes]
        return [script for script in scripts if script]


def read_state(state_id: str, owner: str, state: Section) -> State:
    conditions, windows = state.section("conditions"), state.section("windows")
    return State(
        id=state_id,
        owner=owner,
        sub_controller=state.optional_text("controller"),
        client_state=state.optional_text(_client_state_key(state)),
        duration=state.script("duration"),
        speed=state.script("speed"),
        buffer_at=state.integer("buffer_at"),
        move_cancel=state.integer("move_cancel"),
        move_cancel_fresh_input=state.flag("move_cancel_fresh_input"),
        charge=state.flag("charge"),
        group=state.text("group"),
        condition=conditions.script("expression"),
        blocked_groups=conditions.texts("blocked_group"),
        cooldown=_cooldown(state.section("cooldown")),
        windows={kind: _ranges(window) for kind, window in windows.entries()},
        invincible_tag_duration=windows.section("invincible").integer("invincible_tag_duration"),
        executes=tuple(_execute(name, step) for name, step in state.section("execute").entries()),
        source=state,
    )


def _client_state_key(state: Section) -> str:
    return "stateName" if "stateName" in state.node and "state_name" not in state.node else "state_name"


def _cooldown(cooldown: Section) -> Cooldown | None:
    return Cooldown(cooldown.script("time"), cooldown.text("group"), cooldown) if cooldown.flag("enable") else None


def _ranges(window: Section) -> tuple[Range, ...]:
    parts = window.sections("ranges") if "ranges" in window.node else [window]
    ends = [(part.optional_number("start"), part.optional_number("end"), part) for part in parts]
    return tuple(Range(start, end, part) for start, end, part in ends if start is not None and end is not None)


def _execute(name: str, step: Section) -> Execute:
    loop = step.section("loop")
    return Execute(
        name=name,
        at=step.integer("at"),
        expression=step.script("expression"),
        handler=step.optional_text("handler"),
        runs=loop.integer("count") or 1,
        interval=loop.integer("interval"),
        real_time=loop.text("time_domain") == "REAL",
        max_per_tick=loop.integer("max_per_tick"),
        catch_up=loop.text("catch_up"),
        on_error=loop.text("on_error"),
        source=step,
    )
