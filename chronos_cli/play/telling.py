"""What the player is told of their own fighter: why an input started nothing, what can follow, and what must wait."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from chronos_cli.base.message import Message, msg
from chronos_cli.game.events.server import (
    AimStarted,
    Buffered,
    Dropped,
    Entered,
    Failed,
    Hit,
    InputArrived,
    InputWindow,
    Refused,
    TooLate,
)
from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.pack.records.steps.forms import CastSkill
from chronos_cli.pack.records.weapon import Attack
from chronos_cli.play.keys import Binding, cap_of, caps_of
from chronos_cli.report.playback.event_words import describe
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.controller.choosing import shut_window
from chronos_cli.sim.controller.combat import Combat
from chronos_cli.sim.controller.server import ControllerServer
from chronos_cli.sim.controller.skills import SKILL_INPUTS, skill_root
from chronos_cli.sim.forms.fighter import Fighter
from chronos_cli.sim.forms.refusals import against_cast
from chronos_cli.sim.forms.server import FormsServer
from chronos_cli.sim.frame import Frame

_JOINERS = {"AND": " + ", "OR": " / "}


class Note(NamedTuple):
    """`kind` is `miss`, `info`, `done`, `error`, or `restart` for an error that a new round would fix.

    A miss has a short `headline`, and `at` if it fell in a move's own time.
    """

    kind: str
    text: Message
    headline: Message | None = None
    at: float | None = None

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "text": str(self.text), "headline": str(self.headline or ""), "at": self.at}


def notes_of(frame: Frame, elapsed: int, names: Mapping[str, str]) -> list[Note]:
    """`elapsed` is how long the move that ran before this tick has run by it. `names` replace those of targets."""
    notes, at = [], frame.state_time if frame.state else None
    last_input: InputArrived | None = None
    explained = False
    for event in frame.events:
        match event:
            case InputArrived():
                last_input, explained = event, False
            case Entered():
                elapsed = 0
            # To jump or to sprint is no mistake, even if no move begins with it.
            case Refused(reason="no_match") if last_input and last_input.input == "ACTION":
                pass
            case Refused() if last_input and not explained:
                notes.append(Note("miss", event.why or describe(event), _headline(event, elapsed), at))
                explained = True
            case TooLate():
                notes.append(Note("miss", event.why or describe(event), _too_late(event.missed_by), at))
            case Refused() if last_input is None and event.reason != "super_armor":
                notes.append(Note("info", describe(event)))
            case Dropped() | AimStarted():
                notes.append(Note("info", describe(event)))
            case Hit(outcome="immune" | "partial"):
                notes.append(Note("info", describe(replace(event, target=names.get(event.target, event.target)))))
    return [*notes, *(Note("error", describe(event)) for event in frame.all_events if isinstance(event, Failed))]


def running_move(actor: Actor, frame: Frame) -> dict[str, Any] | None:
    """Under the name of its bar."""
    action = actor.server.runner.action if actor.server else None
    if action is None:
        return None
    name = action.origin.name if isinstance(action.origin, Attack) else action.name
    return {"name": name, "time": frame.state_time, "duration": action.duration}


def next_moves(actor: Actor, bindings: Sequence[Binding]) -> list[dict[str, Any]]:
    """Each move that an input can lead to from here. It runs conditions, so give it a copy of the actor."""
    server, combat = actor.server, actor.states
    if isinstance(server, FormsServer):
        return _next_of_form(server.fighter, bindings)
    keys = {each.key_id: each.code for each in bindings if each.key_id}
    if not isinstance(server, ControllerServer) or not isinstance(combat, Combat):
        return []
    node = combat.move.node if combat.move else None
    children = [child for child in (node.children if node else ()) if child.trigger.needs_input]
    taken = [child.trigger.inputs for child in children]
    roots = [root for root in combat.controller.roots if root.trigger.needs_input and root.trigger.inputs not in taken]
    moves = [_next(combat, child, "derive", _caps(child, keys)) for child in children]
    moves += [_next(combat, root, "cancel", _caps(root, keys), not node or root is not node.root) for root in roots]
    profession = server.profession or server.pack.professions.get(server.pack.setting.default_profession or "")
    for key, slot in profession.loadout.items() if profession else ():
        skill = profession.skills.get(slot.skill.text) if profession and slot.skill else None
        if skill and (root := skill_root(skill, combat.controller)):
            caps = caps_of(Input(SKILL_INPUTS[skill.trigger], key), keys)
            moves.append(_next(combat, root, "cancel", caps) | {"queued": server.aiming == skill.id})
    return moves


def meters(actor: Actor, frame: Frame) -> Iterator[tuple[str, str]]:
    """Each running cooldown, resource of a form and effect, with what is left of it."""
    if standing := actor.standing():
        yield from ((group, str(_seconds(left))) for group, left in standing.cooldowns.items())
    yield from ((name, str(round(amount))) for name, amount in frame.extras.get("resources", {}).items())
    yield from ((name, "") for name in (frame.arena.effects if frame.arena else ()))


def _next(combat: Combat, node: Node, window: InputWindow, caps: str, allowed: bool = True) -> dict[str, Any]:
    refused, cooldown = combat.refusal_of(node.state), combat.controller.states[node.state].cooldown
    left = (refused.left or 0) if refused else 0
    whole = (cooldown.time.constant if cooldown and cooldown.time else None) or left
    return {
        "keys": caps,
        "state": node.state,
        "link": window == "derive",
        "ready": allowed and not refused and not shut_window(combat, window, node),
        "queued": combat.pre_input is node,
        "cooling": round(min(1, left / whole), 3) if left else 0,
    }


def _next_of_form(fighter: Fighter, bindings: Sequence[Binding]) -> list[dict[str, Any]]:
    """Its skills, and before them the attack that a click would give, which is found by trying it."""
    actor, chip = fighter.actor, {"link": False, "ready": False, "queued": False, "cooling": 0}
    moves = []
    for code, _, _, step in bindings:
        if isinstance(step, CastSkill) and (skill := fighter.loadout.skill(step.slot)):
            ready = against_cast(skill, fighter.loadout, fighter.runner, actor.facts) is None
            moves.append(chip | {"keys": cap_of(code), "state": skill.id, "ready": ready})
    attack = chip | {"keys": cap_of("LEFT"), "link": fighter.combo > 0, "queued": fighter.kept == "normal"}
    fighter.attack("normal")
    tried = [event for event in actor.events if isinstance(event, Entered | Buffered)]
    return [*(attack | {"state": each.state, "ready": isinstance(each, Entered)} for each in tried[-1:]), *moves]


def _caps(node: Node, keys: Mapping[str, str]) -> str:
    return _JOINERS.get(node.trigger.mode, " › ").join(caps_of(wanted, keys) for wanted in node.trigger.inputs)


def _headline(refused: Refused, elapsed: int) -> Message:
    if refused.missed_by is not None:
        edge = refused.why.values.get("at") if refused.why and refused.window else None
        early = isinstance(edge, int | float) and edge > elapsed
        return msg("{ms} ms too early", ms=refused.missed_by) if early else _too_late(refused.missed_by)
    if refused.reason == "cooldown" and refused.left:
        return msg("ready in {time}", time=_seconds(refused.left))
    return msg("no move for that") if refused.reason == "no_match" else msg("not now")


def _too_late(ms: float) -> Message:
    return msg("{ms} ms too late", ms=ms)


def _seconds(ms: float) -> Message:
    return msg("{seconds} s", seconds=f"{max(0.1, ms / 1000):.1f}")
