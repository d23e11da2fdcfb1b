"""A profession's skills: from a slot's key, through aiming, to the first state."""

from typing import NamedTuple

from chronos_cli.aria.values import Value
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import msg
from chronos_cli.game.events.server import AimEnded, AimEnding, AimStarted, Refused
from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.profession import ANY_CONTROLLER, Profession, ProfessionSkill
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.controller.choosing import shut_window
from chronos_cli.sim.controller.combat import Combat
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Deadline, Shared

SKILL_INPUTS = {"PRESS": "KEY_PRESS", "HOLD": "KEY_HOLD", "RELEASE": "KEY_HOLD_RELEASE"}
# PRESS_AUTO waits for nothing: the other plugin is taken to answer at once.
_CONFIRMING_INPUTS = {"PRESS_CONFIRM": "KEY_PRESS", "HOLD_RELEASE": "KEY_HOLD_RELEASE"}


class Aim(NamedTuple):
    skill: Shared[ProfessionSkill]
    confirm: Input
    until: Deadline[int]


@stateful
class SkillCaster:
    """One skill at most is being aimed."""

    actor: Borrowed[Actor]
    aim: Aim | None

    def __init__(self, actor: Actor) -> None:
        self.actor, self.aim = actor, None

    def take(self, combat: Combat, profession: Profession, arriving: Input) -> None:
        """Windows, cooldowns and conditions are judged at the cast, and the route is read again then."""
        events, aim, key = self.actor.events, self.aim, arriving.value
        if aim and arriving == aim.confirm:
            self.stop_aiming("confirmed")
            _cast(combat, profession, aim.skill, key)
        elif aim and key == aim.confirm.value:
            why = msg(
                'skill "{skill}" is being aimed, and waits for {input}', skill=aim.skill.id, input=str(aim.confirm)
            )
            events.append(Refused("no_match", why, aim.skill.source.key_span("selector")))
        elif isinstance(skill := _triggered(profession, arriving), Refused):
            events.append(skill)
        elif skill.selector and (confirm := confirming_input(skill, key)) and skill_root(skill, combat.controller):
            self.stop_aiming("replaced")
            self.aim = Aim(skill, confirm, self.actor.world.now + skill.selector.timeout_ticks * TICK_MS)
            events.append(AimStarted(skill.id))
        else:
            _cast(combat, profession, skill, key)

    def stop_aiming(self, cause: AimEnding) -> None:
        if self.aim:
            self.actor.events.append(AimEnded(self.aim.skill.id, cause))
            self.aim = None


def confirming_input(skill: ProfessionSkill, key: str) -> Input | None:
    """None for a skill that is cast without waiting."""
    kind = _CONFIRMING_INPUTS.get(skill.selector.interaction) if skill.selector else None
    return Input(kind, key) if kind else None


def skill_root(skill: ProfessionSkill, controller: Controller) -> Node | None:
    """Where the skill's route under this controller leads."""
    route = skill.routes.get(controller.id) or skill.routes.get(ANY_CONTROLLER)
    chain = controller.chains.get(route.chain or "") if route else None
    return chain.roots.get(route.entry or "") if route and chain else None


def _triggered(profession: Profession, arriving: Input) -> ProfessionSkill | Refused:
    slot = profession.loadout.get(arriving.value)
    skill = profession.skills.get(slot.skill.text) if slot and slot.skill else None
    if skill is None:
        why = msg(
            'profession "{profession}" has no skill in slot "{slot}"', profession=profession.id, slot=arriving.value
        )
        return Refused("no_match", why, profession.source.section("skills").key_span("loadout"))
    if SKILL_INPUTS[skill.trigger] == arriving.type:
        return skill
    if arriving == confirming_input(skill, arriving.value):
        why = msg('skill "{skill}" is not being aimed, so there is nothing to confirm', skill=skill.id)
        return Refused("no_match", why, skill.source.key_span("selector"))
    why = msg('skill "{skill}" is cast by {trigger}', skill=skill.id, trigger=skill.trigger)
    return Refused("no_match", why, skill.source.value_span("trigger"))


def _cast(combat: Combat, profession: Profession, skill: ProfessionSkill, key: str) -> None:
    controller, events = combat.controller, combat.actor.events
    root = skill_root(skill, controller)
    if root is None:
        why = msg(
            'skill "{skill}" has no route under controller "{controller}"', skill=skill.id, controller=controller.id
        )
        events.append(Refused("no_match", why, skill.source.key_span("routes")))
    elif refused := shut_window(combat, "cancel", root) or combat.refusal_of(root.state):
        events.append(refused)
    else:
        names: dict[str, Value] = {
            "chronos_profession_id": profession.id,
            "chronos_profession_level": 1.0,
            "chronos_skill_id": skill.id,
            "chronos_skill_level": float(profession.loadout[key].level),
            "chronos_action_instance_id": f"action-{combat.runner.entries + 1}",
        }
        combat.enter_node(root, "skill", names)
