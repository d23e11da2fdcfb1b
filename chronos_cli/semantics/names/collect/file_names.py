"""The occurrences of one file, and the ways in which YAML holds a name."""

from chronos_cli.base.name_kind import Kind
from chronos_cli.pack.schema.section import Name, Section
from chronos_cli.semantics.names.occurrence import PACK, Occurrence, Role, Scope
from chronos_cli.source.tree import Text

# The others are a model's names, or mean something only inside one state or one simulate script.
INDEXED = tuple(kind for kind in Kind if kind not in (Kind.BONE, Kind.CLIP, Kind.EXECUTE, Kind.TARGET))


class FileNames:
    """What is added belongs to `holder`, which the collector sets as it goes from record to record."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.by_kind: dict[Kind, list[Occurrence]] = {kind: [] for kind in INDEXED}
        self.holder: object = None

    def add(self, kind: Kind, role: Role, name: str, scope: Scope, key: str, start: int, end: int) -> None:
        self.by_kind[kind].append(Occurrence(kind, role, name, scope, key, self.holder, self.text, start, end))

    def add_own_id(self, kind: Kind, name: str) -> None:
        self.add(kind, Role.DEFINITION, name, PACK, "", 0, 0)

    def add_value(self, kind: Kind, role: Role, scope: Scope, section: Section, key: str) -> None:
        """Nothing, unless the key is written and sound."""
        node = section.node
        value = node.get(key)
        if value is not None and not section.is_broken(key):
            name = value if type(value) is str else section.text(key)
            _, _, start, end = node.places[key]
            self.by_kind[kind].append(Occurrence(kind, role, name, scope, key, self.holder, self.text, start, end))

    def add_key(self, kind: Kind, role: Role, scope: Scope, section: Section, key: str, name: str) -> None:
        """`name` is a key of `section`, which itself stands under `key`."""
        start, end, _, _ = section.node.places[name]
        self.add(kind, role, name, scope, key, start, end)

    def add_name(self, kind: Kind, role: Role, scope: Scope, key: str, name: Name | None) -> None:
        if name:
            _, line, column, end_line, end_column = name.span
            start, end = self.text.line_start(line) + column - 1, self.text.line_start(end_line) + end_column - 1
            self.add(kind, role, name.text, scope, key, start, end)
