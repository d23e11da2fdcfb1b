"""Who fights whom, and the settings of the simulate script that says so."""

import math
from typing import Any, NamedTuple

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.parse.arena import PLAYED_BY
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.scenario import Entrant, Scenario
from chronos_cli.pack.records.script_values import plain_number
from chronos_cli.play.items import item_facts

BOTS = ("mash", "pressure", "react")
MOST_PING_MS = 500
_DUMMY_DISTANCE = 2.5
_FOE_DISTANCE = 8


class Choice(NamedTuple):
    """`kind` is the key that a script has for it: `controller`, `profession`, `form` or `mob`. Or it is `dummy`."""

    kind: str
    name: str = ""


DUMMY = Choice("dummy")


class Lineup(NamedTuple):
    """`ping` is the player's, there and back."""

    player: Choice
    opponent: Choice = DUMMY
    bot: str = BOTS[0]
    ping: int = 0

    def settings(self, pack: Pack) -> dict[str, Any]:
        kind, name = self.opponent
        if self.opponent == DUMMY:
            target = {"name": "dummy", "distance": _DUMMY_DISTANCE}
        elif kind == "mob":
            target = {"name": "mob", "distance": _FOE_DISTANCE, kind: name}
        else:
            target = {"name": "rival", "distance": _FOE_DISTANCE, **_fighter(pack, self.opponent), "bot": self.bot}
        latency = {"latency": dict.fromkeys(("up", "down"), plain_number(self.ping / 2))} if self.ping else {}
        return {**_fighter(pack, self.player), "arena": True, **latency, "targets": [target]}


def players(pack: Pack) -> list[Choice]:
    return [
        *(Choice("controller", name) for name in pack.controllers),
        *(Choice("profession", name) for name in pack.professions),
        *(Choice("form", name) for name in (pack.forms.forms if pack.forms else ())),
    ]


def opponents(pack: Pack) -> list[Choice]:
    return [DUMMY, *players(pack), *(Choice("mob", name) for name in (pack.mythic.mobs if pack.mythic else ()))]


def first_lineup(pack: Pack, player: Choice | None = None) -> Lineup:
    """The quickest weapon against the slowest, which is the easiest fight. With only one weapon, a dummy."""
    armed = sorted((each for each in pack.controllers.values() if each.roots), key=_opening_ms)
    weapons = [Choice("controller", each.id) for each in armed]
    skilled = [Choice("profession", name) for name, each in pack.professions.items() if each.loadout]
    player = player or next(iter([*skilled, *weapons, *players(pack)]), None)
    if player is None:
        raise ChronosError(msg("this pack has no controller, profession or form to play"))
    rivals = [weapon for weapon in weapons if weapon != player] if player in weapons else []
    return Lineup(player, rivals[-1] if rivals else DUMMY)


def lineup_of(scenario: Scenario) -> Lineup:
    """The nearest to a script's, from which to go on when the player chooses something else."""
    name = scenario.targets[0].name if scenario.targets else ""
    rival, mob = scenario.fighters.get(name), scenario.entrants.get(name, Entrant()).mob
    opponent = _choice_of(rival) if rival else Choice("mob", mob.text) if mob else DUMMY
    ping = min(MOST_PING_MS, round(scenario.latency.up + scenario.latency.down))
    return Lineup(_choice_of(scenario), opponent, (rival and rival.bot) or BOTS[0], ping)


def _choice_of(fighter: Scenario) -> Choice:
    return next((Choice(kind, name.text) for kind in PLAYED_BY if (name := getattr(fighter, kind))), DUMMY)


def _opening_ms(controller: Controller) -> float:
    state = controller.states.get(controller.roots[0].state)
    return (state.constant_duration if state else None) or math.inf


def _fighter(pack: Pack, choice: Choice) -> dict[str, Any]:
    """With the item that chronos.toml gives its controller."""
    profession = pack.professions.get(choice.name) if choice.kind == "profession" else None
    controller = profession.default.text if profession and profession.default else choice.name
    facts = item_facts(pack, controller) if choice.kind != "form" else {}
    return {choice.kind: choice.name, **({"player": facts} if facts else {})}
