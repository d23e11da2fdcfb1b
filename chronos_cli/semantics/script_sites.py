"""Every script of a pack, once, where it is written."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.aria.usage import Usage, usage
from chronos_cli.game.functions import Side
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.script import Script
from chronos_cli.semantics.names.occurrence import Scope, Within


class Site(NamedTuple):
    """`scope` is where its names are looked up."""

    script: Script
    usage: Usage
    side: Side
    is_condition: bool
    scope: Scope


class Placed(NamedTuple):
    """A script that may be a constant, or may not parse."""

    script: Script
    side: Side
    is_condition: bool
    scope: Scope


def sites(pack: Pack) -> list[Site]:
    """Without constants and scripts that do not parse."""
    files = (*map(controller_scripts, pack.controllers.values()), *map(client_scripts, pack.clients.values()))
    return [
        Site(script, usage(script.program), side, is_condition, scope)
        for file in files
        for script, side, is_condition, scope in file
        if script.program and script.constant is None
    ]


def controller_scripts(controller: Controller) -> Iterator[Placed]:
    own, family = Scope(Within.CONTROLLER, controller.id), Scope(Within.FAMILY, controller.id)
    for script in controller.action_scripts():
        yield Placed(script, "server", False, own)
    for state in controller.own_states.values():
        for script in state.scripts():
            yield Placed(script, "server", script is state.condition, family)


def client_scripts(client: Client) -> Iterator[Placed]:
    whole = Scope(Within.CLIENT, client.id)
    for sub in client.subs.values():
        for played in sub.states.values():
            yield from (Placed(script, "client", False, whole) for script in (played.on_start, played.on_end) if script)
        yield from (Placed(each.when, "client", True, whole) for each in sub.transitions if each.when)
