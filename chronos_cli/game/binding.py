"""How a script's call reaches the world: the shape of a function's entry, and the objects that hold entries."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from chronos_cli.aria.host import HOST, Host
from chronos_cli.aria.library.native import convert
from chronos_cli.aria.runtime.host_object import HostObject
from chronos_cli.aria.runtime.machine import Machine
from chronos_cli.aria.signature import Signature, signature
from chronos_cli.aria.syntax import Node
from chronos_cli.aria.values import Value, arguments_to_json, from_json, to_json
from chronos_cli.base.name_kind import Kind
from chronos_cli.game.entity import Caller, Entity
from chronos_cli.game.facts import Facts

# What an answer may depend on, besides the fields of `Facts`.
TARGETS, CHARGE, TAG, STATE, CLOCK, RANDOM = "targets", "charge", "tag", "state", "clock", "random"
UNMODELLED = "unmodelled"

Declared = Mapping[str, Sequence[str]]

# A call costs the simulator far more than a statement does.
_STEPS_PER_CALL = 4


class Asked:
    """One call, on `entity`."""

    __slots__ = ("_method", "_receiver", "caller", "entity")

    def __init__(self, caller: Caller, entity: Entity, receiver: str, method: str) -> None:
        self.caller = caller
        self.entity = entity
        self._receiver = receiver
        self._method = method

    @property
    def function(self) -> str:
        """It reads like `self.getPosX`."""
        return f"{self._receiver}.{self._method}"


class Entering(Enum):
    """How a call enters a state: unless refused, whatever its conditions, or at its node of the default chain."""

    TRY = auto()
    CONTROL = auto()
    FROM_ROOT = auto()


class ScriptFunction(NamedTuple):
    """`behaviour` takes an `Asked`, then the arguments as their types say. An effect is recorded before it runs.

    `names` has the parameters that take a name from the pack, and `gives` is the kind of name that the answer is.
    """

    params: str
    behaviour: Callable[..., object] | None
    reads: tuple[str, ...] = ()
    is_effect: bool = False
    names: Mapping[str, Kind] = {}
    gives: Kind | None = None
    enters: Entering | None = None

    @property
    def signature(self) -> Signature:
        return signature(self.params)

    def named_arguments(self, arguments: Sequence[Node]) -> list[tuple[Kind, Node]]:
        given = zip(self.signature.params, arguments, strict=False)
        return [(self.names[param], argument) for param, argument in given if param in self.names]


def effect(params: str = "", act: Callable[..., object] | None = None) -> ScriptFunction:
    return ScriptFunction(params, act, is_effect=True)


def unmodelled(placeholder: object, params: str = "") -> ScriptFunction:
    """A query that the simulator cannot answer. It says so, and gives a value of the right type."""

    def behaviour(asked: Asked, *_: object) -> object:
        asked.caller.not_modelled(asked.function)
        return placeholder

    return ScriptFunction(params, behaviour, (UNMODELLED,))


def fact(field: str, test: Callable[[Any], object] = lambda value: value) -> ScriptFunction:
    return derived(lambda facts: test(getattr(facts, field)), field)


def derived(answer: Callable[[Facts], object], *fields: str) -> ScriptFunction:
    return ScriptFunction("", lambda asked: answer(asked.entity.facts), fields)


class Connection(Host):
    """The caller of the present run. It is among the run's names, where no script can get hold of it."""

    __slots__ = ("caller", "declared")

    def __init__(self, caller: Caller, declared: Declared) -> None:
        super().__init__("host")
        self.caller = caller
        self.declared = declared

    def effect(self, function: str, args: list[Value]) -> None:
        self.caller.record_call(function, to_json(args), None)

    def not_modelled(self, function: str) -> None:
        self.caller.not_modelled(function)

    def call_declared(self, function: str, args: list[Value], entity: str | None = None) -> bool:
        if function not in self.declared:
            return False
        if declared_signature(self.declared[function]).accepts(len(args)):
            self.caller.record_call(function.rpartition(".")[2], to_json(args), entity)
            self.caller.not_modelled(function)
        return True


def declared_signature(params: Sequence[str]) -> Signature:
    return signature(", ".join(params))


class GameObject(HostObject):
    """`receiver` is what a script calls it, and `entries` are its functions. With no `entity`, it is the caller."""

    __slots__ = ("entity", "entries", "receiver")

    def __init__(self, receiver: str, entries: Mapping[str, ScriptFunction], entity: str | None = None) -> None:
        super().__init__(receiver if entity is None else entity, entity)
        self.receiver = receiver
        self.entries = entries
        self.entity = entity

    def call(self, machine: Machine, method: str, args: list[Value]) -> Value:
        host = machine.names.get(HOST)
        if not isinstance(host, Connection):
            return None
        machine.spend(_STEPS_PER_CALL)
        if args:
            machine.visit(args)
        entry = self.entries.get(method)
        if entry is None:
            function = f"{self.receiver}.{method}"
            if not host.call_declared(function if self.entity is None else f"self.{method}", args, self.entity):
                host.not_modelled(function)
            return None
        caller, takes, behaviour = host.caller, signature(entry.params), entry.behaviour
        if not takes.accepts(len(args)):
            return None
        if entry.is_effect:
            caller.record_call(method, arguments_to_json(args), self.entity)
        if behaviour is None:
            return None
        if TARGETS in entry.reads:
            machine.spend(caller.others)
        asked = Asked(caller, caller if self.entity is None else caller.entity(self.entity), self.receiver, method)
        answer = behaviour(asked, *convert(machine, takes.types, args))
        return None if answer is None else from_json(answer)

    def is_query(self, method: str) -> bool:
        return method in self.entries and not self.entries[method].is_effect
