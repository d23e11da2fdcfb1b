"""What is measured, and under which conditions."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from chronos_cli.game.facts import ITEM_FACTS, Facts
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Latency, Scenario
from chronos_cli.pack.records.steps.step import NOWHERE
from chronos_cli.pack.schema.section import Name

FIGHTS_WITH_A_MOB = 20


class WeaponName(NamedTuple):
    """A controller or a form."""

    kind: Literal["controller", "form"]
    id: str


class Settings(NamedTuple):
    """With no `chosen`, every weapon is measured. `ping` is a round trip in ms. `items` win over `chronos.toml`."""

    chosen: Collection[WeaponName] = ()
    damage: float = 1
    attack_speed: float = 4
    seconds: float = 10
    duels: int = 0
    bot: str = "pressure"
    ping: float = 0
    mobs: tuple[str, ...] = ()
    items: Mapping[WeaponName, Mapping[str, float]] = {}

    @property
    def mob_fights(self) -> int:
        return self.duels or FIGHTS_WITH_A_MOB


def weapons_of(pack: Pack) -> list[WeaponName]:
    forms = pack.forms.forms if pack.forms else ()
    return [
        *(WeaponName("controller", name) for name in pack.controllers),
        *(WeaponName("form", name) for name in forms),
    ]


def fighter_with(pack: Pack, weapon: WeaponName, settings: Settings) -> Scenario:
    """The settings of a player who holds the weapon."""
    facts = {"attack_damage": settings.damage, "attack_speed": settings.attack_speed}
    if weapon.kind == "controller" and (own := pack.config.balance.controllers.get(weapon.id)):
        facts |= {fact: value for fact in ITEM_FACTS if (value := getattr(own, fact)) is not None}
    facts |= settings.items.get(weapon, {})
    name = Name(weapon.id, NOWHERE)
    return Scenario(
        "<balance>",
        controller=name if weapon.kind == "controller" else None,
        form=name if weapon.kind == "form" else None,
        facts=Facts(attack_damage=facts["attack_damage"], attack_speed=facts["attack_speed"]),
        arena={},
    )


def played_by_a_bot(fighter: Scenario, settings: Settings) -> Scenario:
    return fighter._replace(bot=settings.bot, latency=Latency(settings.ping / 2, settings.ping / 2))
