"""A running attack against the targets: its hit boxes, and the effects of a hit."""

from typing import NamedTuple

from chronos_cli.pack.records.weapon import Attack, OnHit
from chronos_cli.sim.forms.field import Field


class Swing(NamedTuple):
    """`reached` is the state time of its last advance; `struck` are the targets that it has hit."""

    attack: Attack
    reached: float = -1
    struck: frozenset[str] = frozenset()


def sweep(swing: Swing, time: float, field: Field) -> Swing:
    """A box that opens and shuts between two ticks still counts, on the second."""
    attack = swing.attack
    boxes = [box for box in attack.boxes if box.start <= time and (time <= box.end or swing.reached < box.start)]
    inside = {name for box in boxes for name in field.in_box(box.width, box.reach, box.height, swing.struck)}
    struck = [name for name in field.actor.targets if name in inside] if inside else []
    for name in struck:
        field.damage(name, attack.damage, attack.type)
    for effect in attack.on_hit if struck else ():
        if effect.type.text != "quake" or not swing.struck:
            _apply(effect, struck, field)
    return Swing(attack, time, swing.struck.union(struck))


def _apply(effect: OnHit, struck: list[str], field: Field) -> None:
    statuses = field.statuses
    living = [name for name in struck if field.actor.entity(name).facts.health > 0]
    match effect.type.text:
        case "launch":
            for name in living:
                if not statuses.of(name, "bind"):
                    statuses.start(name, statuses.new("launch", "launch", effect.air_time, height=effect.height))
                    field.lift(name, effect.height)
        case "quake":
            for target in field.living_within(effect.radius):
                field.damage(target.name, effect.damage, "quake")
        case "mark":
            for name in living:
                stacks = min(1 + sum(mark.details["stacks"] for mark in statuses.of(name, "mark")), effect.max_stacks)
                statuses.start(name, statuses.new("mark", "mark", effect.duration, stacks=stacks))
        case "detonate":
            for name in field.actor.targets:
                for mark in statuses.of(name, "mark"):
                    statuses.end(name, mark, "detonated")
                    field.damage(name, effect.damage * mark.details["stacks"], "detonate")
