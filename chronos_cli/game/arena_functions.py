"""What script functions do in the arena, where bodies have a place, a velocity and potion effects."""

from collections.abc import Callable, Mapping
from functools import partial

from chronos_cli.aria.errors import AriaRuntimeError
from chronos_cli.aria.values import Value
from chronos_cli.base.message import msg
from chronos_cli.game.binding import Asked, GameObject, ScriptFunction
from chronos_cli.game.potions import canonical_potion
from chronos_cli.game.presence import Presence
from chronos_cli.game.space import Vector, along

# A teleport looks this far down for ground to stand on.
TELEPORT_SNAP = 5
_FARTHEST = 10**12
_WAYS = {"Forward": (1, 0, 0), "Back": (-1, 0, 0), "Left": (0, -1, 0), "Right": (0, 1, 0)}

# It takes the call, the presence of the entity asked, and then the arguments.
Behaviour = Callable[..., object]


def with_arena(entries: Mapping[str, ScriptFunction], more: Mapping[str, Behaviour] = {}) -> dict[str, ScriptFunction]:
    """The same functions, each of which does what this module or `more` says if its entity is in the arena."""
    behaviours = {**_READINGS, **_MOVES, **_POTIONS, "castMythicMobSkill": _cast, **more}
    return {
        name: _either(behaviours[name], entry, name in _MOVES) if name in behaviours else entry
        for name, entry in entries.items()
    }


def named_entity(asked: Asked, value: Value) -> str | None:
    """The name of the entity that a script gave as an argument, if it is one."""
    if not isinstance(value, GameObject):
        return None
    return asked.caller.name if value.entity is None and value.receiver == "self" else value.entity


def _either(inside: Behaviour, outside: ScriptFunction, moves: bool) -> ScriptFunction:
    def behaviour(asked: Asked, *args: object) -> object:
        if presence := asked.entity.presence:
            return inside(asked, presence, *args)
        if moves:
            asked.caller.not_moved()
        return outside.behaviour(asked, *args) if outside.behaviour else None

    return outside._replace(behaviour=behaviour)


def _check(asked: Asked, *numbers: float) -> None:
    for number in numbers:
        if not abs(number) <= _FARTHEST:
            raise AriaRuntimeError(
                msg("{function} is given {value}, which is no usable number", function=asked.function, value=number)
            )


def _cast(asked: Asked, it: Presence, skill: str, power: float) -> None:
    _check(asked, power)
    it.cast(skill, power)


def _set_velocity(asked: Asked, it: Presence, ahead: float, aside: float, up: float) -> None:
    _check(asked, ahead, aside, up)
    it.set_velocity(along(it.body.yaw, ahead, aside, up))


def _dash(way: tuple[int, int, int], asked: Asked, it: Presence, level: float, up: float) -> None:
    _check(asked, level)
    _set_velocity(asked, it, way[0] * level, way[1] * level, up)


def _jump(sign: int, asked: Asked, it: Presence, force: float) -> None:
    _check(asked, force)
    it.set_velocity(it.body.velocity._replace(y=sign * force))


def _teleport(way: tuple[int, int, int], asked: Asked, it: Presence, distance: float) -> None:
    _check(asked, distance)
    goal = it.body.position.plus(along(it.body.yaw, *(distance * share for share in way)))
    it.move_to(goal._replace(y=0) if goal.y < TELEPORT_SNAP else goal)


def _turn(asked: Asked, it: Presence, other: str | None, strength: float) -> None:
    _check(asked, strength)
    if other is not None:
        it.face(other, min(max(0, strength), 1))


def _add_potion(_: Asked, it: Presence, name: str, ticks: float, amplifier: float) -> None:
    if known := canonical_potion(name):
        it.potions.add(known, int(ticks), int(amplifier))


def _potion(name: str) -> str:
    return canonical_potion(name) or ""


_READINGS: dict[str, Behaviour] = {
    "getPosX": lambda _, it: it.body.position.x,
    "getPosY": lambda _, it: it.body.position.y,
    "getPosZ": lambda _, it: it.body.position.z,
    "getVelocityX": lambda _, it: it.body.velocity.x,
    "getVelocityY": lambda _, it: it.body.velocity.y,
    "getVelocityZ": lambda _, it: it.body.velocity.z,
    "getYaw": lambda _, it: it.body.yaw,
    "getPitch": lambda _, it: 0,
    "getFallDistance": lambda _, it: it.body.fall_distance,
    "isOnGround": lambda _, it: it.body.on_ground,
}

_MOVES: dict[str, Behaviour] = {
    **{f"dash{name.removeprefix('Forward')}": partial(_dash, way) for name, way in _WAYS.items()},
    "dashAdvanced": _set_velocity,
    "jump": partial(_jump, 1),
    "dive": partial(_jump, -1),
    "bounce": lambda _, it: it.set_velocity(Vector(*(-part for part in it.body.velocity))),
    **{
        f"teleport{name}": partial(_teleport, way)
        for name, way in {**_WAYS, "Up": (0, 0, 1), "Down": (0, 0, -1)}.items()
    },
    "turnToTarget": lambda asked, it, other, strength, *_: _turn(asked, it, named_entity(asked, other), strength),
    "turnToNearby": lambda asked, it, radius, strength, *_: _turn(asked, it, it.nearest("radius", radius), strength),
    "turnToCone": lambda asked, it, radius, angle, strength, *_: _turn(
        asked, it, it.nearest("level_cone", radius, angle), strength
    ),
}

_POTIONS: dict[str, Behaviour] = {
    "addPotionEffect": _add_potion,
    "removePotionEffect": lambda _, it, name: it.potions.remove(_potion(name)),
    "clearPotionEffect": lambda _, it: it.potions.clear(),
    "hasPotionEffect": lambda _, it, name: it.potions.level(_potion(name)) > 0,
    "getPotionEffectDuration": lambda _, it, name: it.potions.ticks_left(_potion(name)),
    "getPotionEffectAmplifier": lambda _, it, name: it.potions.level(_potion(name)) - 1,
}
