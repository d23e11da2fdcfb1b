"""The syntax tree. Chains of operators, calls and `elif` are flat, so only real nesting makes it deep."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple

NAMESPACES = frozenset({"var", "val", "global", "server", "client"})


class Literal(NamedTuple):
    start: int
    end: int
    value: float | bool | str | None


class Template(NamedTuple):
    """A string that holds `{expressions}`."""

    start: int
    end: int
    parts: list[Node]


class Variable(NamedTuple):
    """`namespace` is None for a bare name."""

    start: int
    end: int
    namespace: str | None
    name: str


class Spread(NamedTuple):
    start: int
    end: int
    value: Node


class ListLiteral(NamedTuple):
    start: int
    end: int
    items: list[Node]


class MapEntry(NamedTuple):
    """With no `value`, the key is the value too, or is a `Spread`."""

    start: int
    end: int
    key: Node
    value: Node | None


class MapLiteral(NamedTuple):
    start: int
    end: int
    entries: list[MapEntry]


class Lambda(NamedTuple):
    start: int
    end: int
    body: Block


class Member(NamedTuple):
    """The offsets are those of the name, without its dot."""

    start: int
    end: int
    name: str


class Index(NamedTuple):
    start: int
    end: int
    key: Node | None


class Arguments(NamedTuple):
    start: int
    end: int
    items: list[Node]


class AccessChain(NamedTuple):
    """`base.member[index](arguments)`, in any order and number."""

    start: int
    end: int
    base: Node
    steps: list[Member | Index | Arguments]


class Unary(NamedTuple):
    start: int
    end: int
    operator: str
    operand: Node


class Increment(NamedTuple):
    start: int
    end: int
    target: Node
    amount: float
    prefix: bool


class Binary(NamedTuple):
    """Operators of one precedence, applied from the left."""

    start: int
    end: int
    operands: list[Node]
    operators: list[str]


class Ternary(NamedTuple):
    start: int
    end: int
    condition: Node
    then: Node | None
    otherwise: Node | None


class Assign(NamedTuple):
    start: int
    end: int
    target: Node
    operator: str
    value: Node


class Jump(NamedTuple):
    """`return`, `throw`, `break` or `next`."""

    start: int
    end: int
    keyword: str
    value: Node | None


class Block(NamedTuple):
    start: int
    end: int
    statements: list[Node]


class Branch(NamedTuple):
    """One arm of an `if` or a `switch`; `else` has no test."""

    start: int
    end: int
    test: Node | None
    body: Block


class If(NamedTuple):
    start: int
    end: int
    branches: list[Branch]


class Switch(NamedTuple):
    start: int
    end: int
    keyword: str
    subject: Node
    branches: list[Branch]


class Loop(NamedTuple):
    """`while`, or a `for` with three clauses."""

    start: int
    end: int
    keyword: str
    first: Node | None
    condition: Node | None
    step: Node | None
    body: Block


class ForIn(NamedTuple):
    start: int
    end: int
    names: list[Variable]
    source: Node
    body: Block


class Try(NamedTuple):
    start: int
    end: int
    body: Block
    name: Variable | None
    handler: Block | None
    cleanup: Block | None


class Unpack(NamedTuple):
    start: int
    end: int
    namespace: str
    names: list[Variable]
    rest: Variable | None
    value: Node


class NeverRun(NamedTuple):
    """A `class`, `import` or `async`. The offsets are the keyword's; `names` are those it defines."""

    start: int
    end: int
    keyword: str
    names: list[Variable]
    parts: list[Node]


Node = (
    Literal | Template | Variable | Spread | ListLiteral | MapEntry | MapLiteral | Lambda | Member | Index | Arguments
    | AccessChain | Unary | Increment | Binary | Ternary | Assign | Jump | Block | Branch | If | Switch | Loop | ForIn
    | Try | Unpack | NeverRun
)  # fmt: skip


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, Literal):
            pending += reversed(children(node))


def children(node: Node) -> list[Node]:
    found: list[Any] = []
    for field in node[2:]:
        if isinstance(field, tuple):
            found.append(field)
        elif isinstance(field, list) and field and not isinstance(field[0], str):
            found += field
    return found


class PitfallKind(Enum):
    """Ways in which a script parses and is still probably a mistake."""

    ASSIGNMENT_IN_CONDITION = "assignment-in-condition"
    FOREIGN_WORD = "foreign-word"  # and, or, not, null
    MISSING_DOT = "missing-dot"  # var x = 1
    ELSE_IF = "else-if"
    DOUBLE_PREFIX = "double-prefix"  # !!x, !-1
    NESTED_TERNARY = "nested-ternary"
    TRAILING_COMMA = "trailing-comma"
    OUTSIDE_GAME = "outside-game"  # fs, net, Java, use, import


class Pitfall(NamedTuple):
    kind: PitfallKind
    start: int
    end: int


class Program:
    """A parsed script. It never changes, apart from two caches that `usage` and `run` fill."""

    __slots__ = ("__weakref__", "body", "compiled", "pitfalls", "summary", "text")

    def __init__(self, text: str, body: Block, pitfalls: list[Pitfall]) -> None:
        self.text = text
        self.body = body
        self.pitfalls = pitfalls
        self.summary: Any = None
        self.compiled: Any = None

    @property
    def result(self) -> Node | None:
        """The last statement, without its `return`."""
        last = self.body.statements[-1] if self.body.statements else None
        return last.value if isinstance(last, Jump) and last.keyword == "return" else last

    @property
    def constant(self) -> float | bool | None:
        """The value, where the whole script is one number or boolean."""
        node = self.result if len(self.body.statements) == 1 else None
        if isinstance(node, Literal) and isinstance(node.value, float | bool):
            return node.value
        return None
