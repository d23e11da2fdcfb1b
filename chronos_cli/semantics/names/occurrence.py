"""One place where a name is written."""

from enum import StrEnum, auto
from typing import NamedTuple

from chronos_cli.base.name_kind import Kind
from chronos_cli.base.span import Span
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.schema.section import Name
from chronos_cli.source.tree import Text
from chronos_cli.source.yaml.scalar_offsets import span_inside


class Role(StrEnum):
    DEFINITION = auto()
    """Each use of a group or a cooldown, and each write of a variable, is one."""
    REFERENCE = auto()
    MENTION = auto()
    """Only compared with, expected, or switched off. It follows a rename, but does not make the name used."""
    COMPUTED = auto()
    """A script works the name out, so its text is empty."""


class Within(StrEnum):
    """Where a name is looked up. The comments give a scope's `owner`, then its `inner`."""

    PACK = auto()
    CONTROLLER = auto()  # A controller, with the states that it inherits.
    FAMILY = auto()  # A controller, and its heirs, since they run its states too.
    CLIENT = auto()  # A client; a sub-controller.
    CLIENT_OF = auto()  # A controller, whose client is meant; a sub-controller.
    PROFESSION = auto()  # A profession's file; for a route, its controller or "*".
    FORMS = auto()
    MYTHIC = auto()  # Any controller, since a skill line can meet a player who holds any of them.
    SCENARIO = auto()  # A simulate script's file; a sub-controller, or the path of an item's data.


class Scope(NamedTuple):
    within: Within
    owner: str = ""
    inner: str | None = None


PACK, FORMS, MYTHIC = Scope(Within.PACK), Scope(Within.FORMS), Scope(Within.MYTHIC)


class Occurrence:
    """`key` is the key that the name stands under, or the function that takes it. `holder` is the record around it,
    as its own file has it: what linking adds to a record may be out of date there.

    `start` and `end` are offsets in `source`. Both are 0 for an id that is the name of the file itself.
    """

    __slots__ = ("end", "holder", "key", "kind", "name", "role", "scope", "source", "start")

    def __init__(
        self,
        kind: Kind,
        role: Role,
        name: str,
        scope: Scope,
        key: str,
        holder: object,
        source: Text | Script,
        start: int,
        end: int,
    ) -> None:
        self.kind = kind
        self.role = role
        self.name = name
        self.scope = scope
        self.key = key
        self.holder = holder
        self.source = source
        self.start = start
        self.end = end

    @property
    def span(self) -> Span:
        """What a diagnostic underlines: the name with its quotes, or with the `var.` in front."""
        if isinstance(self.source, Script):
            return self.source.span_of(self.start, self.end)
        return self.source.span(self.start, self.end)

    @property
    def written(self) -> Name:
        return Name(self.name, self.span)

    @property
    def name_span(self) -> Span:
        """The name alone. Where it is not spelt out, as in an alias, this is `span`."""
        if not isinstance(self.source, Script):
            return span_inside(self.source, (self.start, self.end) * 2, self.name, 0, len(self.name))
        at = self.source.text.rfind(self.name, self.start, self.end) if self.name else -1
        return self.span if at < 0 else self.source.span_of(at, at + len(self.name))
