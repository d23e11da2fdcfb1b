"""What an actor and its world ask of the arena. Outside it they have neither of these."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from chronos_cli.game.presence import Presence
from chronos_cli.game.selectors import Selection
from chronos_cli.game.targets import Target
from chronos_cli.pack.records.mythic import Mythic
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.sim.arena.frame import BodyFrame


class ActorPresence(Presence, Protocol):
    """`held` is the direction that it holds, ahead and to the right."""

    alive: bool
    held: tuple[int, int] | None
    selections: tuple[Selection, ...]

    @property
    def targets(self) -> Mapping[str, Target]:
        """Everyone else, measured level and from where it faces."""

    def take(self, step: Step) -> bool:
        """Does the body's part of a step, which no network delays. True if that is all of the step."""

    def attack(self, victim: str) -> None: ...

    def hit(self, victim: str, damage: float, source: str | None, reflected: bool) -> None:
        """A form's blow."""

    def reload(self, mythic: Mythic | None) -> None:
        """The skills of a reloaded pack, which are everybody's from now on."""

    def die_if_spent(self) -> None: ...

    def frame(self) -> BodyFrame:
        """It ends the body's tick."""


class Ground(Protocol):
    def begin_tick(self, due: Iterable[Step]) -> Mapping[str, list[Step]]:
        """The steps of each actor that has any."""

    def run_servers(self) -> None:
        """Each body in its turn: its server, then its MythicMobs lines."""

    def move_bodies(self) -> None: ...
