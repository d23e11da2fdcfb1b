"""`chronos.toml`."""

from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.base.diagnostic import Severity
from chronos_cli.pack.schema.section import Name, Section


class ServerRules(NamedTuple):
    """`[server]`: the settings of the arena. `immunity` is in ticks."""

    immunity: int
    attack_strength: bool
    knockback: float
    radius: float


class ControllerBalance(NamedTuple):
    """`[balance.controllers.ID]`. What is None is left to the command line, or to `[balance]`."""

    name: Name
    attack_damage: float | None
    attack_speed: float | None
    min_dps: float | None
    max_dps: float | None


class BalanceRules(NamedTuple):
    """`[balance]`. A bound that is None is not set."""

    min_win_share: float | None
    max_win_share: float | None
    min_dps: float | None
    max_dps: float | None
    duels: int
    controllers: Mapping[str, ControllerBalance]

    @property
    def bounds_duels(self) -> bool:
        return self.min_win_share is not None or self.max_win_share is not None


class Config(NamedTuple):
    model_folders: tuple[Name, ...]
    mythic_folder: str | None
    baseline: str
    ignore: tuple[Name, ...]
    select: tuple[Name, ...]
    severities: Mapping[str, Severity]
    functions: Mapping[str, tuple[str, ...]]
    extended: bool
    current_client: bool
    server: ServerRules
    balance: BalanceRules
    source: Section
    readable: bool

    def runs(self, rule: str) -> bool:
        """Whether `select` and `ignore` leave this rule switched on."""
        selected = not self.select or any(name.text == rule for name in self.select)
        return selected and all(name.text != rule for name in self.ignore)
