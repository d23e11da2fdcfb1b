"""Every script of a pack, once, where it is written."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.aria.usage import Usage, usage
from chronos_cli.game.functions import Side
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.script import Script


class Site(NamedTuple):
    script: Script
    usage: Usage
    side: Side
    is_condition: bool


def sites(pack: Pack) -> Iterator[Site]:
    """Without constants and scripts that do not parse."""
    for controller in pack.controllers.values():
        yield from _sites(controller.action_scripts(), "server", None)
        for state in controller.own_states.values():
            yield from _sites(state.scripts(), "server", state.condition)
    for client in pack.clients.values():
        yield from _sites(client_scripts(client), "client", None)
        for sub in client.subs.values():
            for when in filter(None, (transition.when for transition in sub.transitions)):
                yield from _sites([when], "client", when)


def client_scripts(client: Client) -> list[Script]:
    states = (state for sub in client.subs.values() for state in sub.states.values())
    return [script for state in states for script in (state.on_start, state.on_end) if script]


def _sites(scripts: list[Script], side: Side, condition: Script | None) -> Iterator[Site]:
    for script in scripts:
        if script.program and script.constant is None:
            yield Site(script, usage(script.program), side, script is condition)
