"""The skills that start a controller's chains, and the facts under which their profession keeps that controller."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.game.facts import Facts
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.profession import Profession, ProfessionSkill
from chronos_cli.sim.controller.routing import routed_controller
from chronos_cli.sim.controller.skills import SKILL_INPUTS, confirming_input, skill_root


class Cast(NamedTuple):
    """`input` is None for a skill that is in no slot of the loadout."""

    profession: Profession
    skill: ProfessionSkill
    root: Node
    input: Input | None

    @property
    def inputs(self) -> list[Input]:
        """What starts it and, if it is aimed, what confirms it."""
        return list(filter(None, [self.input, confirming_input(self.skill, self.input.value)])) if self.input else []


def casts_of(pack: Pack, controller: Controller) -> Iterator[Cast]:
    slots = [slot.text for slot in pack.keybinding.skill_slots]
    for profession in pack.professions.values():
        for skill in profession.skills.values() if controller.id in profession.allowed else ():
            held = (key for key, slot in profession.loadout.items() if slot.skill and slot.skill.text == skill.id)
            key = next((key for key in held if key in slots), None)
            if root := skill_root(skill, controller):
                yield Cast(profession, skill, root, None if key is None else Input(SKILL_INPUTS[skill.trigger], key))


def facts_that_route(profession: Profession, controller: str) -> Facts | None:
    """Without them, the first change of any fact would hand the player another controller."""
    if not profession.routed:
        return Facts()
    router = profession.router
    tried = [Facts(), Facts(main_hand={router.main_hand_path: controller})]
    for trigger in router.triggers:
        tried.append(Facts()._replace(**{fact: {path: value} for fact, path, value in trigger.conditions}))  # type: ignore[arg-type]
    return next((facts for facts in tried if routed_controller(profession, facts) == controller), None)
