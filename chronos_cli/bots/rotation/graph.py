"""The moments that a fighter can reach against the dummy, and the tick that leads from each to the next.

A moment has no time of its own, so a tick that has been simulated once serves wherever that moment comes round again.
"""

import math
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from chronos_cli.base.clock import TICK_MS
from chronos_cli.bots.parts import combat_of, controls_of, fighter_of, presence_of, runner_of
from chronos_cli.bots.practice import DUMMY
from chronos_cli.bots.repertoire import HOLDS, JUMP, RELEASES, Play, Repertoire, button_of, step_for
from chronos_cli.bots.rotation.key import MomentKeys
from chronos_cli.game.events.server import AimStarted, Buffered, Entered, Hit
from chronos_cli.game.selectors import Selection
from chronos_cli.game.space import AT_REST, Vector, wrapped
from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.pack.records.steps.arena import Face
from chronos_cli.pack.records.steps.buttons import ButtonDown
from chronos_cli.pack.records.steps.step import NOWHERE, Step
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.actor.buttons import HOLD_MS
from chronos_cli.sim.world import World

_MOST_PLAYS_A_TICK = 3
_LONGEST_OUTLOOK = 60
# A projectile or a skill of MythicMobs may hit some time after its move is over.
_AFTERMATH = 12
_FACE_DUMMY = Face(Name(DUMMY, NOWHERE))
_ALL_ROUND = ("radius", "ring", "circle")

# For each button that was let go of lately: the ticks before a new hold of it can ripen.
Rests = tuple[tuple[tuple[str, str], int], ...]


class Outlook(NamedTuple):
    """What follows with no more input: the damage at each tick from now, and when the fighter can act after it."""

    damage: tuple[tuple[int, float], ...]
    free_at: int


class Edge(NamedTuple):
    """One tick. A button that goes down in `steps` did so early enough for its hold to ripen on this tick."""

    steps: tuple[Step, ...]
    damage: float
    to: "Moment"


class Moment:
    """`world` is let go once `edges` are known. Moments of one `kind` are in one move, with the same effects."""

    __slots__ = ("edges", "kind", "outlook", "rests", "world")

    def __init__(self, world: World, rests: Rests) -> None:
        self.world: World | None = world
        self.rests = rests
        self.edges: list[Edge] | None = None
        self.outlook: Outlook | None = None
        player = world.player
        action, fighter = runner_of(player).action, fighter_of(player)
        self.kind: Hashable = (
            action and action.name,
            len(presence_of(player).potions.doses),
            fighter and tuple([name for held in fighter.field.statuses.held.values() for name in held]),
        )


class _Turn(NamedTuple):
    """A tick whose inputs have been given, and that is still to be played."""

    world: World
    steps: tuple[Step, ...]
    rests: Rests


class Graph:
    """`spent` counts simulated ticks. `is_whole` stays true while the edges hold all that a player could gain by."""

    def __init__(self, world: World) -> None:
        self._repertoire = Repertoire()
        player, combat = world.player, combat_of(world.player)
        moveset = self._repertoire.moveset(combat) if combat else None
        inputs = moveset.inputs if moveset else ()
        states = (
            [state for sub in player.appearance.client.subs.values() for state in sub.states.values()]
            if player.appearance
            else []
        )
        # A client changes a rotation only by locking one of its inputs.
        if not any(Input("ACTION", lock) in inputs and lock != "JUMP" for state in states for lock in state.locks):
            player.client = None
        self._keys = MomentKeys(world)
        self._moments: dict[Hashable, Moment] = {}
        self._outlooks: dict[Hashable, Outlook] = {}
        self._loose = moveset.loose if moveset else ()
        self._stashes = _stashes(moveset.chords, moveset.plays) if moveset else []
        self._lingers = combat is None or any("castMythic" in script.text for script in combat.controller.scripts())
        self.spent = 0
        # A chord is tried whole, but not with every spacing of its inputs.
        self.is_whole = self._keys.is_exact and not (moveset and moveset.chords)
        holds = dict.fromkeys(button_of(made) for made in inputs if "_HOLD" in made.type)
        self.start = self._moment(world, tuple((button, HOLD_MS[button[0]] // TICK_MS) for button in holds))

    def expand(self, moment: Moment) -> list[Edge]:
        world, moment.world, moment.edges = moment.world, None, []
        assert world
        turn = _Turn(world, (), moment.rests)
        presence = presence_of(world.player)
        if abs(presence.body.yaw - presence.body.yaw_towards(_dummy_at(world))) > 1e-6:
            world.deliver(_FACE_DUMMY)
            turn = turn._replace(steps=(_FACE_DUMMY,))
        for each in list(self._turns(self._let_go(turn), 0, set())):
            moment.edges += self._edges(each)
        return moment.edges

    def outlook(self, moment: Moment) -> Outlook:
        """Of a moment that has not been expanded. It is shared between moments that are roughly alike."""
        if moment.outlook is None:
            assert moment.world
            key = self._keys.rough(moment.world)
            if key not in self._outlooks:
                self._outlooks[key] = self._look_ahead(moment.world.copy())
            moment.outlook = self._outlooks[key]
        return moment.outlook

    def _moment(self, world: World, rests: Rests) -> Moment:
        key = self._keys.exact(world), rests
        return self._moments.get(key) or self._moments.setdefault(key, Moment(world, rests))

    def _let_go(self, turn: _Turn) -> _Turn:
        """A button whose release can do nothing is best let go at once, to be free for the next hold."""
        player = turn.world.player
        for release in self._releases(turn.world):
            combat = combat_of(player)
            node = combat.move.node if combat and combat.move else None
            awaited = node and any(release in child.trigger.inputs for each in _heirs(node) for child in each.children)
            if not awaited and all(button_of(hold) != button_of(release) for hold in self._loose):
                turn = _given(turn, (release,)) or turn
        return turn

    def _releases(self, world: World) -> list[Input]:
        down = controls_of(world.player).buttons.down
        return [Input(f"{device}_HOLD_RELEASE", name) for (device, name), ripens in down.items() if ripens is None]

    def _turns(self, turn: _Turn, depth: int, seen: set[Hashable]) -> Iterator[_Turn]:
        """The turn as it is, and with each run of plays that does something."""
        yield turn
        world = turn.world
        offers = self._repertoire.offers(world.player)
        quiet: list[Play] = [(made,) for made in (*self._loose, *self._releases(world))]
        if self._stashes and not offers and not depth:
            quiet += self._stashes
        # Holds ripen after the tick's other inputs.
        holding = any(isinstance(step, ButtonDown) for step in turn.steps)
        for play in (*offers, *(play for play in quiet if play not in offers)):
            if JUMP in play or (holding and not _is_hold(play[0])):
                continue
            if depth == _MOST_PLAYS_A_TICK:
                self.is_whole = False
                return
            told = len(world.player.events)
            after = _given(turn._replace(world=world.copy()), play)
            if after is None:
                continue
            events = after.world.player.events[told:]
            acted = any(isinstance(event, Entered | Buffered | AimStarted) for event in events)
            if not (acted or play in quiet or any(map(_is_hold, play))):
                self.spent += 1
                continue
            if depth:
                key = self._keys.exact(after.world), after.rests
                if key in seen:
                    continue
                seen.add(key)
            yield from self._turns(after, depth + 1, seen) if self._may_go_on(after.world) else [after]

    def _may_go_on(self, world: World) -> bool:
        """A form gains nothing by a second input. Cancelling a move as it starts is tried only for a proof."""
        combat = combat_of(world.player)
        if combat is None:
            return False
        return self.is_whole or combat.move is None or combat.runner.elapsed > 0 or not combat.runner.is_open("cancel")

    def _edges(self, turn: _Turn) -> list[Edge]:
        """A blow may be worth missing, to keep the strength or the immunity for a later one."""
        world = turn.world
        runner = runner_of(world.player)
        spare = world.copy() if runner.may_be_due else None
        damage, aimed = self._tick(world)
        rests = tuple([(button, ticks - 1) for button, ticks in turn.rests if ticks > 1])
        edges = [Edge(turn.steps, damage, self._moment(world, rests))]
        if aimed and spare:
            away = Face(None, round(wrapped(presence_of(spare.player).body.yaw + 180), 4))
            spare.deliver(away)
            edges.append(Edge((*turn.steps, away), self._tick(spare)[0], self._moment(spare, rests)))
        return edges

    def _tick(self, world: World) -> tuple[float, bool]:
        """The damage, and whether facing made a difference to it."""
        player, dummy = world.player, world.actors[DUMMY]
        health, presence = dummy.facts.health, presence_of(player)
        self.spent += 1
        world.play()
        aimed = False
        if presence.selections:
            facing = [each for each in presence.selections if each.shape not in _ALL_ROUND]
            aimed = any(each.inside for each in facing)
            # Some other yaw might find the dummy with one selector and miss it with another.
            if len({each[:2] for each in facing if each.shape != "level_cone"}) > 1 or any(map(_reaches_aside, facing)):
                self.is_whole = False
        elif self._lingers:
            aimed = any(isinstance(event, Hit) for event in player.events)
        # So might it carry a moving body to a better place.
        if presence.body.position != Vector() or presence.body.velocity != AT_REST:
            self.is_whole = False
        world.end_tick()
        return round(health - dummy.facts.health, 6), aimed

    def _look_ahead(self, world: World) -> Outlook:
        player, dummy = world.player, world.actors[DUMMY]
        hits, free_at, idle = [], None, 0
        for tick in range(_LONGEST_OUTLOOK):
            idle += runner_of(player).action is None
            if free_at is None and (idle or self._repertoire.offers(player)):
                free_at = tick
            if idle > (_AFTERMATH if self._lingers else 0):
                break
            health = dummy.facts.health
            presence_of(player).face(DUMMY)
            world.play()
            world.end_tick()
            if dummy.facts.health != health:
                hits.append((tick, health - dummy.facts.health))
                free_at = free_at if idle else None
        # With no copy and no key, such a tick costs a fraction of an edge.
        self.spent += 1 + tick // 6
        return Outlook(tuple(hits), _LONGEST_OUTLOOK if free_at is None else free_at)


def _given(turn: _Turn, play: Play) -> _Turn | None:
    """It changes the turn's world. None if a hold cannot ripen yet."""
    world, steps, rests = turn
    down = controls_of(world.player).buttons.down
    for made in play:
        step = step_for(made)
        if isinstance(made, Input) and made.type in HOLDS:
            button = button_of(made)
            if button in down or button in dict(rests):
                return None
            down[button] = world.now
        else:
            world.deliver(step)
            if isinstance(made, Input) and made.type in RELEASES:
                button = button_of(made)
                rests = tuple(sorted((*rests, (button, HOLD_MS[button[0]] // TICK_MS))))
        steps += (step,)
    return _Turn(world, steps, rests)


def _is_hold(made: object) -> bool:
    return isinstance(made, Input) and made.type in HOLDS


def _heirs(node: Node) -> list[Node]:
    """It, and the moves that can follow it."""
    found = [node]
    for each in found:
        found += [child for child in each.children if child not in found]
    return found


def _stashes(chords: tuple[Node, ...], plays: dict[Node, list[Play]]) -> list[Play]:
    """The first inputs of each chord that would start another move, and so must be sent while no window is open."""
    alone = {play[0] for each in plays.values() for play in each if len(play) == 1 and isinstance(play[0], Input)}
    blocked = [node for node in chords if all(any(made in alone for made in play[:-1]) for play in plays[node])]
    return list(dict.fromkeys(play[:-1] for node in blocked for play in plays[node]))


def _dummy_at(world: World) -> Vector:
    return presence_of(world.actors[DUMMY]).body.position


def _reaches_aside(selection: Selection) -> bool:
    """Whether a box that is too short for the dummy has a corner that is long enough."""
    if selection.inside or selection.shape not in ("box", "hit_box") or not selection.missed:
        return False
    width, length = selection.sizes[:2]
    return math.hypot(width / 2, length) >= length + selection.missed[0].blocks
