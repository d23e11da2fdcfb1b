"""MythicMobs in one arena: who casts, which targets are mobs, and what could not be simulated."""

from collections.abc import Mapping, Sequence

from chronos_cli.base.message import Message, msg, shortened
from chronos_cli.pack.records.mythic import Mythic
from chronos_cli.pack.records.scenario import PLAYER, Entrant
from chronos_cli.sim.arena.presence import BodySurroundings
from chronos_cli.sim.mythic.book import Book
from chronos_cli.sim.mythic.caster import Caster
from chronos_cli.sim.mythic.mob import Mob
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Cosmetic, Shared

# A script can cast a skill of a new name on every tick.
_MOST_SKIPPED = 1000


@stateful
class MythicPlugin:
    """`skipped` has each thing that could have changed the fight so far, with the first skill or mob that met it."""

    book: Shared[Book]
    arena: Borrowed[BodySurroundings]
    casters: dict[str, Caster]
    mobs: dict[str, Mob]
    skipped: Cosmetic[Mapping[str, str]]

    def __init__(self, mythic: Mythic | None, arena: BodySurroundings) -> None:
        self.book, self.arena = Book(mythic), arena
        self.casters, self.mobs, self.skipped = {}, {}, {}

    def spawn(self, name: str, entrant: Entrant) -> None:
        if entrant.mob:
            self.mobs[name] = Mob(self._caster(name), self.book.mob(entrant.mob.text), entrant.health)

    def reload(self, mythic: Mythic | None) -> None:
        """Mobs that have spawned keep their own lines, and lines that wait still run."""
        if mythic:
            self.book = Book(mythic)

    def cast(self, name: str, skill: str, power: float) -> None:
        self._caster(name).cast(skill, power)

    def take_turn(self, name: str) -> None:
        """In the server phase. The lines that a body left waiting end with its life."""
        if mob := self.mobs.get(name):
            mob.take_turn()
        elif (caster := self.casters.get(name)) and caster.presence.alive:
            caster.resume()

    def skip(self, what: Sequence[str], owner: str, quietly: bool = False) -> None:
        for each in what:
            if each not in self.skipped and len(self.skipped) < _MOST_SKIPPED:
                self.skipped = {**self.skipped, each: owner}
                if not quietly:
                    self.arena.presences[PLAYER].actor.notice(_not_simulated(shortened(each, 80), owner))

    def _caster(self, name: str) -> Caster:
        if name not in self.casters:
            self.casters[name] = Caster(self, self.arena.presences[name])
        return self.casters[name]


def _not_simulated(what: str, owner: str) -> Message:
    return msg(
        '"{what}" of MythicMobs, met in "{owner}", is not simulated, so the fight may differ on a server',
        what=what,
        owner=owner,
    )
