"""What a node's trigger waits for."""

from itertools import islice, permutations

from chronos_cli.pack.records.combo import AUTO, FORCE, Input, Node, Trigger

ON_END, AT_ONCE = Input(AUTO), Input(FORCE)
IN_DERIVE = Input(FORCE, "derive")
_MOST_ORDERS = 6


def closing_inputs(node: Node) -> tuple[Input, ...]:
    """The player's inputs whose arrival can start the node."""
    trigger = node.trigger
    inputs = trigger.inputs[-1:] if trigger.mode == "SEQUENCE" else trigger.inputs
    return tuple(each for each in dict.fromkeys(inputs) if each.type not in (AUTO, FORCE))


def occasions(node: Node) -> tuple[Input, ...]:
    """All that can start the node after its parent: its closing inputs, `ON_END`, and `AT_ONCE` or `IN_DERIVE`."""
    trigger = node.trigger
    if trigger.mode == "SEQUENCE":
        return trigger.inputs[-1:]
    if node.force_in_derive:
        return tuple(IN_DERIVE if each == AT_ONCE else each for each in trigger.inputs)
    return trigger.inputs


def needs_derive_window(node: Node) -> bool:
    trigger = node.trigger
    return trigger.needs_input or (trigger.is_force and node.force_in_derive and not trigger.is_auto)


def inputs_to_keep(trigger: Trigger) -> int:
    """How many the input buffer must hold for the trigger to match."""
    return {"AND": len(set(trigger.inputs)), "SEQUENCE": len(trigger.inputs)}.get(trigger.mode, 0)


def input_runs(trigger: Trigger) -> list[tuple[Input, ...]]:
    """The runs of inputs that complete a trigger."""
    inputs = trigger.inputs if trigger.needs_input else ()
    if trigger.mode == "SEQUENCE":
        return [inputs]
    return [(*(other for other in inputs if trigger.mode == "AND" and other != last), last) for last in inputs]


def chord_orders(trigger: Trigger) -> list[tuple[Input, ...]]:
    """The orders worth trying in which a player can send all of an AND or a SEQUENCE."""
    inputs = trigger.inputs
    if trigger.mode == "OR" or not inputs or any(each.type in (AUTO, FORCE) for each in inputs):
        return []
    return [inputs] if trigger.mode == "SEQUENCE" else list(islice(permutations(inputs), _MOST_ORDERS))
