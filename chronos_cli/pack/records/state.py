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
        return client_state_key_of(self.source)

    @property
    def constant_duration(self) -> float | None:
        return None if self.duration is None else self.duration.constant

    def scripts(self) -> list[Script]:
        scripts = [self.duration, self.speed, self.condition, self.cooldown.time if self.cooldown else None]
        scripts += [step.expression for step in self.executes]
        return [script for script in scripts if script]


def client_state_key_of(state: Section) -> str:
    return "stateName" if "stateName" in state.node and "state_name" not in state.node else "state_name"
