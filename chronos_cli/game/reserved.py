"""The client states that trigger themselves: when each holds, and which it hides."""

from collections.abc import Callable
from typing import NamedTuple

from chronos_cli.game.facts import Facts, Hand

Condition = Callable[[Facts], bool]

_ITEMS = {
    "bow": "bow",
    "crossbow": "crossbow",
    "trident_throw": "trident",
    "shield_block": "shield",
    "eat": "food",
    "spyglass": "spyglass",
    "toot_horn": "horn",
    "brush": "brush",
}


class Reserved(NamedTuple):
    """`shown` is `holds` for people. A state in `shadows` never plays after this one. `loops`: its clip is meant to."""

    shown: str
    holds: Condition
    shadows: tuple[str, ...] = ()
    loops: bool = False


def _hand_states(hand: str) -> dict[str, Reserved]:
    def using(item: str) -> Condition:
        return lambda facts: facts.using == Hand(hand, item)

    items = {f"{name}_{hand}": Reserved(f"using: {hand}, {item}", using(item)) for name, item in _ITEMS.items()}
    return {
        **items,
        f"use_{hand}": Reserved(
            f"using: {hand}", lambda facts: facts.using is not None and facts.using.hand == hand, tuple(items)
        ),
        f"break_{hand}": Reserved(
            f"swing: {hand}",
            lambda facts: facts.swing is not None and facts.swing.hand == hand,
            ("sword", "punch") if hand == "right" else (),
        ),
    }


_CONDITIONAL = {
    "walk": Reserved("speed > 0.1", lambda facts: facts.speed > 0.1, ("run",), loops=True),
    "run": Reserved("speed > 0 && sprinting", lambda facts: facts.speed > 0 and facts.sprinting, loops=True),
    "sneak": Reserved("sneaking", lambda facts: facts.sneaking, ("sneak_walk",)),
    "sneak_walk": Reserved("sneaking && speed > 0.05", lambda facts: facts.sneaking and facts.speed > 0.05, loops=True),
    "jump": Reserved("jumping", lambda facts: facts.jumping),
    "sleep": Reserved("sleeping", lambda facts: facts.sleeping),
    "die": Reserved("dead", lambda facts: facts.dead),
    "fly": Reserved("flying", lambda facts: facts.flying),
    "fall_fly": Reserved("gliding", lambda facts: facts.gliding),
    "swim": Reserved("swimming", lambda facts: facts.swimming, loops=True),
    "swim_stand": Reserved("in_water && !swimming", lambda facts: facts.in_water and not facts.swimming, ("swim",)),
    "climb": Reserved("crawling", lambda facts: facts.crawling, ("climb_walk",)),
    "climb_walk": Reserved("crawling && speed > 0", lambda facts: facts.crawling and facts.speed > 0),
    "ladder_up": Reserved("ladder: up", lambda facts: facts.ladder == "up"),
    "ladder_down": Reserved("ladder: down", lambda facts: facts.ladder == "down"),
    "ladder_idle": Reserved("ladder: idle", lambda facts: facts.ladder == "idle"),
    "ride": Reserved("riding", lambda facts: facts.riding is not None, ("ride_pig", "ride_boat")),
    "ride_pig": Reserved("riding: pig", lambda facts: facts.riding == "pig"),
    "ride_boat": Reserved("riding: boat", lambda facts: facts.riding == "boat"),
    "sword": Reserved("swing: right, sword", lambda facts: facts.swing == Hand("right", "sword")),
    "punch": Reserved(
        "swing: right, !item",
        lambda facts: facts.swing is not None and facts.swing.hand == "right" and not facts.swing.item,
    ),
    **_hand_states("right"),
    **_hand_states("left"),
}

RESERVED = {"idle": Reserved("true", lambda _: True, tuple(_CONDITIONAL), loops=True), **_CONDITIONAL}
