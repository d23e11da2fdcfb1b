"""What script functions need from whoever runs them."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from chronos_cli.game.facts import Facts
from chronos_cli.game.targets import Target


class World(Protocol):
    """Where a method takes `entity`, that is a target's name, or None for the player."""

    @property
    def facts(self) -> Facts: ...

    @property
    def targets(self) -> Mapping[str, Target]: ...

    @property
    def ping(self) -> float: ...

    def running_state(self) -> str | None: ...

    def charge_time(self) -> float: ...

    def has_invincible_tag(self) -> bool: ...

    def record_call(self, function: str, args: Sequence[object], entity: str | None) -> None:
        """An effect on the world. `args` are plain JSON values."""

    def not_modelled(self, function: str) -> None:
        """The simulator does not know this function's real answer or effect."""

    def attack(self, target: str) -> None: ...

    def set_health(self, entity: str | None, health: float) -> None: ...

    def try_enter(self, state: str) -> None: ...

    def control(self, state: str, duration: float) -> None: ...

    def force_from_root(self, state: str) -> None: ...
