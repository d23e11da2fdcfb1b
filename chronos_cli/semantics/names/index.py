"""What each occurrence of a name means, across the files of a pack."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chronos_cli.base.name_kind import Kind
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import ClientState, Group
from chronos_cli.pack.records.combo import Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.profession import ANY_CONTROLLER, SkillRoute
from chronos_cli.pack.records.state import State
from chronos_cli.semantics.family import Family
from chronos_cli.semantics.names.files import PackNames
from chronos_cli.semantics.names.occurrence import Occurrence, Role, Scope, Within
from chronos_cli.semantics.names.tables import Table, Tables


class Symbol(NamedTuple):
    """One named thing. An inherited state has the home of the controller that writes it."""

    kind: Kind
    home: Scope
    name: str


class NameIndex:
    """`earlier` lends the occurrences of the files that have not been parsed since. Resolving is done on demand."""

    def __init__(self, pack: Pack, families: Mapping[str, Family], earlier: "NameIndex | None" = None) -> None:
        self._pack = pack
        self.files: PackNames = PackNames(pack, earlier.files if earlier else None)
        self._tables = Tables(pack, families, self.files)

    def occurrences(self, kind: Kind) -> list[Occurrence]:
        mythic = self.files.mythic_skills() if kind is Kind.MYTHIC_SKILL else self.files.mythic
        return [
            each for file in (*self.files.own, *self.files.scenarios.values(), *mythic) for each in file.by_kind[kind]
        ]

    def in_file(self, file: str, holding: str = "") -> list[Occurrence]:
        """In the order of the text. `file` is as a span has it. Each name has `holding` in it."""
        files = self.files
        scenarios = [files.scenarios[file] for each in self._pack.scenarios if each.file == file]
        parts = [*files.own, *scenarios, *files.mythic, *files.mythic_skills(file)]
        parts = [part for part in parts if part.text.file == file]
        found = [each for part in parts for same_kind in part.by_kind.values() for each in same_kind]
        return sorted((each for each in found if holding in each.name), key=lambda each: each.span)

    def at(self, file: str, line: int, column: int) -> list[Occurrence]:
        """Those that a cursor here touches. An anchor's text can stand for several."""
        spans = ((each, each.span) for each in self.in_file(file) if each.end)
        return [each for each, span in spans if span[1:3] <= (line, column) <= span[3:]]

    def references(self, kind: Kind) -> list[Occurrence]:
        """Those outside simulate scripts."""
        wanted = Role.REFERENCE
        return [each for file in self.files.own for each in file.by_kind[kind] if each.role is wanted]

    def unknown(self, kind: Kind, within: Within | None = None) -> Iterator[Occurrence]:
        """Those of `references` that are surely wrong."""
        scope, tables = None, []
        for each in self.references(kind):
            if within and each.scope.within is not within:
                continue
            if each.scope != scope:
                scope, tables = each.scope, self._judging(each)
            if each.name not in tables[0].names and all(table.lacks(each.name) for table in tables):
                yield each

    def unknown_in_mythic(self, kind: Kind) -> Iterator[Occurrence]:
        """The states or cooldown groups of MythicMobs files that no controller has."""
        uses = (each for file in self.files.mythic for each in file.by_kind[kind])
        return (each for each in uses if self.lacks(kind, each.scope, each.name))

    def lacks(self, kind: Kind, scope: Scope, name: str) -> bool:
        """Whether nothing that the scope can see has this name, and no other mistake can be hiding one."""
        return all(table.lacks(name) for table in self._tables.seen_from(kind, scope))

    def home(self, occurrence: Occurrence) -> Scope:
        """The first place in which it is looked up."""
        return self._judging(occurrence)[0].home

    def visible(self, kind: Kind, scope: Scope) -> dict[str, None]:
        return {name: None for table in self._tables.seen_from(kind, scope) for name in table.names}

    def candidates(self, occurrence: Occurrence) -> list[str]:
        """The names that fit in its place."""
        holder, tables = occurrence.holder, self._judging(occurrence)
        if isinstance(holder, Node) and occurrence.key == "goto":
            tree = list(holder.root.with_descendants())
            return list({node.state: None for node in tree[1 : tree.index(holder) + 1]})
        if isinstance(holder, Group) and occurrence.key == "initial_state":
            members = tables[0].names.values()
            return [it.name for it in members if isinstance(it, ClientState | Group) and holder.name in it.groups]
        if isinstance(holder, Controller) and occurrence.key == "extends":
            controllers = self._pack.controllers.values()
            return [each.id for each in controllers if holder.id not in (each.id, *each.ancestors)]
        lists = [list(table.names) for table in tables]
        if isinstance(holder, SkillRoute) and occurrence.key == "entry":
            routed = [self._pack.controllers.get(table.home.owner) for table in tables]
            chains = [each.chains.get(holder.chain or "") for each in routed if each]
            lists = [list(chain.roots) if chain else [] for chain in chains]
        names = list({name: None for names in lists for name in names if name})
        if isinstance(holder, SkillRoute) and occurrence.scope.inner == ANY_CONTROLLER:
            return [name for name in names if all(name in each for each in lists)]
        return names

    def resolve(self, occurrence: Occurrence) -> set[Symbol]:
        """Several where the text runs under several controllers, as an inherited state does."""
        kind, name, holder = occurrence.kind, occurrence.name, occurrence.holder
        found = set()
        for home, names, _, heir in self._tables.seen_from(kind, occurrence.scope):
            overridden = heir and isinstance(holder, State) and heir.states[holder.id].owner != holder.owner
            if name and name in names and not overridden:
                record = names[name]
                found.add(Symbol(kind, home._replace(owner=record.owner) if isinstance(record, State) else home, name))
        return found

    def definitions(self, occurrence: Occurrence) -> list[Occurrence]:
        meant = self.resolve(occurrence)
        return [each for each in self._alike(occurrence) if each.role is Role.DEFINITION and meant & self.resolve(each)]

    def namesakes(self, occurrence: Occurrence) -> list[Occurrence]:
        """All that must be renamed with it, itself too: those that mean the same thing, and so on from those."""
        alike = {each: self.resolve(each) for each in self._alike(occurrence)}
        meant, size = self.resolve(occurrence), 0
        while len(meant) > size:
            size = len(meant)
            meant = meant.union(*(symbols for symbols in alike.values() if symbols & meant))
        return [each for each, symbols in alike.items() if each is occurrence or symbols & meant]

    def _alike(self, occurrence: Occurrence) -> list[Occurrence]:
        return [each for each in self.occurrences(occurrence.kind) if each.name == occurrence.name]

    def _judging(self, occurrence: Occurrence) -> list[Table]:
        """A state must fit its own controller's client, whatever the clients of the heirs have."""
        tables = self._tables.seen_from(occurrence.kind, occurrence.scope)
        return tables[:1] if occurrence.scope.within is Within.CLIENT_OF else tables
