"""The inputs that a fighter has, and those of them that can do something at one moment."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chronos_cli.bots.parts import combat_of, controls_of, fighter_of
from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.skill import Skill
from chronos_cli.pack.records.steps.buttons import Click, KeyDown, KeyUp, MouseDown, MouseUp, Press, SendAction
from chronos_cli.pack.records.steps.forms import CastSkill, FormInput, WeaponAttack
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.semantics.triggers import chord_orders
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.controller.combat import Combat
from chronos_cli.sim.controller.server import ControllerServer
from chronos_cli.sim.controller.skills import SKILL_INPUTS, confirming_input, skill_root
from chronos_cli.sim.forms.fighter import Fighter

JUMP = Input("ACTION", "JUMP")
HOLDS = ("MOUSE_HOLD", "KEY_HOLD")
RELEASES = ("MOUSE_HOLD_RELEASE", "KEY_HOLD_RELEASE")
ATTACKS = tuple(WeaponAttack(direction) for direction in ("normal", "up", "down"))

_STEPS: dict[str, type[Click | Press | SendAction | MouseDown | MouseUp | KeyDown | KeyUp]] = {
    "MOUSE_CLICK": Click,
    "KEY_PRESS": Press,
    "ACTION": SendAction,
    "MOUSE_HOLD": MouseDown,
    "KEY_HOLD": KeyDown,
    "MOUSE_HOLD_RELEASE": MouseUp,
    "KEY_HOLD_RELEASE": KeyUp,
}

# Inputs that are sent together, in this order.
Play = tuple[Input | FormInput, ...]


def step_for(made: Input | FormInput) -> Step:
    """For a hold, the button going down, which must come some time before."""
    return _STEPS[made.type](made.value) if isinstance(made, Input) else made


def button_of(made: Input) -> tuple[str, str]:
    return made.type.partition("_")[0], made.value


class Moveset(NamedTuple):
    """A controller's inputs, under one profession.

    `loose` are the holds that may begin at any time, since their release does something whatever they started.
    """

    inputs: tuple[Input, ...]
    skills: tuple[tuple[Input, Node], ...]
    loose: tuple[Input, ...]
    chords: tuple[Node, ...]
    plays: dict[Node, list[Play]]


class Repertoire:
    """It keeps what it has worked out about each controller, and holds nothing of any one run."""

    def __init__(self) -> None:
        self._movesets: dict[tuple[int, str | None], tuple[Controller, Moveset]] = {}

    def moveset(self, combat: Combat) -> Moveset:
        server = combat.actor.server
        assert isinstance(server, ControllerServer)
        key = id(combat.controller), server.profession_id
        if key not in self._movesets:
            self._movesets[key] = combat.controller, _moveset(server, combat.controller)
        return self._movesets[key][1]

    def offers(self, actor: Actor) -> list[Play]:
        """Every play that may start or buffer a move on the coming tick. A condition can still refuse it."""
        if combat := combat_of(actor):
            return self._of_a_controller(combat)
        fighter = fighter_of(actor)
        return _of_a_form(fighter) if fighter else []

    def _of_a_controller(self, combat: Combat) -> list[Play]:
        moveset, move, now = self.moveset(combat), combat.move, combat.actor.world.now
        windows, node = combat.runner.open_windows(), move.node if move else None
        derived = node.children if node and "derive" in windows else ()
        nodes = [child for child in derived if child is not combat.pre_input]
        plays: list[Play] = []
        if move is None or "cancel" in windows:
            nodes += [root for root in combat.controller.roots if node is None or root is not node.root]
            plays += [(made,) for made, root in moveset.skills if _is_ready(combat, root, now)]
        for each in nodes:
            # A buffered move is judged when it lands.
            if _is_ready(combat, each, now) or (move and move.state.buffer_at >= 0 and each in derived):
                plays += moveset.plays[each]
        if not plays:
            return plays
        down = controls_of(combat.actor).buttons.down
        return [play for play in dict.fromkeys(plays) if _buttons_allow(play, down)]


def _is_ready(combat: Combat, node: Node, now: int) -> bool:
    state = combat.controller.states.get(node.state)
    return state is not None and not (state.cooldown and combat.ready_at.get(state.cooldown.group, 0) > now)


def _buttons_allow(play: Play, down: Iterable[tuple[str, str]]) -> bool:
    return all(
        (button_of(made) in down) == (made.type in RELEASES)
        for made in play
        if isinstance(made, Input) and "_HOLD" in made.type
    )


def _of_a_form(fighter: Fighter) -> list[Play]:
    """An attack that waits for the running action starts on the same tick, however early it was sent."""
    runner, loadout = fighter.runner, fighter.loadout
    action = runner.action
    free = action is None or (isinstance(action.origin, Skill) and action.origin.interruptible)
    plays: list[Play] = [(attack,) for attack in ATTACKS] if free or (runner.is_over and not fighter.kept) else []
    for slot in loadout.form.skills if free and loadout.form else ():
        if (skill := loadout.skill(slot)) and loadout.amount_for(skill) >= skill.cost:
            plays.append((CastSkill(slot),))
    return plays


def _moveset(server: ControllerServer, controller: Controller) -> Moveset:
    nodes, skills = list(controller.nodes()), tuple(_skills(server, controller))
    plays = {node: _plays(node) for node in nodes}
    inputs = [made for node in nodes for made in node.trigger.inputs if made.type in _STEPS]
    releases = [made for made, _ in skills if made.type in RELEASES]
    for parent in (None, *nodes):
        for child in parent.children if parent else controller.roots:
            held = parent.trigger.inputs if parent and len(parent.trigger.inputs) == 1 else ()
            releases += [
                made for made in child.trigger.inputs if made.type in RELEASES and made.without_release() not in held
            ]
    return Moveset(
        inputs=tuple(dict.fromkeys([*inputs, *(made for made, _ in skills)])),
        skills=skills,
        loose=tuple(dict.fromkeys(map(Input.without_release, releases))),
        chords=tuple(node for node in nodes if node.trigger.mode != "OR"),
        plays=plays,
    )


def _plays(node: Node) -> list[Play]:
    if node.trigger.mode == "OR":
        return [(made,) for made in node.trigger.inputs if made.type in _STEPS]
    return list(chord_orders(node.trigger))


def _skills(server: ControllerServer, controller: Controller) -> Iterator[tuple[Input, Node]]:
    """What starts each skill and what confirms it, with the move that it leads to."""
    pack = server.pack
    profession = server.profession or pack.professions.get(pack.setting.default_profession or "")
    for key in (slot.text for slot in pack.keybinding.skill_slots) if profession else ():
        slot = profession.loadout.get(key) if profession else None
        skill = profession.skills.get(slot.skill.text) if profession and slot and slot.skill else None
        if skill and (root := skill_root(skill, controller)):
            inputs = Input(SKILL_INPUTS[skill.trigger], key), confirming_input(skill, key)
            yield from ((made, root) for made in dict.fromkeys(inputs) if made)
