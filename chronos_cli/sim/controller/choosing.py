"""Which move an arriving input starts."""

from collections.abc import Iterable

from chronos_cli.aria.values import Value
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span
from chronos_cli.game.events import InputWindow, Refused
from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.profession import ANY_CONTROLLER, Profession, ProfessionSkill
from chronos_cli.sim.controller import why_not
from chronos_cli.sim.controller.combat import Combat, Move
from chronos_cli.sim.controller.history import completes, remember

SKILL_INPUTS = {"PRESS": "KEY_PRESS", "HOLD": "KEY_HOLD", "RELEASE": "KEY_HOLD_RELEASE"}
_MOST_MISSES = 256


def take_combo_input(combat: Combat, arriving: Input) -> None:
    """The refusals are told only if the input starts nothing."""
    actor, move, controller = combat.actor, combat.move, combat.controller
    combat.history = remember(combat.history, arriving, actor.world.now, controller.input_buffer)

    children = move.node.children if move and move.node else ()
    derived = _matching(combat, children, arriving)
    refusals: list[Refused] = []
    if move and _derive(combat, move, derived, refusals):
        return
    for root in _matching(combat, controller.roots, arriving):
        if move and move.node and root is move.node.root:
            refusals += [] if root in derived else [why_not.same_tree(root)]
        elif refused := _shut(combat, "cancel", root) or combat.refusal_of(root.state):
            refusals.append(refused)
        else:
            combat.enter_node(root, "cancel" if move else "input")
            return
    if not refusals:
        chain = controller.chains.get(controller.default_chain)
        place = (move.node if move and move.node else chain or controller).source.span
        refusals.append(why_not.no_match(arriving, (*children, *controller.roots), place))
    actor.events += refusals


def take_skill_input(combat: Combat, profession: Profession, arriving: Input) -> None:
    root = _skill_entry(combat, profession, arriving)
    refused = root if isinstance(root, Refused) else _shut(combat, "cancel", root) or combat.refusal_of(root.state)
    if refused:
        combat.actor.events.append(refused)
    elif isinstance(root, Node):
        slot = profession.loadout[arriving.value]
        names: dict[str, Value] = {
            "chronos_profession_id": profession.id,
            "chronos_profession_level": 1.0,
            "chronos_skill_id": slot.skill.text if slot.skill else None,
            "chronos_skill_level": float(slot.level),
            "chronos_action_instance_id": f"action-{combat.runner.entries + 1}",
        }
        combat.enter_node(root, "skill", names)


def skill_root(skill: ProfessionSkill, controller: Controller) -> Node | None:
    """Where the skill's route under this controller leads."""
    route = skill.routes.get(controller.id) or skill.routes.get(ANY_CONTROLLER)
    chain = controller.chains.get(route.chain or "") if route else None
    return chain.roots.get(route.entry or "") if route and chain else None


def _matching(combat: Combat, nodes: Iterable[Node], arriving: Input) -> list[Node]:
    history, now = combat.history, combat.actor.world.now
    return [
        node for node in nodes if arriving in node.trigger.inputs and completes(node.trigger, arriving, history, now)
    ]


def _derive(combat: Combat, move: Move, children: list[Node], refusals: list[Refused]) -> bool:
    """Whether a child took the input."""
    taken = None
    for child in children:
        refused = _shut(combat, "derive", child) or combat.refusal_of(child.state)
        if refused is None:
            taken = child
            break
        refusals.append(refused)
    if children and move.state.buffer_at >= 0 and combat.runner.is_open("derive"):
        combat.buffer(taken or children[0])
        return True
    if taken:
        combat.enter_node(taken, "derive", move.skill)
    return taken is not None


def _shut(combat: Combat, window: InputWindow, candidate: Node) -> Refused | None:
    action = combat.runner.action
    if action is None or combat.runner.is_open(window):
        return None
    # Whoever mashes a button misses in the same way again and again, and wording a miss is slow.
    elapsed, misses = combat.runner.elapsed, combat.misses
    key = candidate.state, window, action.name, action.speed, action.duration, elapsed
    if key not in misses:
        if len(misses) == _MOST_MISSES:
            misses.clear()
        misses[key] = why_not.window_closed(candidate.state, window, action.origin.state, action, elapsed)
    return misses[key]


def _skill_entry(combat: Combat, profession: Profession, arriving: Input) -> Node | Refused:
    def no_match(why: Message, span: Span) -> Refused:
        return Refused("no_match", why, span)

    controller = combat.controller
    slot = profession.loadout.get(arriving.value)
    skill = profession.skills.get(slot.skill.text) if slot and slot.skill else None
    if skill is None:
        why = msg(
            'profession "{profession}" has no skill in slot "{slot}"', profession=profession.id, slot=arriving.value
        )
        return no_match(why, profession.source.section("skills").key_span("loadout"))
    if SKILL_INPUTS[skill.trigger] != arriving.type:
        why = msg('skill "{skill}" is cast by {trigger}', skill=skill.id, trigger=skill.trigger)
        return no_match(why, skill.source.value_span("trigger"))
    why = msg('skill "{skill}" has no route under controller "{controller}"', skill=skill.id, controller=controller.id)
    return skill_root(skill, controller) or no_match(why, skill.source.key_span("routes"))
