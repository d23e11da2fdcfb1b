"""The world that the server, the client and their scripts share."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from chronos_cli.aria.errors import AriaRuntimeError
from chronos_cli.aria.runtime.interpreter import run
from chronos_cli.aria.scope import Scope
from chronos_cli.aria.syntax import Program
from chronos_cli.aria.values import Value, from_json, to_json
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import Message, msg
from chronos_cli.base.rounding import rounded
from chronos_cli.base.span import Span
from chronos_cli.game.events import Called, Cause, Event, Failed, Hit
from chronos_cli.game.facts import Facts
from chronos_cli.game.functions import client_names, server_names
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.schema.section import LARGEST_NUMBER

Reads = list[tuple[str, Value]]

# A script can ask for a placeholder of a new name on every tick.
MOST_NOTICES = 100

_MASKED_BY_LOCK = {"MOVE": ("speed", 0), "JUMP": ("jumping", False), "SNEAK": ("sneaking", False)}


class States(Protocol):
    """The part of the server that scripts can reach."""

    def running_state(self) -> str | None: ...

    def charge_time(self) -> float: ...

    def try_enter(self, state: str, cause: Cause) -> None: ...

    def control(self, state: str, duration: float, cause: Cause) -> None: ...

    def force_from_root(self, state: str) -> None: ...


class Stage:
    """It is the `World` of every script. `locks` are those of the previous frame."""

    def __init__(self, scenario: Scenario, declared: Mapping[str, Sequence[str]]) -> None:
        self.tick = self.now = 0
        self.facts = scenario.facts
        self.targets = {target.name: target for target in scenario.targets}
        self.ping = scenario.latency.up + scenario.latency.down
        self.declared = declared
        self.locks: frozenset[str] = frozenset()
        self.moving_since = -math.inf
        self.tag_until = 0
        self.scope = Scope(scenario.seed)
        self.client_scope = Scope(scenario.seed)
        self.states: States | None = None
        self.events: list[Event] = []
        self.notices: dict[str, Message] = {}
        self._masking = self.facts, self.locks, self.facts
        self._scripts: dict[Program, Script] = {}
        self._names: dict[bool, dict[str, Value]] = {}
        self._variables: dict[str, Any] | None = None

    def fork(self) -> "Stage":
        """A twin that shares only the notices. Whoever forks `states` sets it."""
        twin = Stage.__new__(Stage)
        twin.__dict__.update(self.__dict__)
        twin.targets, twin.events, twin._names = self.targets.copy(), self.events.copy(), {}
        twin.scope, twin.client_scope = self.scope.copy(), self.client_scope.copy()
        return twin

    def next_tick(self) -> None:
        self.tick += 1
        self.now = self.tick * TICK_MS
        self.events = []

    def set_facts(self, changes: Mapping[str, Any]) -> None:
        if self.facts.speed <= 0 < changes.get("speed", 0):
            self.moving_since = self.now
        self.facts = self.facts._replace(**changes)

    @property
    def facts_under_locks(self) -> Facts:
        """The same object until the facts or the locks change, which is how the client knows that they have not."""
        if self.locks.isdisjoint(_MASKED_BY_LOCK):
            return self.facts
        facts, locks, masked = self._masking
        if facts is not self.facts or locks != self.locks:
            masks: dict[str, Any] = dict(mask for lock, mask in _MASKED_BY_LOCK.items() if lock in self.locks)
            masked = self.facts._replace(**masks)
            self._masking = self.facts, self.locks, masked
        return masked

    def notice(self, message: Message) -> None:
        if len(self.notices) < MOST_NOTICES:
            self.notices.setdefault(repr(message), message)

    def fail(self, message: Message, span: Span | None) -> None:
        self.events.append(Failed(message, span))

    @property
    def variables(self) -> Mapping[str, Any]:
        """The `var.` variables as JSON values."""
        if self._variables is None:
            self._variables = {name: to_json(value) for name, value in self.scope.variables.items()}
        return self._variables

    def reset_variables(self) -> None:
        self.scope, self._variables = self.scope.fresh(), None

    def preset_variables(self, values: Mapping[str, Any]) -> None:
        self.scope.variables |= {name.removeprefix("var."): from_json(value) for name, value in values.items()}
        self._variables = None

    def run_server(
        self, script: Script, names: Mapping[str, Value] = {}, reads: Reads | None = None
    ) -> tuple[bool, Value]:
        """Whether it ran to its end, and its value. A failure is also an `error` event."""
        if script.constant is not None:
            return True, script.constant if isinstance(script.constant, bool) else float(script.constant)
        self._variables = None
        return self._run(script, True, names, reads)

    def run_client(self, script: Script, names: Mapping[str, Value] = {}) -> Value:
        return self._run(script, False, names, None)[1] if script.constant is None else from_json(script.constant)

    def _run(
        self, script: Script, on_server: bool, names: Mapping[str, Value], reads: Reads | None
    ) -> tuple[bool, Value]:
        if script.program is None:
            self.fail(msg("this script cannot run, because it does not parse"), script.span)
            return False, None
        if on_server not in self._names:
            self._names[on_server] = (server_names if on_server else client_names)(self, self.declared)
        scope = self.scope if on_server else self.client_scope
        scope.now_ms = self.now
        self._scripts[script.program] = script
        try:
            return True, run(
                script.program, scope, {**self._names[on_server], **names} if names else self._names[on_server], reads
            )
        except AriaRuntimeError as error:
            # A function kept in a variable fails at its own place, not at its caller's.
            owner = script if error.program in (None, script.program) else self._scripts[error.program]
            self.fail(error.message, owner.span_of(error.start, error.end))
            return False, None

    def running_state(self) -> str | None:
        return self.states.running_state() if self.states else None

    def charge_time(self) -> float:
        return self.states.charge_time() if self.states else 0

    def has_invincible_tag(self) -> bool:
        return self.now < self.tag_until

    def record_call(self, function: str, args: Sequence[object], entity: str | None) -> None:
        self.events.append(Called(function, list(args), entity))

    def not_modelled(self, function: str) -> None:
        self.notice(msg("{function} is not simulated, so what depends on it may differ on a server", function=function))

    def attack(self, target: str) -> None:
        self.hit(target, self.facts.attack_damage)

    def hit(self, target: str, damage: float, source: str | None = None) -> None:
        self.set_health(target, self.targets[target].health - damage)
        self.events.append(Hit(target, rounded(damage), source))

    def set_health(self, entity: str | None, health: float) -> None:
        health = min(health, LARGEST_NUMBER) if health > 0 else 0
        if entity is None:
            self.facts = self.facts._replace(health=health)
        else:
            self.targets[entity] = self.targets[entity]._replace(health=health)

    def try_enter(self, state: str) -> None:
        if self.states:
            self.states.try_enter(state, "script")

    def control(self, state: str, duration: float) -> None:
        if self.states:
            self.states.control(state, duration, "control")

    def force_from_root(self, state: str) -> None:
        if self.states:
            self.states.force_from_root(state)
