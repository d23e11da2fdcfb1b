"""What script functions need from whoever runs them."""

from collections.abc import Mapping
from typing import Protocol

from chronos_cli.game.facts import Facts
from chronos_cli.game.placeholders import Standing
from chronos_cli.game.presence import Presence
from chronos_cli.game.targets import Target


class Entity(Protocol):
    """Whoever a function is called on."""

    @property
    def name(self) -> str: ...

    @property
    def is_main(self) -> bool:
        """Whether it is the player that the run is about."""

    @property
    def is_player(self) -> bool:
        """Whether somebody plays it. Only then does it have a player's functions."""

    @property
    def facts(self) -> Facts: ...

    @property
    def targets(self) -> Mapping[str, Target]:
        """Everyone else, the dead too, measured from it."""

    @property
    def presence(self) -> Presence | None:
        """Its body, if it is in the arena."""

    @property
    def ping(self) -> float: ...

    def running_state(self) -> str | None: ...

    def charge_time(self) -> float: ...

    def standing(self) -> Standing | None:
        """None without a controller."""

    def has_invincible_tag(self) -> bool: ...

    def attack(self, victim: str) -> None: ...

    def set_health(self, health: float) -> None: ...

    def try_enter(self, state: str) -> None: ...

    def control(self, state: str, duration: float) -> None: ...

    def force_from_root(self, state: str) -> None: ...


class Caller(Entity, Protocol):
    """The entity whose script runs. It is the script's `self`, and its way to the rest of the world."""

    @property
    def others(self) -> int:
        """How many `targets` it has, without measuring them."""

    def entity(self, name: str) -> Entity: ...

    def record_call(self, function: str, args: list[object], entity: str | None) -> None:
        """An effect, on the entity of that name or else on the caller. `args` are plain JSON values."""

    def not_modelled(self, function: str) -> None:
        """The simulator does not know this function's real answer or effect."""

    def not_moved(self) -> None:
        """A script moved or turned a body, and there is no arena."""
