"""The mechanics that are simulated, and those that cannot change a fight."""

import re
from typing import Literal, NamedTuple

from chronos_cli.mythic import names
from chronos_cli.mythic.attributes import NotSimulatedError, flag_of, number_of
from chronos_cli.mythic.syntax import Part
from chronos_cli.mythic.values import is_placeholder

_SHOW = re.compile(
    r"(?:effect:|e:|particle|sendaction|sendtitle|sendtoast|fake|bar(?:create|set|remove)|blockmask|blockunmask).*"
    r"|s|sound|stopsound|m|msg|message|am|actionmessage|title|speak|speech|jsonmessage|randommessage|rmsg|glow"
    r"|itemspray|blockwave|firework|fireworks|ender|enderbeam|flames|smoke|smokeswirl|geyser|hologram|bloodyscreen"
    r"|blackscreen|skybox|disguise|undisguise|model|state|animation|defaultstate|armanimation|setname|log|print"
)


class Damage(NamedTuple):
    """`amount` multiplies the power, the caster's own damage, or the target's greatest or present health."""

    amount: float
    times: Literal["power", "damage", "max_health", "health"]
    leaves_immunity: bool
    knocks_back: bool


class Heal(NamedTuple):
    amount: float


class Potion(NamedTuple):
    name: str
    ticks: int
    amplifier: int


class Push(NamedTuple):
    """In blocks a tick. A `lunge` moves the caster, and a throw the target."""

    ahead: float
    up: float
    lunge: bool


class EnterState(NamedTuple):
    """With a `duration` it is forced."""

    state: str
    duration: float | None


class CallSkill(NamedTuple):
    """One of the skills, by its weight."""

    choices: tuple[tuple[str, float], ...]


class Unplayed(NamedTuple):
    """It gives only a `call` event."""

    name: str


Mechanic = Damage | Heal | Potion | Push | EnterState | CallSkill | Unplayed


def is_show(part: Part) -> bool:
    """Whether it is only seen or heard. One that calls other lines may be more."""
    calls = any(names.skill_names(part)) or any(value.lines for value in part.attributes.values())
    return _SHOW.fullmatch(part.key) is not None and not calls


def read_mechanic(part: Part) -> Mechanic:
    match part.key:
        case "damage" | "d":
            return _damage(part, number_of(part, 1, "amount", "a"), "power")
        case "basedamage" | "bd" | "weapondamage" | "wd":
            return _damage(part, number_of(part, 1, "multiplier", "m"), "damage")
        case "percentdamage" | "damagepercent":
            present = flag_of(part, "current", "currenthealth", "c", "ch")
            return _damage(part, number_of(part, 0.1, "percent", "p"), "health" if present else "max_health")
        case "heal" | "h":
            return Heal(number_of(part, 1, "amount", "a"))
        case "potion":
            kind = part.get("type", "t", "effect")
            ticks, level = number_of(part, 100, "duration", "d"), number_of(part, 0, "level", "lvl", "l")
            return Potion(kind.text if kind else "slowness", int(ticks), int(level))
        case "throw" | "lunge":
            unit = 1 if part.key == "lunge" else 10
            ahead, up = number_of(part, 1, "velocity", "v"), number_of(part, 1, "velocityy", "vy", "yvelocity", "yv")
            return Push(ahead / unit, up / unit, part.key == "lunge")
    if state := names.state_of(part):
        forced = part.key in names.CONTROL
        return EnterState(_name(part, state.text), number_of(part, -1, "duration", "d") if forced else None)
    called = names.called_skill(part)
    if choices := [(called, 1.0)] if called else names.random_skills(part):
        return CallSkill(tuple((_name(part, word.text), weight) for word, weight in choices if weight > 0))
    raise NotSimulatedError(part.name.text)


def _damage(part: Part, amount: float, times: Literal["power", "damage", "max_health", "health"]) -> Damage:
    immunity, knockback = flag_of(part, "preventimmunity", "pi"), flag_of(part, "preventknockback", "pkb", "pk")
    return Damage(amount, times, leaves_immunity=not immunity, knocks_back=not knockback)


def _name(part: Part, text: str) -> str:
    if is_placeholder(text):
        raise NotSimulatedError(f"{part.name.text}{{{text}}}")
    return text
