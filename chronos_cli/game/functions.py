"""The functions that scripts may call, as the simulator, the linter and the search each need them."""

from collections.abc import Mapping
from functools import cache
from typing import Literal

from chronos_cli.aria.host import HOST
from chronos_cli.aria.library.catalogue import GLOBALS, NAMESPACES
from chronos_cli.aria.signature import Signature
from chronos_cli.aria.values import Value
from chronos_cli.game.binding import CLOCK, RANDOM, TARGETS, UNMODELLED, Connection, Declared, GameObject
from chronos_cli.game.client_functions import CLIENT_OBJECTS
from chronos_cli.game.entity import Caller
from chronos_cli.game.server_functions import SELF

Side = Literal["server", "client"]

_OBJECTS: dict[Side, Mapping[str, GameObject]] = {"server": {"self": SELF}, "client": CLIENT_OBJECTS}
_STEP_NAMES = (
    *(f"chronos_execution_{name}" for name in ("id", "index", "planned", "elapsed", "last")),
    *(f"chronos_{owner}_{name}" for owner in ("profession", "skill") for name in ("id", "level")),
    "chronos_state_instance_id",
    "chronos_action_instance_id",
)
_LIBRARY_READS = {
    ("math", "random"): RANDOM,
    ("crypto", "uuid"): RANDOM,
    (None, "UUID"): RANDOM,
    ("datetime", "now"): CLOCK,
    ("datetime", "timestamp"): CLOCK,
}


def server_names(caller: Caller, declared: Declared) -> dict[str, Value]:
    """The `names` for `run`. `declared` is the `[functions]` table of chronos.toml."""
    return {**_OBJECTS["server"], HOST: Connection(caller, declared)}


def client_names(caller: Caller, declared: Declared) -> dict[str, Value]:
    return {**_OBJECTS["client"], HOST: Connection(caller, declared)}


@cache
def host_names(side: Side) -> frozenset[str]:
    """The bare names that a script may read without assigning them."""
    return frozenset(
        {"self", "args", *_OBJECTS[side], *NAMESPACES, *GLOBALS, *(_STEP_NAMES if side == "server" else ())}
    )


@cache
def signatures(side: Side, receiver: str | None) -> Mapping[str, Signature] | None:
    """The functions of a receiver, or the global ones for None. None where the receiver's functions are not known."""
    if receiver is None:
        return {name: native.signature for name, native in GLOBALS.items()}
    if receiver in _OBJECTS[side]:
        return {name: entry.signature for name, entry in _OBJECTS[side][receiver].entries.items()}
    if receiver in NAMESPACES:
        return {name: native.signature for name, native in NAMESPACES[receiver].functions.items()} or None
    return None


def depends_on(side: Side, receiver: str | None, name: str) -> tuple[str, ...]:
    """What a call's answer reads: fields of `Facts`, and the words defined in `binding`, such as `TARGETS`.

    A receiver that is a variable or an expression may be the player or any target.
    """
    if receiver is None or receiver in NAMESPACES:
        read = _LIBRARY_READS.get((receiver and NAMESPACES[receiver].name, name))
        return (read,) if read else ()
    if receiver in _OBJECTS[side]:
        entry = _OBJECTS[side][receiver].entries.get(name)
        return entry.reads if entry else (UNMODELLED,)
    entry = SELF.entries.get(name) if side == "server" else None
    return tuple(dict.fromkeys((*entry.reads, TARGETS))) if entry and not entry.is_effect else ()
