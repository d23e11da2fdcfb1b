"""The calls by which a server script enters a state."""

from collections.abc import Iterable
from typing import NamedTuple

from chronos_cli.aria import syntax
from chronos_cli.aria.usage import Call, usage
from chronos_cli.base.name_kind import Kind
from chronos_cli.game.binding import Entering
from chronos_cli.game.server_functions import SELF
from chronos_cli.pack.records.script import Script


class StateCall(NamedTuple):
    """`state` is None where the script works it out. Any receiver counts, since a variable may hold the player."""

    call: Call
    way: Entering
    state: str | None


def state_calls(script: Script) -> list[StateCall]:
    return state_calls_among(usage(script.program).calls) if script.program else []


def state_calls_among(calls: Iterable[Call]) -> list[StateCall]:
    found = []
    for call in calls:
        entry = SELF.entries.get(call.name)
        if entry and entry.enters:
            for kind, argument in entry.named_arguments(call.arguments):
                if kind is Kind.STATE:
                    found.append(StateCall(call, entry.enters, written_text(argument)))
    return found


def written_text(node: syntax.Node) -> str | None:
    return node.value if isinstance(node, syntax.Literal) and isinstance(node.value, str) else None
