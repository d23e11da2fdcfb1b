"""Runs one Aria script by itself, for a player with the default facts."""

from collections.abc import Sequence
from typing import NamedTuple

from chronos_cli.aria.errors import AriaError
from chronos_cli.aria.parsing.parser import parse
from chronos_cli.aria.runtime.interpreter import run
from chronos_cli.aria.scope import Scope
from chronos_cli.aria.values import to_json
from chronos_cli.game.functions import server_names
from chronos_cli.game.standalone import LonePlayer


class Outcome(NamedTuple):
    """`value` is plain JSON data. `calls` are the script's effects on the player, printing among them."""

    value: object
    error: AriaError | None
    calls: list[tuple[str, Sequence[object]]]
    unmodelled: list[str]


def evaluate(script: str) -> Outcome:
    player = LonePlayer()
    value, failure = None, None
    try:
        value = to_json(run(parse(script), Scope(), server_names(player, {})))
    except AriaError as error:
        failure = error
    return Outcome(
        value, failure, [(function, arguments) for function, arguments, _ in player.calls], player.unmodelled
    )
