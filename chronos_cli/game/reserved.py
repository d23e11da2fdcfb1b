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
    """A state in `shadows` can never play if it is written after this one. `loops`: its clip is meant to."""

    holds: Condition
    shadows: tuple[str, ...] = ()
    loops: bool = False


def _hand_states(hand: str) -> dict[str, Reserved]:
    def using(item: str) -> Condition:
        return lambda facts: facts.using == Hand(hand, item)

    items = {f"{name}_{hand}": Reserved(using(item)) for name, item in _ITEMS.items()}
    return {
        **items,
        f"use_{hand}": Reserved(lambda facts: facts.using is not None and facts.using.hand == hand, tuple(items)),
        f"break_{hand}": Reserved(
            lambda facts: facts.swing is not None and facts.swing.hand == hand,
            ("sword", "punch") if hand == "right" else (),
        ),
    }


_CONDITIONAL = {
    "walk": Reserved(lambda facts: facts.speed > 0.1, ("run",), loops=True),
    "run": Reserved(lambda facts: facts.speed > 0 and facts.sprinting, loops=True),
    "sneak": Reserved(lambda facts: facts.sneaking, ("sneak_walk",)),
    "sneak_walk": Reserved(lambda facts: facts.sneaking and facts.speed > 0.05, loops=True),
    "jump": Reserved(lambda facts: facts.jumping),
    "sleep": Reserved(lambda facts: facts.sleeping),
    "die": Reserved(lambda facts: facts.dead),
    "fly": Reserved(lambda facts: facts.flying),
    "fall_fly": Reserved(lambda facts: facts.gliding),
    "swim": Reserved(lambda facts: facts.swimming, loops=True),
    "swim_stand": Reserved(lambda facts: facts.in_water and not facts.swimming, ("swim",)),
    "climb": Reserved(lambda facts: facts.crawling, ("climb_walk",)),
    "climb_walk": Reserved(lambda facts: facts.crawling and facts.speed > 0),
    "ladder_up": Reserved(lambda facts: facts.ladder == "up"),
    "ladder_down": Reserved(lambda facts: facts.ladder == "down"),
    "ladder_idle": Reserved(lambda facts: facts.ladder == "idle"),
    "ride": Reserved(lambda facts: facts.riding is not None, ("ride_pig", "ride_boat")),
    "ride_pig": Reserved(lambda facts: facts.riding == "pig"),
    "ride_boat": Reserved(lambda facts: facts.riding == "boat"),
    "sword": Reserved(lambda facts: facts.swing == Hand("right", "sword")),
    "punch": Reserved(lambda facts: facts.swing is not None and facts.swing.hand == "right" and not facts.swing.item),
    **_hand_states("right"),
    **_hand_states("left"),
}

RESERVED = {"idle": Reserved(lambda _: True, tuple(_CONDITIONAL), loops=True), **_CONDITIONAL}
