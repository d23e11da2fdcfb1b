"""The bot that keeps to the reach of its best rotation, and plays it."""

from chronos_cli.base.clock import TICK_MS, first_tick_at
from chronos_cli.bots.dice import Dice
from chronos_cli.bots.footwork import distance_to, footwork
from chronos_cli.bots.parts import combat_of, controls_of, fighter_of, presence_of, releases_of, runner_of
from chronos_cli.bots.plan import Beat, Plan
from chronos_cli.game.space import Vector
from chronos_cli.pack.records.steps.buttons import ButtonDown, ButtonUp
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.state.copying import copy_of, stateful
from chronos_cli.sim.state.fields import Fixed

# Blocks inside its reach: where it attacks, where it stops walking, and where it backs away.
_ATTACKS_AT, _STOPS_AT, _BACKS_AT = 0.1, 0.5, 1.5
_NEVER_BACKS_FROM = 0.5
_MOST_TRIES = 2


@stateful
class Pressure:
    """Without `_dice` its timing is perfect. It sends `_lead` ticks early, for its inputs to arrive in time.

    A beat that should start a move is judged at `_judged_at`, by whether the runner's `_entries` have changed.
    """

    plan: Fixed[Plan]
    _dice: Dice | None
    _lead: Fixed[int]
    _beat: int
    _late_by: int
    _tries: int
    _judged_at: int | None
    _entries: int
    _idle_since: int

    def __init__(self, plan: Plan, actor: Actor, dice: Dice | None) -> None:
        """It takes the rotation up at the move that the actor is in."""
        self.plan, self._dice, self._lead = plan, dice, first_tick_at(actor.settings.latency.up)
        self._judged_at, self._entries, self._idle_since = None, 0, actor.world.tick
        self.take_up(actor)

    def take_up(self, actor: Actor) -> None:
        state = _state_of(actor)
        self._go_to(next((at for at, beat in enumerate(self.plan.beats) if beat.state == state), 0))

    def without_jitter(self) -> "Pressure":
        """A twin, for a bot's idea of what it will do."""
        twin = copy_of(self)
        twin._dice, twin._late_by = None, 0
        return twin

    def act(self, actor: Actor, enemy: Vector) -> list[Step]:
        presence, state, reach = presence_of(actor), _state_of(actor), self.plan.reach
        distance = distance_to(presence, enemy)
        if distance > max(reach - (_ATTACKS_AT if state else _STOPS_AT), _NEVER_BACKS_FROM):
            way = "forward"
        else:
            way = "back" if state is None and distance < reach - _BACKS_AT else "stop"
        steps = footwork(presence, enemy, way)
        if self.plan.beats:
            steps += self._inputs(actor, state, distance)
        return steps

    def _inputs(self, actor: Actor, state: str | None, distance: float) -> list[Step]:
        tick, runner = actor.world.tick, runner_of(actor)
        if state:
            self._idle_since = tick + 1
        if self._judged_at is not None:
            if tick < self._judged_at:
                return []
            self._judged_at, self._tries = None, self._tries + 1
            if runner.entries != self._entries or self._tries == _MOST_TRIES or _has_buffered(actor):
                self._go_to(self._beat + 1)
        beat = self.plan.beats[self._beat]
        if beat.state != state:
            if state or any(controls_of(actor).buttons.down.values()) or controls_of(actor).uplink.on_the_way:
                return []
            self._start_again()
            if releases := releases_of(actor):
                return [*releases]
            beat = self.plan.beats[self._beat]
        elapsed = runner.elapsed // TICK_MS if state else tick - self._idle_since
        lets_go = isinstance(beat.steps[0], ButtonUp)
        if elapsed < beat.after + self._late_by - self._lead or (distance > beat.reach - _ATTACKS_AT and not lets_go):
            return []
        if beat.acts and not isinstance(beat.steps[-1], ButtonUp | ButtonDown):
            self._judged_at, self._entries = tick + self._lead + 1, runner.entries
        else:
            self._go_to(self._beat + 1)
        return _with_free_hands(actor, beat)

    def _start_again(self) -> None:
        """At the next beat that needs no move to be running."""
        beats = self.plan.beats
        ahead = (at % len(beats) for at in range(self._beat, self._beat + len(beats)))
        self._go_to(next(at for at in ahead if beats[at].state is None))

    def _go_to(self, beat: int) -> None:
        beats = self.plan.beats
        self._beat, self._tries, self._judged_at = beat % len(beats) if beats else 0, 0, None
        # An early click can be sent again, but a charge that is let go too early is lost.
        earliest = 0 if beats and isinstance(beats[self._beat].steps[0], ButtonUp) else -1
        self._late_by = self._dice.roll(earliest, 1) if self._dice else 0


def _state_of(actor: Actor) -> str | None:
    action = runner_of(actor).action
    return action.name if action else None


def _has_buffered(actor: Actor) -> bool:
    combat, fighter = combat_of(actor), fighter_of(actor)
    return bool((combat and combat.pre_input) or (fighter and fighter.kept) or (actor.server and actor.server.aiming))


def _with_free_hands(actor: Actor, beat: Beat) -> list[Step]:
    """Only a button that is down can come up, and it must do so before it is pressed again."""
    held = releases_of(actor)
    steps: list[Step] = []
    for step in beat.steps:
        release = next((each for each in held if each.button == getattr(step, "button", None)), None)
        if release:
            held.remove(release)
            steps.append(release)
        if not isinstance(step, ButtonUp):
            steps.append(step)
    return steps
