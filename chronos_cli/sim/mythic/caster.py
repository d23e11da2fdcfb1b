"""One body's MythicMobs skills: running their lines, and those that wait for a later tick."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span
from chronos_cli.game.potions import canonical_potion
from chronos_cli.mythic.actions import MythicAction
from chronos_cli.mythic.mechanics import CallSkill, Potion, Unplayed
from chronos_cli.pack.records.scenario import PLAYER
from chronos_cli.pack.schema.section import LARGEST_NUMBER
from chronos_cli.sim.arena.potions import PLAYED
from chronos_cli.sim.arena.presence import ArenaPresence
from chronos_cli.sim.mythic.aiming import aim, all_hold, has_health
from chronos_cli.sim.mythic.book import Book
from chronos_cli.sim.mythic.effects import apply
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Cosmetic, Deadline, Fixed, Shared

DEEPEST_CALL = 256
MOST_LINES_A_TICK = 20_000
MOST_WAITING = 2000
# A line may run a script that casts again, and that takes Python's own stack.
_DEEPEST_CAST = 8

# Lines under way. What it yields is a call, which is played to its end or first pause before the rest.
Run = Iterator["Run"]


class Context(NamedTuple):
    """What a skill hands to its lines. `targets` and `trigger` are names of bodies."""

    targets: tuple[str, ...] = ()
    trigger: str | None = None
    power: float = 1


class Waiting(NamedTuple):
    """The rest of a list from `start`, or with `repeats`, that many more runs of just the line there."""

    due: Deadline[int]
    actions: Shared[Sequence[MythicAction]]
    start: int
    context: Context
    repeats: int = 0


class Cooldown(NamedTuple):
    name: str
    until: Deadline[int]


class Ledger(Protocol):
    """What all casters share."""

    book: Book

    def skip(self, what: Sequence[str], owner: str, quietly: bool = False) -> None: ...


@stateful
class Caster:
    """`cooldowns` go by a skill's name or a line's id. `spent` are the lines whose `=HEALTH` has been reached."""

    ledger: Borrowed[Ledger]
    presence: Borrowed[ArenaPresence]
    waiting: list[Waiting]
    cooldowns: tuple[Cooldown, ...]
    spent: frozenset[str]
    _casts: Cosmetic[int]
    _lines: Cosmetic[tuple[int, int]]
    _stopped_at: Cosmetic[int | None]
    _name: Fixed[str]

    def __init__(self, ledger: Ledger, presence: ArenaPresence) -> None:
        self.ledger, self.presence, self._name = ledger, presence, presence.actor.name
        self.waiting, self.cooldowns, self.spent = [], (), frozenset()
        self._casts, self._lines, self._stopped_at = 0, (0, 0), None

    @property
    def _now(self) -> int:
        return self.presence.actor.world.now

    def cast(self, skill: str, power: float) -> None:
        self._play(self._skill(skill, Context(power=power), self._name), skill)

    def run(self, actions: Sequence[MythicAction], context: Context) -> None:
        if actions:
            self._play(self._list(actions, 0, context), actions[0].owner)

    def resume(self) -> None:
        now = self._now
        if self.cooldowns:
            self.cooldowns = tuple(each for each in self.cooldowns if each.until > now)
        due = [each for each in self.waiting if each.due <= now]
        if due:
            self.waiting = [each for each in self.waiting if each.due > now]
        for _, actions, start, context, repeats in due:
            run = self._repeat(actions, start, context, repeats) if repeats else self._list(actions, start, context)
            if not self._play(run, actions[0].owner):
                return

    def _play(self, first: Run, skill: str) -> bool:
        """False if it had to be stopped."""
        runs = [first]
        self._casts += 1
        while runs and not self._is_endless(len(runs)):
            if (inner := next(runs[-1], None)) is None:
                runs.pop()
            else:
                runs.append(inner)
        self._casts -= 1
        if runs:
            self._stop(skill)
        return not runs

    def _is_endless(self, depth: int) -> bool:
        now, (since, count) = self._now, self._lines
        self._lines = now, count + 1 if since == now else 1
        busy = self._lines[1] > MOST_LINES_A_TICK or len(self.waiting) > MOST_WAITING
        return busy or depth > DEEPEST_CALL or self._casts > _DEEPEST_CAST

    def _stop(self, skill: str) -> None:
        self.waiting = []
        if self._stopped_at == self._now:
            return
        self._stopped_at, known = self._now, self.ledger.book.skill(skill)
        message = msg(
            'the MythicMobs lines of "{skill}" call or repeat one another without end, so they are stopped', skill=skill
        )
        self._fail(message, known.span if known else None)

    def _fail(self, message: Message, span: Span | None) -> None:
        """Only the errors of those who are played fail a run."""
        actor = self.presence.actor
        (actor if actor.server else actor.world.actors[PLAYER]).fail(message, span)

    def _skill(self, name: str, context: Context, caller: str) -> Run:
        skill, me, bodies = self.ledger.book.skill(name), self.presence, self.presence.arena.presences
        if skill is None:
            self.ledger.skip([f"skill:{name}"], caller)
            return
        self.ledger.skip(skill.skipped, name)
        targets = tuple(each for each in context.targets if all_hold(skill.target_conditions, me, bodies[each]))
        if (
            (targets or not context.targets)
            and all_hold(skill.conditions, me, me)
            and all_hold(skill.trigger_conditions, me, self._trigger(context))
            and self._is_ready(name)
        ):
            self._cool(name, skill.cooldown_seconds)
            yield from self._list(skill.actions, 0, context._replace(targets=targets))

    def _list(self, actions: Sequence[MythicAction], start: int, context: Context) -> Run:
        for index in range(start, len(actions)):
            action = actions[index]
            if action.pause:
                self._wait(action.pause, actions, index + 1, context)
                return
            if action.pause is None and self._passes(action, context):
                if action.delay:
                    self._wait(action.delay, actions, index, context, action.times)
                else:
                    yield self._repeat(actions, index, context, action.times)

    def _passes(self, action: MythicAction, context: Context) -> bool:
        me = self.presence
        if action.id in self.spent or not self._is_ready(action.id):
            return False
        if action.health and not has_health(me, action.health):
            return False
        if not all(all_hold([it], me, self._trigger(context) if it.of_trigger else me) for it in action.conditions):
            return False
        self.ledger.skip(action.skipped, action.owner)
        if action.once:
            self.spent |= {action.id}
        if action.chance < 1 and self._roll() >= action.chance:
            return False
        self._cool(action.id, action.cooldown_seconds)
        return True

    def _repeat(self, actions: Sequence[MythicAction], index: int, context: Context, times: int) -> Run:
        action = actions[index]
        if action.interval and times > 1:
            self._wait(action.interval, actions, index, context, times - 1)
        if action.interval or times == 1:
            yield from self._do(action, context)
        else:
            yield from (self._do(action, context) for _ in range(times))

    def _do(self, action: MythicAction, context: Context) -> Run:
        me, mechanic = self.presence, action.mechanic
        if isinstance(mechanic, Unplayed):
            me.actor.record_call(mechanic.name, [], None)
            return
        targets = () if action.aims_at_nobody else context.targets
        if action.targeter and not (targets := aim(me, action.targeter, context.trigger)):
            return
        context = Context(targets, context.trigger, min(context.power * action.power, LARGEST_NUMBER))
        if action.inline is not None:
            yield from self._list(action.inline, 0, context)
        elif isinstance(mechanic, CallSkill):
            if mechanic.choices:
                yield from self._skill(self._choose(mechanic), context, action.owner)
        elif mechanic:
            if isinstance(mechanic, Potion) and (known := canonical_potion(mechanic.name)) not in PLAYED:
                # The arena has its own notice for an effect that it keeps.
                self.ledger.skip([f"potion{{type={mechanic.name}}}"], action.owner, quietly=known is not None)
            for target in map(me.arena.presences.__getitem__, targets):
                if target.alive:
                    apply(mechanic, me, target, context.power, action.owner)

    def _choose(self, call: CallSkill) -> str:
        left = self._roll() * sum(weight for _, weight in call.choices) if len(call.choices) > 1 else 0
        for name, weight in call.choices:
            if (left := left - weight) < 0:
                return name
        return call.choices[-1][0]

    def _wait(
        self, ticks: int, actions: Sequence[MythicAction], start: int, context: Context, repeats: int = 0
    ) -> None:
        if start < len(actions):
            self.waiting.append(Waiting(self._now + ticks * TICK_MS, actions, start, context, repeats))

    def _trigger(self, context: Context) -> ArenaPresence | None:
        return None if context.trigger is None else self.presence.arena.presences[context.trigger]

    def _is_ready(self, name: str) -> bool:
        return all(each.name != name or each.until <= self._now for each in self.cooldowns)

    def _cool(self, name: str, seconds: float) -> None:
        if seconds > 0:
            self.cooldowns += (Cooldown(name, self._now + round(seconds * 1000)),)

    def _roll(self) -> float:
        return (self.presence.actor.world.scope.engine.random_bits() >> 11) / 2**53
