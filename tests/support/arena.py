"""Fights in the arena, under one controller whose left click runs the scripts that a test gives."""

from chronos_cli import api
from support.exploring import LEFT, RIGHT, node, write_controller

CUT = "for (e in self.getLivingEntitiesInRadius(3)) { self.attack(e) }"


def arena_pack(folder, scripts, **setting):
    """`scripts` go by their tick. A right click rolls."""
    executes = {f"t{tick}": {"at": tick * 50, "expression": text} for tick, text in scripts.items()}
    states = {
        "act": {"duration": 1000, "move_cancel": 900, "execute": executes},
        "roll": {"duration": 200, "windows": {"invincible": {"start": 0, "end": 200}}},
    }
    return write_controller(folder, states, {"act": node(LEFT), "roll": node(RIGHT)}, **setting)


def fight(folder, scripts, *steps, ticks=25, setting=None, **head):
    """The frames, as JSON values. With no `steps`, the player clicks once."""
    pack = arena_pack(folder, scripts, **(setting or {}))
    session = api.Session({"controller": "sword", "arena": True, **head}, pack, force=True)
    for step in steps or [{"click": "LEFT"}]:
        session.send(step)
    return [session.advance().to_json() for _ in range(ticks)]


def of_type(frame, kind, *fields):
    return [tuple(event.get(field) for field in fields) for event in frame["events"] if event["type"] == kind]
