"""`weapons/*.yml`: six attacks, each with its hit boxes and what a hit does."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from chronos_cli.pack.schema.section import Name, Section
from chronos_cli.source.tree import Map, Seq

GROUND_COMBO = ("attack1", "attack2", "attack3")
ANIMATION_KEYS = {
    "attack1": "attack1Anim",
    "attack2": "attack2Anim",
    "attack3": "attack3Anim",
    "air": "airAttackAnim",
    "up": "upAttackAnim",
    "down": "downAttackAnim",
}

ON_HIT_TYPES = ("launch", "quake", "mark", "detonate")

# The ms that a client state's clip takes, if a model gives it.
ClipLength = Callable[[Name | None], float | None]


class HitBox(NamedTuple):
    """Active from `start` to `end`, both included."""

    start: float
    end: float
    reach: float
    width: float
    height: float
    source: Section


class OnHit(NamedTuple):
    """Each `type` reads only its own numbers."""

    type: Name
    height: float
    air_time: float
    radius: float
    damage: float
    duration: float
    max_stacks: float


class Attack(NamedTuple):
    """`duration` is as written, else its clip's, else None. `source` is the weapon's."""

    weapon: str
    type: str
    animation: Name | None
    duration: float | None
    damage: float
    boxes: tuple[HitBox, ...]
    on_hit: tuple[OnHit, ...]
    source: Section

    @property
    def name(self) -> str:
        return f"{self.weapon}/{self.type}"


class Weapon(NamedTuple):
    id: str
    form: Name | None
    combo_window: float
    attacks: Mapping[str, Attack]
    source: Section


def number_or_default(section: Section, key: str) -> float:
    """In the files of forms a key left empty is kept as null, which must still mean the default."""
    number = section.optional_number(key)
    return section.schema["properties"][key].get("default", 0) if number is None else number


def read_weapon(top: Section, clip_length: ClipLength) -> Weapon:
    attacks = {kind: _attack(kind, top, clip_length) for kind in ANIMATION_KEYS}
    return Weapon(top.text("weaponId"), top.name("formId"), top.number("comboWindow"), attacks, top)


def _attack(kind: str, top: Section, clip_length: ClipLength) -> Attack:
    animation = top.name(ANIMATION_KEYS[kind])
    written = top.section("durations").optional_number(kind)
    return Attack(
        weapon=top.text("weaponId"),
        type=kind,
        animation=animation,
        duration=clip_length(animation) if written is None else written,
        damage=top.number("baseDamage") * number_or_default(top.section("damageMultipliers"), kind),
        boxes=tuple(_box(box) for box in top.sections("hitBoxConfig") if box.text("attack") == kind and _timed(box)),
        on_hit=_effects(top.section("onHit"), kind),
        source=top,
    )


def _timed(box: Section) -> bool:
    return box.optional_number("start") is not None and box.optional_number("end") is not None


def _box(box: Section) -> HitBox:
    start, end, reach, width, height = (
        number_or_default(box, key) for key in ("start", "end", "reach", "width", "height")
    )
    return HitBox(start, end, reach, width, height, box)


def _effects(on_hit: Section, kind: str) -> tuple[OnHit, ...]:
    """One effect or a list of them, each a bare type or a section."""
    written = on_hit.value(kind)
    if written is None:
        return ()
    schema, reading = on_hit.schema["properties"][kind]["items"], on_hit.reading
    places: list[tuple[object, Section | Seq, str | int]] = [(written, on_hit, kind)]
    if isinstance(written, Seq):
        places = [(item, written, at) for at, item in enumerate(written) if (id(written), at) not in reading.broken]
    effects = []
    for item, parent, key in places:
        effect = Section(item if isinstance(item, Map) else Map(on_hit.node.text), schema, reading, parent, key)
        height, air_time, radius, damage, duration, stacks = (
            number_or_default(effect, key) for key in ("height", "airTime", "radius", "damage", "duration", "maxStacks")
        )
        place = effect.span if isinstance(parent, Seq) else on_hit.value_span(kind)
        if name := Name(item, place) if isinstance(item, str) else effect.name("type"):
            effects.append(OnHit(name, height, air_time, radius, damage, duration, stacks))
    return tuple(effects)
