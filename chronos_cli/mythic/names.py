"""The names that a line holds: Chronos's states and cooldown groups, and other skills."""

import re
from collections.abc import Iterator

from chronos_cli.mythic.syntax import Part, Word
from chronos_cli.mythic.values import is_placeholder, number

CONTROL = ("chronoscontrolledstate", "ccs")
TRY_STATE = ("chronostryenterstate", "ctes")
SKILL_CALL = ("skill", "metaskill", "meta")
RANDOM_SKILL = ("randomskill", "randommeta")
COOLDOWN_PREFIX = "%chronos_cooldown_"

_COOLDOWN = re.compile(COOLDOWN_PREFIX + r"([^%\n]++)%", re.IGNORECASE)
# Mechanics that are not simulated call skills too, and a rename must reach those.
_OTHER_CALLS = ("sudoskill", "variableskill", "vskill", "cast")
_CALLBACK = re.compile(r"on(?!ly)[a-z]+|o[abdehpst]|fallbackskill|fbskill|fbs")


def state_of(mechanic: Part) -> Word | None:
    return mechanic.get("state", "s") if mechanic.key in CONTROL or mechanic.key in TRY_STATE else None


def control_duration(mechanic: Part) -> Word | None:
    return mechanic.get("duration", "d") if mechanic.key in CONTROL else None


def cooldown_groups(text: str) -> Iterator[Word]:
    return (Word(found[1], *found.span(1)) for found in _COOLDOWN.finditer(text) if not is_placeholder(found[1]))


def called_skill(mechanic: Part) -> Word | None:
    """A name, or a list of lines."""
    head, colon, name = mechanic.name.text.partition(":")
    if head.lower() not in SKILL_CALL:
        return None
    return Word(name, mechanic.name.end - len(name), mechanic.name.end) if colon else _skill_attribute(mechanic)


def random_skills(mechanic: Part) -> list[tuple[Word, float]]:
    """Each with its weight, which may follow its name."""
    value = mechanic.get("skills", "s", "m", "meta", "metas") if mechanic.key in RANDOM_SKILL else None
    if value is None:
        return []
    choices = []
    for found in re.finditer(r"[^,\s](?:[^,]*[^,\s])?", value.text):
        *before, last = found[0].rsplit(maxsplit=1)
        weight = number(last) if before else None
        name, start = found[0] if weight is None else before[0], value.start + found.start()
        choices.append((Word(name, start, start + len(name)), 1 if weight is None else weight))
    return choices


def skill_names(mechanic: Part) -> Iterator[Word]:
    words = [called_skill(mechanic), *(name for name, _ in random_skills(mechanic))]
    if mechanic.key in _OTHER_CALLS:
        words.append(_skill_attribute(mechanic))
    words += [value for key, value in mechanic.attributes.items() if _CALLBACK.fullmatch(key)]
    return (word for word in words if word and word.text and word.lines is None and not is_placeholder(word.text))


def _skill_attribute(mechanic: Part) -> Word | None:
    return mechanic.get("skill", "s", "meta", "m", "mechanics", "$", "()")
