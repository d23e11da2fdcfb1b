"""A pack with all that follows from it, each part worked out once and only when asked for."""

from functools import cached_property

from chronos_cli.pack.pack import Pack
from chronos_cli.semantics.client_use import Driving
from chronos_cli.semantics.family import Family, families
from chronos_cli.semantics.names.index import NameIndex
from chronos_cli.semantics.script_sites import Site, sites


class Meaning:
    def __init__(self, pack: Pack, earlier: "Meaning | None" = None) -> None:
        """`earlier` is that of the same pack before an edit. The names of unchanged files are taken from it."""
        self.pack = pack
        self.families: dict[str, Family] = {family.head.id: family for family in families(pack)}
        self.names: NameIndex = NameIndex(pack, self.families, earlier.names if earlier else None)

    @cached_property
    def driving(self) -> Driving:
        return Driving(self.pack, self.names)

    @cached_property
    def sites(self) -> list[Site]:
        return sites(self.pack)
