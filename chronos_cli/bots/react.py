"""The bot that plays as `pressure` does, but for what looking ahead shows to be better.

It never looks at the present world but for its own fighter. It starts from a copy as old as its reaction, wipes from it
what no player can see, and plays on from there with the steps that it has sent itself.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from chronos_cli.base.clock import TICK_MS
from chronos_cli.bots.dice import Dice
from chronos_cli.bots.footwork import footwork
from chronos_cli.bots.parts import combat_of, controls_of, fighter_of, presence_of, releases_of, runner_of, taken_by
from chronos_cli.bots.plan import Plan
from chronos_cli.bots.pressure import Pressure
from chronos_cli.bots.repertoire import RELEASES, Repertoire, step_for
from chronos_cli.game.space import Vector
from chronos_cli.pack.records.combo import Input
from chronos_cli.pack.records.steps.buttons import ButtonDown
from chronos_cli.pack.records.steps.forms import Parry
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.actor.buttons import HOLD_MS
from chronos_cli.sim.state.copying import copy_of, stateful
from chronos_cli.sim.state.fields import Cache, Fixed
from chronos_cli.sim.world import World

# It earns this many simulated ticks on each real one, and can save up so many.
STEPS_A_TICK = 16
MOST_SAVED = 600
_HORIZON = 20
_DISCOUNT = 0.97
# With a longer delay than this, what it sees tells it nothing.
_OLDEST_VIEW = 40
# An enemy that has made no move for this long is not expected to make one.
_PASSIVE_AFTER = 60
_HELD_ON = 6
_LEAST_GAIN = 0.05


class Detour(NamedTuple):
    """It sends `steps`, and then only walks one `way` for `ticks`."""

    steps: tuple[Step, ...]
    way: str
    ticks: int


class Memory(NamedTuple):
    """The world before a tick, which nothing changes again, and what the bot sent on that tick."""

    world: World
    sent: list[Step]


_FOOTWORK = (Detour((), "back", 4), Detour((), "back", 9), Detour((), "left", 8))


@stateful
class Course:
    """What the bot is doing: a detour if it is on one, and else its rotation."""

    pressure: Pressure
    detour: Detour | None

    def __init__(self, pressure: Pressure, detour: Detour | None = None) -> None:
        self.pressure, self.detour = pressure, detour

    def act(self, actor: Actor, enemy: Vector) -> list[Step]:
        if self.detour is None:
            return self.pressure.act(actor, enemy)
        inputs, way, ticks = self.detour
        steps = footwork(presence_of(actor), enemy, way)
        if inputs or not ticks:
            steps += [*releases_of(actor), *inputs]
        self.detour = Detour((), way, ticks - 1) if ticks else None
        if not ticks:
            self.pressure.take_up(actor)
        return steps


@stateful
class React:
    _course: Course
    _dice: Dice
    _delay: Fixed[int]
    _plan_of: Fixed[Callable[[Actor], Plan]]
    _repertoire: Cache[Repertoire]
    _memories: Cache[tuple[Memory, ...]]
    _saved: int
    _thinks_at: int
    _enemy_moved_at: int

    def __init__(self, actor: Actor, dice: Dice, delay: int, plan_of: Callable[[Actor], Plan]) -> None:
        self._course, self._dice = Course(Pressure(plan_of(actor), actor, dice)), dice
        self._delay, self._plan_of, self._repertoire, self._memories = delay, plan_of, Repertoire(), ()
        self._saved, self._thinks_at, self._enemy_moved_at = MOST_SAVED, 0, actor.world.tick

    def act(self, world: World, actor: Actor, enemy: str, seen_at: Vector) -> list[Step]:
        if self._delay > _OLDEST_VIEW:
            return self._course.act(actor, seen_at)
        sent: list[Step] = []
        self._memories = (*self._memories, Memory(world.copy(), sent))[-self._delay :]
        past = self._memories[0].world.actors[enemy]
        if past.server and past.server.runner.action:
            self._enemy_moved_at = world.tick
        self._saved = min(self._saved + STEPS_A_TICK, MOST_SAVED)
        if world.tick >= self._thinks_at and self._saved > 0:
            self._thinks_at = world.tick + self._dice.roll(1, 3)
            self._think(actor, enemy)
        sent += self._course.act(actor, seen_at)
        return sent

    def _think(self, actor: Actor, enemy: str) -> None:
        # A move that it is tied up in leaves nothing to choose.
        detours = list(self._detours(actor))
        guess = self._guess_the_present(actor, enemy) if detours else None
        if guess is None:
            return
        best, taken = self._outcome(*guess, actor.name, enemy, self._course.detour)
        if not taken and not (self._course.detour or _is_in_a_move(guess[0].actors[enemy])):
            return
        for detour in (*detours, *([None] if self._course.detour else [])):
            if self._saved <= -MOST_SAVED // 2:
                break
            worth, _ = self._outcome(*guess, actor.name, enemy, detour)
            if worth > best + _LEAST_GAIN * abs(best) + 1e-9:
                best, self._course.detour = worth, detour

    def _detours(self, actor: Actor) -> Iterator[Detour]:
        for play in self._repertoire.offers(actor):
            if not any(isinstance(made, Input) and made.type in RELEASES for made in play):
                steps = tuple(map(step_for, play))
                holds = [HOLD_MS[step.device] // TICK_MS + _HELD_ON for step in steps if isinstance(step, ButtonDown)]
                yield Detour(steps, "stop", max(holds, default=1))
        if runner_of(actor).action is None:
            yield from _FOOTWORK
            if fighter_of(actor):
                yield Detour((Parry(),), "stop", 2)

    def _guess_the_present(self, actor: Actor, enemy: str) -> tuple[World, Pressure | None] | None:
        """With a stand-in for the enemy's player. None if its own fighter shows that every guess is wrong."""
        active = actor.world.tick - self._enemy_moved_at < _PASSIVE_AFTER
        for attacks in (True, False) if active and self._memories[0].world.actors[enemy].server else (False,):
            world = _as_seen(self._memories[0].world, actor.name)
            me, rival = world.actors[actor.name], world.actors[enemy]
            stand_in = Pressure(self._plan_of(rival), rival, None) if attacks else None
            for _, sent in self._memories[:-1]:
                self._tick(world, me, sent, rival, stand_in)
            if me.facts.health == actor.facts.health and runner_of(me).entries == runner_of(actor).entries:
                return world, stand_in
        return None

    def _outcome(
        self, present: World, stand_in: Pressure | None, name: str, enemy: str, detour: Detour | None
    ) -> tuple[float, bool]:
        """Damage dealt less damage taken, the sooner the more, and whether it took any."""
        world, stand_in = present.copy(), stand_in and copy_of(stand_in)
        me, rival = world.actors[name], world.actors[enemy]
        course = Course(self._course.pressure.without_jitter(), detour)
        worth, health = 0.0, me.facts.health
        for tick in range(_HORIZON):
            lead = me.facts.health - rival.facts.health
            self._tick(world, me, course.act(me, presence_of(rival).body.position), rival, stand_in)
            worth += (me.facts.health - rival.facts.health - lead) * _DISCOUNT**tick
        return worth, me.facts.health < health

    def _tick(self, world: World, me: Actor, steps: list[Step], rival: Actor, stand_in: Pressure | None) -> None:
        self._saved -= 1
        theirs = stand_in.act(rival, presence_of(me).body.position) if stand_in else []
        world.play([*taken_by(me.name, steps), *taken_by(rival.name, theirs)])
        world.end_tick()


def _is_in_a_move(actor: Actor) -> bool:
    return actor.server is not None and actor.server.runner.action is not None


def _as_seen(past: World, viewer: str) -> World:
    """A copy without the inputs that others have yet to show, and with dice that foretell nothing."""
    world = past.copy()
    world.scope.engine.random_state ^= world.tick + 1
    for actor in world.played:
        if actor.name != viewer:
            controls = controls_of(actor)
            controls.uplink.on_the_way.clear()
            controls.backlog.clear()
            controls.buttons.down = {button: at for button, at in controls.buttons.down.items() if at is None}
            if combat := combat_of(actor):
                combat.pre_input, combat.history = None, ()
            if fighter := fighter_of(actor):
                fighter.kept = fighter.next_form = None
    return world
