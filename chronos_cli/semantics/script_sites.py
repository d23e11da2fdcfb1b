"""Every script of a pack, once, where it is written."""

from collections.abc import Iterable
from typing import NamedTuple

from chronos_cli.aria.usage import Usage, usage
from chronos_cli.game.functions import Side
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.script import Script
from chronos_cli.semantics.names.occurrence import Scope, Within


class Site(NamedTuple):
    """`scope` is where its names are looked up."""

    script: Script
    usage: Usage
    side: Side
    is_condition: bool
    scope: Scope


def sites(pack: Pack) -> list[Site]:
    """Without constants and scripts that do not parse."""
    found: list[Site] = []

    def add(scripts: Iterable[Script | None], side: Side, condition: Script | None, scope: Scope) -> None:
        for script in scripts:
            if script and script.program and script.constant is None:
                found.append(Site(script, usage(script.program), side, script is condition, scope))

    for controller in pack.controllers.values():
        add(controller.action_scripts(), "server", None, Scope(Within.CONTROLLER, controller.id))
        family = Scope(Within.FAMILY, controller.id)
        for state in controller.own_states.values():
            add(state.scripts(), "server", state.condition, family)
    for client in pack.clients.values():
        whole = Scope(Within.CLIENT, client.id)
        for sub in client.subs.values():
            for played in sub.states.values():
                add((played.on_start, played.on_end), "client", None, whole)
            for transition in sub.transitions:
                add([transition.when], "client", transition.when, whole)
    return found
