"""What script functions need from an entity that is in the arena."""

from typing import Protocol

from chronos_cli.game.selectors import Shape
from chronos_cli.game.space import Body, Vector


class PotionEffects(Protocol):
    """Each takes today's name of the effect."""

    def add(self, name: str, ticks: int, amplifier: int) -> None: ...

    def remove(self, name: str) -> None: ...

    def clear(self) -> None: ...

    def level(self, name: str) -> int:
        """The amplifier + 1, or 0 without the effect."""

    def ticks_left(self, name: str) -> int: ...


class Presence(Protocol):
    body: Body

    @property
    def potions(self) -> PotionEffects: ...

    def set_velocity(self, velocity: Vector) -> None: ...

    def move_to(self, position: Vector) -> None:
        """At once, as far as the floor and the wall allow. It keeps its velocity."""

    def select(
        self, shape: Shape, *sizes: float, without: frozenset[str] = ..., origin: Body | None = ...
    ) -> tuple[str, ...]:
        """The others who live and are inside, as written, the player first."""

    def nearest(self, shape: Shape, *sizes: float) -> str | None: ...

    def cast(self, skill: str, power: float) -> None:
        """A MythicMobs skill."""

    def face(self, other: str, fraction: float = 1) -> None: ...
