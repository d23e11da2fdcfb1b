"""What the calls of a server script are made on, where the script itself shows it."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum, auto
from weakref import WeakKeyDictionary

from chronos_cli.aria import syntax as s
from chronos_cli.aria.usage import usage


class Receiver(Enum):
    PLAYER = auto()
    ENTITY = auto()
    ENTITIES = auto()


VariableName = tuple[str | None, str]
Held = Mapping[VariableName, Receiver | None]

_SELF = (None, "self")
_known: WeakKeyDictionary[s.Program, Mapping[int, Receiver]] = WeakKeyDictionary()


def receivers(program: s.Program) -> Mapping[int, Receiver]:
    """By the offset of the function's name. A variable counts only if all that the script puts in it is of one kind."""
    if program in _known:
        return _known[program]
    nodes = list(s.walk(program.body))
    held = _variables(program, nodes)
    found: dict[int, Receiver] = {}
    for node in nodes:
        if isinstance(node, s.AccessChain):
            _value(node, held, found)
    _known[program] = found
    return found


def _variables(program: s.Program, nodes: list[s.Node]) -> Held:
    bindings: list[tuple[VariableName, s.Node, bool]] = []
    for node in nodes:
        match node:
            case s.Assign(target=s.Variable() as target, operator="="):
                bindings.append(((target.namespace, target.name), node.value, False))
            case s.ForIn(names=[target]):
                bindings.append(((target.namespace, target.name), node.source, True))
    writes = Counter((each.namespace, each.name) for each in usage(program).writes)
    mixed = set(writes - Counter(name for name, _, _ in bindings))
    while True:
        held: dict[VariableName, Receiver | None] = {} if _SELF in writes else {_SELF: Receiver.PLAYER}
        known = len(mixed)
        for name, source, loops in bindings:
            if name in mixed or (isinstance(source, s.Literal) and source.value is None):
                continue
            value = _item_of(_value(source, held, {})) if loops else _value(source, held, {})
            if held.setdefault(name, value) is not value:
                mixed.add(name)
                held[name] = None
        if len(mixed) == known:
            return held


def _value(node: s.Node, held: Held, found: dict[int, Receiver]) -> Receiver | None:
    """`found` gains the receiver of each call on the way."""
    if isinstance(node, s.Variable):
        return held.get((node.namespace, node.name))
    if not isinstance(node, s.AccessChain):
        return None
    value, steps = _value(node.base, held, found), iter(node.steps)
    for step in steps:
        if isinstance(step, s.Index):
            value = _item_of(value)
        elif value and isinstance(step, s.Member) and isinstance(next(steps, None), s.Arguments):
            found[step.start] = value
            value = _answer(value, step.name)
        else:
            return None
    return value


def _item_of(value: Receiver | None) -> Receiver | None:
    return Receiver.ENTITY if value is Receiver.ENTITIES else None


def _answer(receiver: Receiver, function: str) -> Receiver | None:
    if receiver is Receiver.ENTITIES:
        return {"get": Receiver.ENTITY, "filter": Receiver.ENTITIES}.get(function)
    if function.startswith("getLivingEntitiesIn"):
        return Receiver.ENTITIES
    return Receiver.ENTITY if function == "getNearestLivingEntity" else None
