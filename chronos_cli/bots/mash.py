"""The bot that closes in and presses anything."""

from chronos_cli.bots.dice import Dice
from chronos_cli.bots.footwork import distance_to, footwork
from chronos_cli.bots.parts import combat_of, fighter_of, presence_of, releases_of
from chronos_cli.bots.repertoire import ATTACKS, RELEASES, Repertoire, step_for
from chronos_cli.game.space import Vector
from chronos_cli.pack.records.steps.buttons import ButtonDown
from chronos_cli.pack.records.steps.forms import CastSkill, Dash, Parry
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Cache

_CLOSE = 1.5
# In ticks.
_BETWEEN_INPUTS = 3, 5
_HELD_FOR = 4, 20


@stateful
class Mash:
    _dice: Dice
    _repertoire: Cache[Repertoire]
    _next_at: int

    def __init__(self, dice: Dice) -> None:
        self._dice, self._repertoire, self._next_at = dice, Repertoire(), dice.roll(0, 2)

    def act(self, actor: Actor, enemy: Vector) -> list[Step]:
        presence, tick = presence_of(actor), actor.world.tick
        steps = footwork(presence, enemy, "forward" if distance_to(presence, enemy) > _CLOSE else "stop")
        if tick >= self._next_at and (choices := releases_of(actor) or self._inputs(actor)):
            steps.append(choices[self._dice.roll(0, len(choices) - 1)])
            self._next_at = tick + self._dice.roll(*_HELD_FOR if isinstance(steps[-1], ButtonDown) else _BETWEEN_INPUTS)
        return steps

    def _inputs(self, actor: Actor) -> list[Step]:
        if combat := combat_of(actor):
            moveset = self._repertoire.moveset(combat)
            return [step_for(made) for made in (*moveset.inputs, *moveset.loose) if made.type not in RELEASES]
        fighter = fighter_of(actor)
        form = fighter.loadout.form if fighter else None
        return [*ATTACKS, *map(CastSkill, form.skills), Dash(), Parry()] if form else []
