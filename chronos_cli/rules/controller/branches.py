"""Branches of a combo tree that can never be taken, or never left."""

from collections.abc import Iterable, Iterator, Sequence

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.rules.engine.rule import rule
from chronos_cli.semantics.links import (
    Rivals,
    followers,
    forced_child,
    is_never_refused,
    linking_key,
    may_open,
    rivals_among,
)
from chronos_cli.semantics.triggers import needs_derive_window, occasions


@rule("no-derive-window", Severity.ERROR, msg("the combo never goes on to this move"))
def no_derive_window(pack: Pack) -> Iterator[Finding]:
    """A move has no derive window, so no input can start the move that should follow it.

    This applies to the nodes under `derive`, to `goto` and `back`, and to a FORCE node with
    `force_window: derive`. AUTO nodes and other FORCE nodes need no window.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}, back: true}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}, back: true}
    """
    for controller in pack.controllers.values():
        for node in controller.nodes():
            state = controller.states.get(node.state)
            if not node.children or state is None or may_open(state, "derive"):
                continue
            for child in followers(node):
                if needs_derive_window(child):
                    message = msg(
                        '"{child}" can only follow "{parent}" in a derive window, and "{parent}" has none',
                        child=child.state,
                        parent=node.state,
                    )
                    mend = msg('add "derive", with "start" and "end", to the "windows" of "{state}"', state=node.state)
                    yield Finding(_link_span(node, child), message, mend)


@rule("shadowed-branch", Severity.ERROR, msg("the earlier move always plays, and this one never does"))
def shadowed_branch(pack: Pack) -> Iterator[Finding]:
    """An earlier node with the same input always wins.

    Siblings are tried in the order written, and the first that may be entered takes the input. So the one with a
    condition, a cooldown or a `blocked_group` goes first, and the one without them last. An AND or a SEQUENCE whose
    deciding input is always taken by an earlier, simpler node gets a warning.

    A `blocked_group` that no state has refuses nothing. Nor does it help if the later node has the same condition,
    cooldown group or `blocked_group`, since both are then refused together.

    Roots outside the default chain are started by skills and never compete. A root is also not reported if it can
    cancel the earlier root's tree, since a tree is not cancelled by its own root.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
          thrust: {controller: main, state_name: act, duration: 600}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
          thrust: {input: {type: MOUSE_CLICK, value: LEFT}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
          thrust: {controller: main, state_name: act, duration: 600}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
          thrust: {input: {type: MOUSE_CLICK, value: RIGHT}}
    """
    for controller, parent, siblings in _sibling_lists(pack):
        yield from _shadowed(controller, parent, siblings)


@rule("shadowed-chord", Severity.WARNING, msg("the chord works only if the player presses its inputs in one order"))
def shadowed_chord(pack: Pack) -> Iterator[Finding]:
    """An earlier node takes one of the inputs of an AND.

    Siblings are tried in the order written. When that input arrives last, the earlier move plays instead of the chord.
    Write the chord first.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
          heavy: {controller: main, state_name: act, duration: 900}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
          heavy: {input: {mode: AND, inputs: [{type: ACTION, value: SNEAK}, {type: MOUSE_CLICK, value: LEFT}]}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
          heavy: {controller: main, state_name: act, duration: 900}
        combo:
          heavy: {input: {mode: AND, inputs: [{type: ACTION, value: SNEAK}, {type: MOUSE_CLICK, value: LEFT}]}}
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
    """
    for controller, parent, siblings in _sibling_lists(pack):
        if not controller.input_buffer.enabled or all(node.trigger.mode != "AND" for node in siblings):
            continue
        lost = {node for node, rivals in rivals_among(controller, parent, siblings) if _loses_all(node, rivals)}
        for node, rivals in rivals_among(controller, parent, siblings, at_rest=True):
            taken, winner = next(iter(rivals.items()))
            if node.trigger.mode == "AND" and winner.trigger.mode == "OR" and node not in lost:
                names = {"state": node.state, "other": winner.state}
                message = msg(
                    '"{other}" comes first and takes {input}, which the chord of "{state}" needs',
                    input=str(taken),
                    **names,
                )
                yield Finding(_link_span(parent, node), message, msg('move "{state}" above "{other}"', **names))


@rule("force-loop", Severity.WARNING, msg("the player is stuck, switching quickly between these states"))
def force_loop(pack: Pack) -> Iterator[Finding]:
    """FORCE nodes lead to each other in a circle, and nothing stops them.

    A FORCE node is entered as soon as it may be, even at the moment its parent starts. If the circle has no condition
    or cooldown, none of its states has time to play.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
          thrust: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
        combo:
          slash:
            input: {type: MOUSE_CLICK, value: LEFT}
            derive:
              thrust: {input: {type: FORCE}, goto: thrust}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
          thrust: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
        combo:
          slash:
            input: {type: MOUSE_CLICK, value: LEFT}
            derive:
              thrust: {input: {type: AUTO}, back: true}
    """
    for controller in pack.controllers.values():
        walked: set[Node] = set()
        for start in controller.nodes():
            # Only `goto` and `back` lead upwards, so every circle has one of them.
            if start.derive or not start.children:
                continue
            path, node = [], start
            while node not in walked and (forced := forced_child(controller, node)):
                walked.add(node)
                path.append(node)
                node = forced
            if node in path:
                yield _circle(path[path.index(node) :])


def _link_span(parent: Node | None, child: Node) -> Span:
    if parent is None or parent.derive:
        return child.source.span
    return parent.source.key_span(linking_key(parent, child))


def _sibling_lists(pack: Pack) -> Iterator[tuple[Controller, Node | None, Sequence[Node]]]:
    """The nodes that compete for an input, with their parent."""
    for controller in pack.controllers.values():
        yield controller, None, [root for root in controller.roots if root.trigger.needs_input]
        for node in controller.nodes():
            if len(node.children) > 1:
                yield controller, node, followers(node)


def _loses_all(node: Node, rivals: Rivals) -> bool:
    return all(each in rivals for each in occasions(node))


def _shadowed(controller: Controller, parent: Node | None, siblings: Iterable[Node]) -> Iterator[Finding]:
    for node, rivals in rivals_among(controller, parent, siblings):
        if _loses_all(node, rivals):
            winner = rivals[occasions(node)[0]]
            finding = _always_loses(parent, node, winner, is_never_refused(controller, parent, winner))
            alike = winner.trigger.mode == node.trigger.mode
            yield finding if alike else finding._replace(severity=Severity.WARNING)


def _always_loses(parent: Node | None, node: Node, winner: Node, never_refused: bool) -> Finding:
    names = {"state": node.state, "other": winner.state}
    if not never_refused:
        message = msg(
            '"{state}" is never reached: "{other}" comes first, takes the same input, and is refused only when '
            '"{state}" is too',
            **names,
        )
        mend = msg("put the more specific one first, or change a condition or an input")
        return Finding(_link_span(parent, node), message, mend)
    message = msg(
        '"{state}" is never reached: "{other}" comes first, takes the same input, and is never refused', **names
    )
    mend = msg('put the more specific one first, give "{other}" a condition, or change one input', other=winner.state)
    return Finding(_link_span(parent, node), message, mend)


def _circle(nodes: list[Node]) -> Finding:
    links = zip(nodes, [*nodes[1:], nodes[0]], strict=True)
    last, first = next((node, child) for node, child in links if not node.derive)
    at = nodes.index(first)
    route = " → ".join(node.state for node in (*nodes[at:], *nodes[: at + 1]))
    message = msg("these FORCE nodes lead to each other in a circle with no condition: {route}", route=route)
    return Finding(_link_span(last, first), message, msg("give one of the states a condition, or use AUTO instead"))


RULES = (no_derive_window, shadowed_branch, shadowed_chord, force_loop)
