"""What a server script may call on `self`, and on the entities that its selectors find."""

import math
from collections.abc import Callable
from functools import lru_cache

from chronos_cli.aria.values import Value
from chronos_cli.base.name_kind import Kind
from chronos_cli.game.arena_functions import Behaviour, named_entity, with_arena
from chronos_cli.game.binding import (
    CHARGE,
    STATE,
    TAG,
    TARGETS,
    Asked,
    Entering,
    GameObject,
    ScriptFunction,
    effect,
    fact,
    unmodelled,
)
from chronos_cli.game.placeholders import filled_in
from chronos_cli.game.presence import Presence
from chronos_cli.game.selectors import Shape
from chronos_cli.game.targets import Target

PLAYER_NAME = "Player"


def unique_id(entity: str | None) -> str:
    from uuid import NAMESPACE_OID, uuid5

    return str(uuid5(NAMESPACE_OID, ascii(entity)))


def _object(asked: Asked, name: str) -> GameObject:
    return SELF if name == asked.caller.name else _target(name, asked.caller.entity(name).is_player)


@lru_cache(maxsize=256)
def _target(name: str, is_player: bool) -> GameObject:
    return GameObject("target", SELF.entries if is_player else _TARGET_ENTRIES, name)


def _around(asked: Asked) -> list[Target]:
    """The living, as the entity asked sees them. The caller comes last, and is there whatever its health."""
    others, caller = asked.entity.targets, asked.caller.name
    living = [other for other in others.values() if other.health > 0 and other.name != caller]
    return [*living, others[caller]] if caller in others else living


def _selector(params: str, keeps: Callable[..., bool]) -> ScriptFunction:
    def select(asked: Asked, *sizes: float) -> list[GameObject]:
        return [_object(asked, other.name) for other in _around(asked) if keeps(other, *sizes)]

    return ScriptFunction(params, select, (TARGETS,))


def _nearest(asked: Asked, reach: float) -> GameObject | None:
    near = [other for other in _around(asked) if other.in_cube(reach)]
    return _object(asked, min(near, key=lambda other: other.distance).name) if near else None


def _shape(shape: Shape) -> Behaviour:
    return lambda asked, it, *sizes: [_object(asked, name) for name in it.select(shape, *sizes)]


def _nearest_body(asked: Asked, presence: Presence, reach: float) -> GameObject | None:
    name = presence.nearest("radius", reach)
    return None if name is None else _object(asked, name)


def _name(asked: Asked) -> str:
    """To another fighter, the player is a target like any other."""
    return PLAYER_NAME if asked.entity.is_main and asked.caller.is_main else asked.entity.name


def _attack(asked: Asked, victim: Value) -> None:
    if (name := named_entity(asked, victim)) is not None:
        if name == asked.entity.name:
            asked.caller.not_modelled(asked.function)
        else:
            asked.entity.attack(name)


def _set_health(asked: Asked, amount: float) -> None:
    asked.entity.set_health(min(max(0.0, amount), asked.entity.facts.max_health))


def _control(asked: Asked, state: str, duration: float) -> None:
    asked.entity.control(state, 0.0 if math.isnan(duration) else max(0.0, min(duration, 2.0**63)))


def _entering(way: Entering, params: str, act: Callable[..., object]) -> ScriptFunction:
    return effect(params, act)._replace(names={"stateId": Kind.STATE}, enters=way)


def _placeholder(asked: Asked, text: str) -> str:
    filled, whole = filled_in(text, asked.entity.facts.papi, asked.entity.standing())
    if not whole:
        asked.caller.not_modelled(f"{asked.function}({text})")
    return filled


_ANY_ENTITY = {
    "getLivingEntitiesInRadius": _selector("radius:number", Target.in_cube),
    "getLivingEntitiesInRing": _selector("innerRadius:number, outerRadius:number", Target.in_ring),
    "getNearestLivingEntity": ScriptFunction("maxDistance:number", _nearest, (TARGETS,)),
    "getName": ScriptFunction("", _name),
    "getUniqueId": ScriptFunction("", lambda asked: unique_id(None if asked.entity.is_main else asked.entity.name)),
    "isPlayer": ScriptFunction("", lambda asked: asked.entity.is_player),
    "getHealth": ScriptFunction("", lambda asked: asked.entity.facts.health, ("health",)),
    "getMaxHealth": ScriptFunction("", lambda asked: asked.entity.facts.max_health, ("max_health",)),
    "getWorldName": unmodelled(""),
    **dict.fromkeys(("getVelocityX", "getVelocityY", "getVelocityZ", "getFallDistance"), unmodelled(0)),
    **dict.fromkeys(("getPosX", "getPosY", "getPosZ", "getYaw", "getPitch"), unmodelled(0)),
    **dict.fromkeys(("getFireTicks", "getFreezeTicks", "getTicksLived", "getAir"), unmodelled(0)),
    **dict.fromkeys(("isInvulnerable", "isSilent"), unmodelled(False)),
    **dict.fromkeys(("hasAI", "hasGravity"), unmodelled(True)),
    "hasPotionEffect": unmodelled(False, "id:string"),
    **dict.fromkeys(("getPotionEffectDuration", "getPotionEffectAmplifier"), unmodelled(0, "id:string")),
    **{f"teleport{way}": effect("distance:number") for way in ("Forward", "Back", "Left", "Right", "Up", "Down")},
    **{f"dash{way}": effect("horizontal:number, vertical:number") for way in ("", "Back", "Left", "Right")},
    "dashAdvanced": effect("forward:number, strafe:number, vertical:number"),
    "jump": effect("force:number"),
    "dive": effect("force:number"),
    "bounce": effect(),
    "addPotionEffect": effect("id:string, duration:int, amplifier:int"),
    "removePotionEffect": effect("id:string"),
    "clearPotionEffect": effect(),
    "setHealth": effect("amount:number", _set_health),
    "setFire": effect("ticks:int"),
    "playSound": effect("soundPath:string, soundCategory:string, distOrRoll:int, pitch:number, keepTime:int"),
    "castMythicMobSkill": effect("name:string, power:number")._replace(names={"name": Kind.MYTHIC_SKILL}),
}

# The rest of what any living entity has, as it is known for the player.
_AS_ENTITY = {
    "getLivingEntitiesInCone": _selector("radius:number, angle:number", Target.in_cone),
    "getLivingEntitiesInBox": _selector(
        "width:number, length:number, height:number", lambda other, width, length, _: other.in_box(width, length)
    ),
    "getEntityType": ScriptFunction("", lambda _: "PLAYER"),
    "isDead": fact("dead"),
    "isValid": fact("dead", lambda dead: not dead),
    "isInWater": fact("in_water"),
    "isFallFlying": fact("gliding"),
    "isSwimming": fact("swimming"),
    "isSleeping": fact("sleeping"),
    "isOnGround": fact("on_ground"),
    "attack": effect("target:LivingEntity", _attack),
}

_OF_TARGET = {
    **_ANY_ENTITY,
    **{name: unmodelled([], _AS_ENTITY[name].params) for name in ("getLivingEntitiesInCone", "getLivingEntitiesInBox")},
    "getEntityType": unmodelled(""),
    "isDead": ScriptFunction("", lambda asked: asked.entity.facts.health <= 0),
    "isValid": ScriptFunction("", lambda asked: asked.entity.facts.health > 0),
    **dict.fromkeys(("isInWater", "isFallFlying", "isSwimming", "isSleeping"), unmodelled(False)),
    "isOnGround": unmodelled(True),
    "attack": effect(_AS_ENTITY["attack"].params, lambda asked, _: asked.caller.not_modelled(asked.function)),
}

_OF_PLAYER = {
    **_ANY_ENTITY,
    **_AS_ENTITY,
    "getChargeTime": ScriptFunction("", lambda asked: asked.entity.charge_time(), (CHARGE,)),
    "isInvincibleTag": ScriptFunction("", lambda asked: asked.entity.has_invincible_tag(), (TAG,)),
    "getState": ScriptFunction("", lambda asked: asked.entity.running_state() or "", (STATE,), gives=Kind.STATE),
    "tryEnterState": _entering(Entering.TRY, "stateId:string", lambda asked, state: asked.entity.try_enter(state)),
    "tryEnterControlledState": _entering(Entering.CONTROL, "stateId:string, duration:number", _control),
    "forceEnterStateFromRoot": _entering(
        Entering.FROM_ROOT, "stateId:string", lambda asked, state: asked.entity.force_from_root(state)
    ),
    "turnToTarget": effect("target:LivingEntity, strength:number, camera?:number"),
    "turnToNearby": effect("radius:number, strength:number, camera?:number"),
    "turnToCone": effect("radius:number, angle:number, strength:number, camera?:number"),
    "getLevel": fact("level"),
    "getFood": fact("food"),
    "getPing": ScriptFunction("", lambda asked: asked.entity.ping),
    "hasPermission": ScriptFunction(
        "permission:string", lambda asked, name: name in asked.entity.facts.permissions, ("permissions",)
    ),
    "getPlaceholder": ScriptFunction("placeholder:string", _placeholder, ("papi",)),
    "isOnline": ScriptFunction("", lambda _: True),
    "isBlocking": fact("using", lambda using: using is not None and using.item == "shield"),
    "isAfterJump": fact("jumping"),
    "isSprinting": fact("sprinting"),
    "isSneaking": fact("sneaking"),
    "isFlying": fact("flying"),
    **dict.fromkeys(("getExp", "getExpToLevel", "getTotalExperience", "getSaturation", "getExhaustion"), unmodelled(0)),
    "getWalkSpeed": unmodelled(0.2),
    "getFlySpeed": unmodelled(0.1),
    "getGameMode": unmodelled("SURVIVAL"),
    "getLocale": unmodelled(""),
    **dict.fromkeys(("isOp", "isFlightAllowed"), unmodelled(False)),
    "showTitle": effect("title:string, subtitle:string, fadeIn:int, stay:int, fadeOut:int"),
    "sendMessage": effect("message:string"),
    "sendUIPacket": effect("id:string, handlerName:string, packet:string"),
    "playFirstPersonAnimationByTime": effect("animation:string, speed:number, keepTime:int"),
    "playFirstPersonAnimationByCountOf": effect("animation:string, speed:number, count:int"),
}

_IN_ARENA: dict[str, Behaviour] = {
    "getLivingEntitiesInRadius": _shape("radius"),
    "getLivingEntitiesInCone": _shape("cone"),
    "getLivingEntitiesInBox": _shape("box"),
    "getLivingEntitiesInRing": _shape("ring"),
    "getNearestLivingEntity": _nearest_body,
    "attack": lambda asked, _, victim: _attack(asked, victim),
}

_TARGET_ENTRIES = with_arena(_OF_TARGET, _IN_ARENA)
SELF: GameObject = GameObject("self", with_arena(_OF_PLAYER, _IN_ARENA))
