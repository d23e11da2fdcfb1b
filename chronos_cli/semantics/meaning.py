"""A pack with all that follows from it, each part worked out once and only when asked for."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from chronos_cli.pack.pack import Pack
from chronos_cli.pack.registry import Registry
from chronos_cli.semantics.client_use import Driving
from chronos_cli.semantics.family import Family, families
from chronos_cli.semantics.names.index import NameIndex
from chronos_cli.semantics.script_sites import Site, sites

Record = TypeVar("Record")


class Meaning:
    def __init__(self, pack: Pack, earlier: "Meaning | None" = None, known: Iterable[Family] | None = None) -> None:
        """`earlier` is that of the same pack before an edit. The names of unchanged files are taken from it."""
        self.pack = pack
        self.families: dict[str, Family] = {
            family.head.id: family for family in (families(pack) if known is None else known)
        }
        self.names: NameIndex = NameIndex(pack, self.families, earlier.names if earlier else None)

    def part(self, controllers: list[str], clients: list[str]) -> "Meaning":
        """As if the pack had only these. `controllers` must hold all the ancestors and heirs of each."""
        pack = self.pack
        part = pack._replace(controllers=_only(pack.controllers, controllers), clients=_only(pack.clients, clients))
        return Meaning(part, self, [self.families[name] for name in controllers])

    @cached_property
    def driving(self) -> Driving:
        return Driving(self.pack, self.names)

    @cached_property
    def sites(self) -> list[Site]:
        return sites(self.pack)


def _only(records: Registry[Record], names: list[str]) -> Registry[Record]:
    kept: Registry[Record] = Registry(complete=False)
    kept.update((name, records[name]) for name in names)
    return kept
