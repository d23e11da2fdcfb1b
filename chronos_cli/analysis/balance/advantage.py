"""Frame advantage: who can act first after a move has hit, and whether the victim can hit back."""

from collections.abc import Sequence
from typing import NamedTuple

from chronos_cli.analysis.balance.figures import Advantage, Doubts, Punish, Run
from chronos_cli.analysis.balance.openers import Opener
from chronos_cli.analysis.balance.replay import Replay, ending_at, merged
from chronos_cli.analysis.balance.settings import WeaponName
from chronos_cli.base.clock import TICK_MS
from chronos_cli.bots.parts import runner_of, taken_by
from chronos_cli.bots.practice import DUMMY, DUMMY_HEALTH
from chronos_cli.bots.repertoire import Repertoire
from chronos_cli.bots.rotation.search import DUMMY_DISTANCE
from chronos_cli.game.events.server import Entered, Hit
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import PLAYER, Scenario
from chronos_cli.pack.records.steps.arena import Face
from chronos_cli.pack.records.steps.step import NOWHERE, TimedStep
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.actor.actor import Actor

# Ticks after the move is over.
_LONGEST_STUN = 600


class Victim(NamedTuple):
    weapon: WeaponName
    fighter: Scenario
    openers: Sequence[Opener]


class _Exchange(NamedTuple):
    """The tick of the last hit, and for each side the first tick on which an input would start a move."""

    hit: int
    attacker_free: int
    victim_free: int
    doubts: Doubts


def advantage_of(pack: Pack, move: str, shown: Scenario, victim: Victim, doubts: Doubts) -> Advantage | None:
    """`shown` plays the move at its reach. The victim stands where the dummy of a rotation does, if it is hit there."""
    reach = shown.targets[0].distance
    for distance in dict.fromkeys((min(DUMMY_DISTANCE, reach), reach)):
        scenario = _against(shown, victim.fighter, distance)
        if exchange := _exchange(pack, scenario, move):
            break
    else:
        return None
    hit, attacker_free, victim_free, _ = exchange
    scenario = ending_at(scenario, max(attacker_free, victim_free))
    run = Run(scenario, ((hit, {"events": [{"type": "hit", "target": DUMMY}]}),))
    answers = [found for opener in victim.openers if (found := _punish(pack, run, exchange, opener))]
    punish, run = min(answers, key=lambda answer: answer[0].ticks, default=(None, run))
    waits = victim_free - hit, attacker_free - hit
    return Advantage(victim.weapon, distance, *waits, punish, run, merged(doubts, exchange.doubts))


def _against(shown: Scenario, victim: Scenario, distance: float) -> Scenario:
    facts = victim.facts._replace(health=DUMMY_HEALTH, max_health=DUMMY_HEALTH)
    target = shown.targets[0]._replace(distance=distance)
    return shown._replace(targets=(target,), entrants={}, fighters={DUMMY: victim._replace(facts=facts)})


def _exchange(pack: Pack, scenario: Scenario, move: str) -> _Exchange | None:
    over = scenario.last_tick
    replay, repertoire = Replay(pack, ending_at(scenario, over + _LONGEST_STUN)), Repertoire()
    world = replay.world
    attacker, victim = world.player, world.actors[DUMMY]
    began, hit, attacker_free, victim_free = False, None, None, None

    def can_act(actor: Actor) -> bool:
        """On the next tick, whose inputs meet the windows as they will be by then."""
        world.now += TICK_MS
        free = runner_of(actor).action is None or bool(repertoire.offers(actor))
        world.now -= TICK_MS
        return free

    ended = None
    for tick in replay.ticks():
        for event in attacker.events:
            began = began or (isinstance(event, Entered) and event.state == move)
            lands = began and isinstance(event, Hit) and event.outcome not in ("immune", "dodged")
            # A projectile may first land when its caster has long been free. Damage that lingers does not count.
            if lands and (hit is None or ended is None):
                hit, attacker_free, victim_free = tick, ended, None
        if began and ended is None and runner_of(attacker).action is None:
            ended = tick + 1
        if hit is None:
            if tick > over:
                return None
            continue
        attacker_free = attacker_free or (tick + 1 if can_act(attacker) else None)
        victim_free = victim_free or (tick + 1 if can_act(victim) else None)
        if attacker_free and victim_free and tick >= over:
            return _Exchange(hit, attacker_free, victim_free, replay.doubts)
    return None


def _punish(pack: Pack, run: Run, exchange: _Exchange, opener: Opener) -> tuple[Punish, Run] | None:
    free = exchange.victim_free
    if free >= exchange.attacker_free:
        return None
    (face,) = taken_by(DUMMY, [Face(Name(PLAYER, NOWHERE))])
    steps = (*run.scenario.steps, TimedStep(free * TICK_MS, face), *opener.steps(free, DUMMY))
    scenario = run.scenario._replace(steps=steps)
    replay = Replay(pack, ending_at(scenario, exchange.attacker_free - 1))
    for tick in replay.ticks():
        if tick >= free and any(isinstance(it, Hit) and it.damage for it in replay.world.actors[DUMMY].events):
            landed = {"targets": {DUMMY: {"events": [{"type": "hit", "target": PLAYER}]}}}
            return Punish(opener.move, tick - free), Run(scenario, (*run.expects, (tick, landed)))
    return None
