"""What a client script may call. The client has more than this, so an unknown namespace is no fault."""

from chronos_cli.game.arena_functions import with_arena
from chronos_cli.game.binding import GameObject, ScriptFunction, derived, effect, fact, unmodelled
from chronos_cli.game.facts import Hand
from chronos_cli.game.reserved import RESERVED
from chronos_cli.game.server_functions import PLAYER_NAME, unique_id


def _as_state(state: str, *fields: str) -> ScriptFunction:
    return derived(RESERVED[state].holds, *fields)


_PLAYER = {
    "getHealth": fact("health"),
    "getMaxHealth": fact("max_health"),
    "getFood": fact("food"),
    "isFlying": fact("flying"),
    "isInWater": fact("in_water"),
    "isOnGround": fact("on_ground"),
    "isFallFlying": fact("gliding"),
    **dict.fromkeys(("getPosX", "getPosY", "getPosZ", "getYaw", "getPitch", "getAir", "getArmor"), unmodelled(0)),
}

_TABLES: dict[str, dict[str, ScriptFunction]] = {
    "Camera": {
        "setCameraPosition": effect("x:number, y:number, z:number, isFree:boolean"),
        "setThirdPerson": effect("isThirdPerson:boolean"),
        "setCameraPreset": effect("preset:string"),
        "lockCameraMode": effect("mode"),
        "setState": effect("x:number, y:number, z:number, yaw:number, pitch:number, time:int"),
        "setStateScene": effect("x:number, y:number, z:number, yaw:number, pitch:number"),
        "clearState": effect(),
        "clearStateScene": effect(),
    },
    "Sound": {
        "local": effect(
            "identifier:string, x:int, y:int, z:int, category:string, distance:int, pitch:number, duration:int"
        ),
        "entity": effect("identifier:string, target:string, category:string, distance:int, pitch:number, duration:int"),
        "self": effect("identifier:string, pitch:number, duration:int"),
        "named": effect("identifier:string, pitch:number, duration:int, name:string"),
        "removeNamed": effect("name:string"),
    },
    "Shader": {"start": effect("shaderName:string"), "update": effect("key, value"), "close": effect()},
    "Fog": {"setup": effect("r:int, g:int, b:int, start:number, end:number"), "clear": effect()},
    "Message": {
        "chat": effect("message:string"),
        "actionBar": effect("message:string"),
        "title": effect("title:string, subtitle:string, fadeIn:int, stay:int, fadeOut:int"),
    },
    "Packet": {"send": effect("type:string, ...data"), "clickSlot": effect("slot:int, clickType?:string")},
    "Screen": {
        "getWidth": unmodelled(0),
        "getHeight": unmodelled(0),
        "open": effect("name:string"),
        "close": effect("name?:string"),
    },
    "Thread": {"sleep": effect("time:int", lambda asked, _: asked.caller.not_modelled(asked.function))},
    "Keyboard": {
        "isKeyDown": unmodelled(False, "key:string"),
        **{f"getKeyBindingKey{part}": unmodelled("", "binding:string") for part in ("", "Name", "ModifierName")},
        "setKeyBindingKeyName": effect("binding:string, modifier:string, keyName:string"),
        "keyPress": effect("key:string, pressed:boolean"),
    },
    "Entity": {
        "isRendering": unmodelled(False, "uuid:string"),
        **{f"getMouseEntity{part}": unmodelled("") for part in ("Name", "UUID")},
        **{f"getMouseEntity{part}": unmodelled(0) for part in ("Distance", "Health", "MaxHealth")},
        "isMouseEntityAdyeshach": unmodelled(False),
    },
    "Player": {
        **_PLAYER,
        "getName": ScriptFunction("", lambda _: PLAYER_NAME),
        "getUUID": ScriptFunction("", lambda _: unique_id(None)),
        "getLevel": fact("level"),
        "getTabPlayers": unmodelled([]),
        "getOnlinePlayersDict": unmodelled({}),
        "getExp": unmodelled(0),
        "getCurrentItem": unmodelled(0),
        "getMainHandItem": unmodelled(None),
        "respawn": effect(),
    },
    "ClientPlayer": {
        **_PLAYER,
        "isDeath": fact("dead"),
        "isJumping": fact("jumping"),
        "isRunning": _as_state("run", "speed", "sprinting"),
        "isWalking": _as_state("walk", "speed"),
        "isSneaking": fact("sneaking"),
        "isSprinting": fact("sprinting"),
        "isSwimming": fact("swimming"),
        "isSleeping": fact("sleeping"),
        "isCrawl": fact("crawling"),
        "isRide": _as_state("ride", "riding"),
        "isRidePig": _as_state("ride_pig", "riding"),
        "inBoat": _as_state("ride_boat", "riding"),
        "isLadderUp": _as_state("ladder_up", "ladder"),
        "isLadderDown": _as_state("ladder_down", "ladder"),
        "isLadderIdle": _as_state("ladder_idle", "ladder"),
        "isLeftSwing": _as_state("break_left", "swing"),
        "isRightSwing": _as_state("break_right", "swing"),
        "isLeftEating": fact("using", lambda using: using == Hand("left", "food")),
        "isRightEating": fact("using", lambda using: using == Hand("right", "food")),
        "isUnderWater": unmodelled(False),
        "isInLava": unmodelled(False),
        "getCurrentItem": unmodelled(None),
    },
}

CLIENT_OBJECTS = {name: GameObject(name, with_arena(entries)) for name, entries in _TABLES.items()}
