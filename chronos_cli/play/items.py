"""What a fighter holds: the item that goes with a controller, and the one that a profession's router looks for."""

from collections.abc import Iterator
from typing import Any

from chronos_cli.base.message import Message, msg
from chronos_cli.game.facts import ITEM_FACTS, Facts
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.profession import Profession
from chronos_cli.pack.records.script_values import plain_number
from chronos_cli.semantics.hits import ever_attacks
from chronos_cli.sim.controller.routing import routed_controller
from chronos_cli.sim.world import World


def item_facts(pack: Pack, controller: str) -> dict[str, Any]:
    """Those that chronos.toml gives."""
    item = pack.config.balance.controllers.get(controller)
    return {fact: plain_number(value) for fact in ITEM_FACTS if (value := getattr(item, fact, None)) is not None}


def item_table(pack: Pack) -> dict[str, dict[str, Any]]:
    return {name: facts for name in pack.config.balance.controllers if (facts := item_facts(pack, name))}


def bare_hand_notices(pack: Pack, world: World) -> Iterator[Message]:
    """A new weapon is easily left out of chronos.toml, and then seems far weaker than the others."""
    for actor in world.played:
        name = actor.server.controller_id if actor.server else None
        controller = pack.controllers.get(name) if name else None
        if controller and "attack_damage" not in item_facts(pack, controller.id) and ever_attacks(controller):
            yield msg(
                '"{name}" has the damage of a bare hand; in chronos.toml, give it "attack_damage" under '
                '[balance.controllers."{name}"]',
                name=name,
            )


def hotbar(pack: Pack, profession: Profession) -> dict[str, dict[str, Any]]:
    """For each controller that the router can pick, the facts that make it do so. Empty if there is no choice."""
    tries = list(_tries(profession))
    bare: dict[str, Any] = {fact: {} for facts in tries for fact in facts}
    bare |= {fact: getattr(Facts(), fact) for fact in ITEM_FACTS}
    found: dict[str, dict[str, Any]] = {}
    for facts in tries:
        if controller := routed_controller(profession, Facts(**facts)):
            found.setdefault(controller, {**bare, **facts, **item_facts(pack, controller)})
    return found if len(found) > 1 else {}


def _tries(profession: Profession) -> Iterator[dict[str, Any]]:
    router = profession.router
    yield {}
    if router.by_main_hand:
        yield from ({"main_hand": {router.main_hand_path: name}} for name in profession.allowed)
    for trigger in router.triggers:
        facts: dict[str, dict[str, str]] = {}
        for fact, path, wanted in trigger.conditions:
            facts.setdefault(fact, {})[path] = wanted
        yield facts
