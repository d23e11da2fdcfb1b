"""An actor's Aria variables, and running its scripts."""

from collections.abc import Mapping
from typing import Any, Protocol

from chronos_cli.aria.errors import AriaRuntimeError
from chronos_cli.aria.runtime.interpreter import run
from chronos_cli.aria.scope import Scope
from chronos_cli.aria.syntax import Program
from chronos_cli.aria.values import Value, from_json, to_json
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span
from chronos_cli.game.binding import Declared
from chronos_cli.game.entity import Caller
from chronos_cli.game.functions import client_names, server_names
from chronos_cli.pack.records.script import Script
from chronos_cli.sim.runner import Clock
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Cache, Fixed, Scratch

Reads = list[tuple[str, Value]]


class ScriptOwner(Caller, Protocol):
    @property
    def world(self) -> Clock: ...

    def fail(self, message: Message, span: Span | None) -> None: ...


@stateful
class Scripts:
    """The server's `scope` shares its `global.` variables with every actor. The client's shares nothing."""

    owner: Borrowed[ScriptOwner]
    scope: Scope
    _client_scope: Scope | None
    _seed: Fixed[int]
    _declared: Fixed[Declared]
    _sources: Cache[dict[Program, Script]]
    _variables: Cache[dict[str, Any] | None]
    _names: Scratch[dict[bool, dict[str, Value]]]

    def __init__(self, owner: ScriptOwner, scope: Scope, seed: int, sources: dict[Program, Script]) -> None:
        self.owner, self.scope, self._seed, self._sources = owner, scope, seed, sources
        self._client_scope = self._variables = None
        self._declared, self._names = {}, {}

    @property
    def client_scope(self) -> Scope:
        """Made when first needed, since most actors never run a client script and a scope is dear to copy."""
        if self._client_scope is None:
            self._client_scope = Scope(self._seed)
        return self._client_scope

    @property
    def variables(self) -> Mapping[str, Any]:
        """The `var.` variables as JSON values."""
        if self._variables is None:
            self._variables = {name: to_json(value) for name, value in self.scope.variables.items()}
        return self._variables

    def declare(self, functions: Declared) -> None:
        """The `[functions]` of the pack's chronos.toml."""
        self._declared, self._names = functions, {}

    def reset_variables(self) -> None:
        self.restore_variables(self.scope.fresh())

    def restore_variables(self, scope: Scope) -> None:
        self.scope, self._variables = scope, None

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
            self.owner.fail(msg("this script cannot run, because it has a syntax error"), script.span)
            return False, None
        if on_server not in self._names:
            self._names[on_server] = (server_names if on_server else client_names)(self.owner, self._declared)
        scope = self.scope if on_server else self.client_scope
        scope.now_ms = self.owner.world.now
        self._sources[script.program] = script
        try:
            return True, run(
                script.program, scope, {**self._names[on_server], **names} if names else self._names[on_server], reads
            )
        except AriaRuntimeError as error:
            # A function kept in a variable fails at its own place, not at its caller's.
            source = script if error.program in (None, script.program) else self._sources[error.program]
            self.owner.fail(error.message, source.span_of(error.start, error.end))
            return False, None
