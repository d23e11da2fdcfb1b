"""A caller for running a script by itself: a player with default facts, no controller and no targets."""

from collections.abc import Sequence

from chronos_cli.game.entity import Entity
from chronos_cli.game.facts import Facts
from chronos_cli.game.targets import Target


class LonePlayer:
    """`calls` and `unmodelled` keep what the script did, in order."""

    name = "player"
    is_main = is_player = True
    ping = 0.0
    presence = None
    others = 0

    def __init__(self) -> None:
        self.facts = Facts()
        self.targets: dict[str, Target] = {}
        self.calls: list[tuple[str, Sequence[object], str | None]] = []
        self.unmodelled: list[str] = []

    def entity(self, name: str) -> Entity:
        return self

    def running_state(self) -> str | None:
        return None

    def charge_time(self) -> float:
        return 0

    def standing(self) -> None:
        return None

    def has_invincible_tag(self) -> bool:
        return False

    def record_call(self, function: str, args: Sequence[object], entity: str | None) -> None:
        self.calls.append((function, args, entity))

    def not_modelled(self, function: str) -> None:
        if function not in self.unmodelled:
            self.unmodelled.append(function)

    def not_moved(self) -> None:
        """The call is among `calls`, which is all that a lone script can show."""

    def attack(self, victim: str) -> None:
        """There is nobody to hit."""

    def set_health(self, health: float) -> None:
        self.facts = self.facts._replace(health=health)

    def try_enter(self, state: str) -> None:
        self.not_modelled("self.tryEnterState")

    def control(self, state: str, duration: float) -> None:
        self.not_modelled("self.tryEnterControlledState")

    def force_from_root(self, state: str) -> None:
        self.not_modelled("self.forceEnterStateFromRoot")
