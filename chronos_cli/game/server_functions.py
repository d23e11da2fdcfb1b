"""What a server script may call on `self`, and on the entities that its selectors find."""

import math
from collections.abc import Callable

from chronos_cli.aria.values import Value, from_json, to_text
from chronos_cli.base.name_kind import Kind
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
from chronos_cli.game.targets import Target

PLAYER_NAME = "Player"


def unique_id(entity: str | None) -> str:
    from uuid import NAMESPACE_OID, uuid5

    return str(uuid5(NAMESPACE_OID, ascii(entity)))


def _entity(name: str | None) -> GameObject:
    return SELF if name is None else GameObject("target", _OF_TARGET, name)


def _standing(asked: Asked) -> Target:
    """The entity asked. One that a script kept, and that has gone since, counts as dead."""
    facts = asked.world.facts
    if asked.entity is None:
        return Target(PLAYER_NAME, 0, 0, facts.health, facts.max_health)
    return asked.world.targets.get(asked.entity) or Target(asked.entity, 0, 0, 0, 0)


def _around(asked: Asked) -> dict[str | None, Target]:
    """Every other living entity, as the one asked sees it."""
    others: dict[str | None, Target] = {name: it for name, it in asked.world.targets.items() if it.health > 0}
    if asked.entity is None:
        return others
    centre = _standing(asked)
    others[None] = _standing(asked._replace(entity=None))
    return {name: other.seen_from(centre) for name, other in others.items() if name != asked.entity}


def _selector(params: str, keeps: Callable[..., bool]) -> ScriptFunction:
    def select(asked: Asked, *sizes: float) -> list[GameObject]:
        return [_entity(name) for name, other in _around(asked).items() if keeps(other, *sizes)]

    return ScriptFunction(params, select, (TARGETS,))


def _nearest(asked: Asked, reach: float) -> GameObject | None:
    near = {name: other.distance for name, other in _around(asked).items() if other.in_cube(reach)}
    return _entity(min(near, key=near.__getitem__)) if near else None


def _attack(asked: Asked, victim: Value) -> None:
    if isinstance(victim, GameObject) and victim.entity is not None and victim.entity in asked.world.targets:
        asked.world.attack(victim.entity)
    elif victim == SELF:
        asked.world.not_modelled(asked.function)


def _set_health(asked: Asked, amount: float) -> None:
    if asked.entity is None or asked.entity in asked.world.targets:
        asked.world.set_health(asked.entity, min(max(0.0, amount), _standing(asked).max_health))


def _control(asked: Asked, state: str, duration: float) -> None:
    asked.world.control(state, 0.0 if math.isnan(duration) else max(0.0, min(duration, 2.0**63)))


def _entering(way: Entering, params: str, act: Callable[..., object]) -> ScriptFunction:
    return effect(params, act)._replace(names={"stateId": Kind.STATE}, enters=way)


def _placeholder(asked: Asked, placeholder: str) -> str:
    """A placeholder may be written with or without its percent signs, in the script and in the facts."""
    for name, value in (asked.world.facts.papi or {}).items():
        if str(name).strip("%") == placeholder.strip("%"):
            return to_text(from_json(value), short=True)
    asked.world.not_modelled(f"{asked.function}({placeholder})")
    return placeholder


_ANY_ENTITY = {
    "getLivingEntitiesInRadius": _selector("radius:number", Target.in_cube),
    "getLivingEntitiesInRing": _selector("innerRadius:number, outerRadius:number", Target.in_ring),
    "getNearestLivingEntity": ScriptFunction("maxDistance:number", _nearest, (TARGETS,)),
    "getName": ScriptFunction("", lambda asked: _standing(asked).name),
    "getUniqueId": ScriptFunction("", lambda asked: unique_id(asked.entity)),
    "isPlayer": ScriptFunction("", lambda asked: asked.entity is None),
    "getHealth": ScriptFunction("", lambda asked: _standing(asked).health, ("health",)),
    "getMaxHealth": ScriptFunction("", lambda asked: _standing(asked).max_health, ("max_health",)),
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
    "castMythicMobSkill": effect("name:string, power:number"),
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
    "isDead": ScriptFunction("", lambda asked: _standing(asked).health <= 0),
    "isValid": ScriptFunction("", lambda asked: _standing(asked).health > 0),
    **dict.fromkeys(("isInWater", "isFallFlying", "isSwimming", "isSleeping"), unmodelled(False)),
    "isOnGround": unmodelled(True),
    "attack": effect(_AS_ENTITY["attack"].params, lambda asked, _: asked.world.not_modelled(asked.function)),
}

_OF_PLAYER = {
    **_ANY_ENTITY,
    **_AS_ENTITY,
    "getChargeTime": ScriptFunction("", lambda asked: asked.world.charge_time(), (CHARGE,)),
    "isInvincibleTag": ScriptFunction("", lambda asked: asked.world.has_invincible_tag(), (TAG,)),
    "getState": ScriptFunction("", lambda asked: asked.world.running_state() or "", (STATE,), gives=Kind.STATE),
    "tryEnterState": _entering(Entering.TRY, "stateId:string", lambda asked, state: asked.world.try_enter(state)),
    "tryEnterControlledState": _entering(Entering.CONTROL, "stateId:string, duration:number", _control),
    "forceEnterStateFromRoot": _entering(
        Entering.FROM_ROOT, "stateId:string", lambda asked, state: asked.world.force_from_root(state)
    ),
    "turnToTarget": effect("target:LivingEntity, strength:number, camera?:number"),
    "turnToNearby": effect("radius:number, strength:number, camera?:number"),
    "turnToCone": effect("radius:number, angle:number, strength:number, camera?:number"),
    "getLevel": fact("level"),
    "getFood": fact("food"),
    "getPing": ScriptFunction("", lambda asked: asked.world.ping),
    "hasPermission": ScriptFunction(
        "permission:string", lambda asked, name: name in asked.world.facts.permissions, ("permissions",)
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

SELF: GameObject = GameObject("self", _OF_PLAYER)
