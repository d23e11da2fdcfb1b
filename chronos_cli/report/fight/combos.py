"""A weapon's combo tree, with its inputs as a player would say them."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.analysis.balance.settings import WeaponName
from chronos_cli.base.message import Message, msg
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.forms import Form
from chronos_cli.pack.records.weapon import GROUND_COMBO
from chronos_cli.report.fight.links import View
from chronos_cli.report.playback.terms import CLICKS

_BUTTONS = {"LEFT": msg("left button"), "RIGHT": msg("right button")}
_ACTIONS = {
    "JUMP": msg("jump"),
    "SNEAK": msg("sneak"),
    "SPRINT": msg("sprint"),
    "SPRINT_LEFT": msg("sprint left"),
    "SPRINT_RIGHT": msg("sprint right"),
    "SPRINT_BACK": msg("sprint back"),
}
_OTHER_ATTACKS = {"air": msg("attack in the air"), "up": msg("attack upwards"), "down": msg("attack downwards")}


class Branch(NamedTuple):
    """Moves that follow one another, each after its input. Then it forks, or goes back to one of `loops`."""

    steps: list[tuple[object, str]]
    forks: list["Branch"]
    loops: list[str]

    def view(self) -> View:
        loop = msg("then back to {moves}", moves=self.loops) if self.loops else None
        return {"steps": self.steps, "forks": [fork.view() for fork in self.forks], "loop": loop}

    def inputs(self, before: tuple[object, ...] = ()) -> Iterator[tuple[str, tuple[object, ...]]]:
        """Each move, with all the inputs that lead to it from rest."""
        for made, move in self.steps:
            before = (*before, made)
            yield move, before
        for fork in self.forks:
            yield from fork.inputs(before)


def combo_tree(pack: Pack, weapon: WeaponName) -> list[Branch]:
    if weapon.kind == "form" and pack.forms:
        form = pack.forms.forms[weapon.id]
        return _of_a_form(form, armed=bool(form.weapon and form.weapon.text in pack.forms.weapons))
    controller = pack.controllers[weapon.id]
    branches = [_branch(pack, controller, root, _trigger(pack, root)) for root in controller.roots]
    for chain in controller.chains.values():
        if chain.id != controller.default_chain:
            # A skill starts at its entry whatever that root's input is.
            cast = msg("skill: {chain}", chain=chain.id)
            branches += [_branch(pack, controller, root, cast) for root in chain.roots.values()]
    return branches


def _of_a_form(form: Form, armed: bool) -> list[Branch]:
    skills = [Branch([(msg("cast {slot}", slot=slot), skill.text)], [], []) for slot, skill in form.skills.items()]
    if not armed:
        return skills
    ground = Branch([(msg("attack"), move) for move in GROUND_COMBO], [], [GROUND_COMBO[0]])
    return [ground, *(Branch([(made, move)], [], []) for move, made in _OTHER_ATTACKS.items()), *skills]


def _branch(pack: Pack, controller: Controller, node: Node, made: object) -> Branch:
    steps = [_step(controller, node, made)]
    while len(node.derive) == 1:
        (node,) = node.derive
        steps.append(_step(controller, node, _trigger(pack, node)))
    forks = [_branch(pack, controller, child, _trigger(pack, child)) for child in node.derive]
    return Branch(steps, forks, [] if forks else [child.state for child in node.children])


def _step(controller: Controller, node: Node, made: object) -> tuple[object, str]:
    """Without the remark, two moves that a condition tells apart would seem to have one input."""
    state = controller.states.get(node.state)
    if state and state.condition and state.condition.constant is not True:
        made = msg("{input} (on a condition)", input=made)
    return made, node.state


def _trigger(pack: Pack, node: Node) -> object:
    trigger = node.trigger
    if trigger.is_auto:
        return msg("by itself")
    if trigger.is_force:
        return msg("cuts in by itself")
    if not trigger.inputs:
        return msg("no input")
    joint = {"SEQUENCE": " → ", "AND": " + "}.get(trigger.mode, " / ")
    return joint.join(str(_input(pack, each)) for each in trigger.inputs)


def _input(pack: Pack, made: Input) -> Message | str:
    if made.type == "MOUSE_CLICK":
        return CLICKS.get(made.value, made.value)
    if made.type == "ACTION":
        return _ACTIONS.get(made.value, made.value)
    button: Message | str = made.value
    if made.type.startswith("MOUSE"):
        button = _BUTTONS.get(made.value, made.value)
    elif made.type.startswith("KEY") and made.value in pack.keybinding.keys:
        button = pack.keybinding.keys[made.value].text
    if made.type.endswith("_HOLD"):
        return msg("hold {button}", button=button)
    return msg("release {button}", button=button) if made.type.endswith("_RELEASE") else button
