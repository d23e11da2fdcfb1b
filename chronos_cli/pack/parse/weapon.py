"""Reads a weapon. An attack with no duration of its own gets its clip's from linking."""

from chronos_cli.pack.records.weapon import ANIMATION_KEYS, Attack, HitBox, OnHit, Weapon
from chronos_cli.pack.schema.section import Name, Section
from chronos_cli.source.tree import Map, Seq


def number_or_default(section: Section, key: str) -> float:
    """In the files of forms a key left empty is kept as null, which must still mean the default."""
    number = section.optional_number(key)
    return section.schema["properties"][key].get("default", 0) if number is None else number


def read_weapon(top: Section) -> Weapon:
    attacks = {kind: _attack(kind, top) for kind in ANIMATION_KEYS}
    return Weapon(top.text("weaponId"), top.name("formId"), top.number("comboWindow"), attacks, top)


def _attack(kind: str, top: Section) -> Attack:
    return Attack(
        weapon=top.text("weaponId"),
        type=kind,
        animation=top.name(ANIMATION_KEYS[kind]),
        duration=top.section("durations").optional_number(kind),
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
