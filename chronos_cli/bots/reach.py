"""How far each move reaches, found by playing it at a dummy straight ahead."""

import math
from itertools import islice
from typing import NamedTuple

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.rounding import rounded
from chronos_cli.bots.parts import combat_of, fighter_of, presence_of, runner_of
from chronos_cli.bots.practice import practice
from chronos_cli.game.events.server import Called, Entered, Hit
from chronos_cli.game.selectors import SIZES
from chronos_cli.game.space import AT_REST, BODY_WIDTH
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.buttons import SendAction
from chronos_cli.pack.records.steps.controller import Control
from chronos_cli.pack.records.steps.forms import CastSkill, WeaponAttack
from chronos_cli.pack.records.steps.step import NOWHERE, Step, TimedStep
from chronos_cli.pack.records.weapon import GROUND_COMBO
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.setup import start_world
from chronos_cli.sim.timeline import Timeline
from chronos_cli.sim.world import World

# Distances are counted in tenths of a block.
_FARTHEST = 640
_OUT_OF_THE_WAY = 10_000
_NEAR = 20
_COARSE = 10
_LONGEST_MOVE = 400
_LONGEST_WAIT = 1200
# How long a skill of MythicMobs is given to hit.
_AFTER_A_CAST = 40
_LENGTHS = ("radius", "length", "outer")


class Reach(NamedTuple):
    """`reach` is None for a move that hits at no distance. `travel` is how far from its start the player comes to rest.

    `scenario` plays the move, with the dummy at its reach.
    """

    reach: float | None
    travel: float
    scenario: Scenario


class _Trial(NamedTuple):
    """`extent` is the farthest that its selectors looked. With `casts`, more may have looked unseen."""

    hits: bool
    extent: float
    casts: bool
    travel: float
    ticks: int


def move_names(pack: Pack, fighter: Scenario) -> list[str]:
    """A controller's states, or a form's attacks and skills."""
    player = start_world(pack, practice(fighter, 0)).player
    if combat := combat_of(player):
        return list(combat.controller.states)
    forms = fighter_of(player)
    if forms is None or forms.loadout.form is None:
        return []
    weapon, skills = forms.loadout.weapon, forms.loadout.form.skills.values()
    return [*(weapon.attacks if weapon else ()), *dict.fromkeys(skill.text for skill in skills)]


def reach_of(pack: Pack, fighter: Scenario, move: str) -> Reach:
    """The move is played alone and from rest: a controller's is forced with `control`.

    `fighter` is as for `practice`.
    """
    steps = _steps_into(pack, fighter, move)

    def trial(tenths: int) -> _Trial:
        return _play(start_world(pack, practice(fighter, tenths / 10)), steps, move)

    alone, near = trial(_OUT_OF_THE_WAY), trial(_NEAR)
    bound = math.ceil(min(max(alone.extent, near.extent) * 10, _FARTHEST))
    coarse = range(_FARTHEST // 2, bound, -_COARSE) if alone.casts or near.casts else ()
    found = next((tenths for tenths in (*coarse, *range(bound, -1, -1)) if trial(tenths).hits), None)
    if found is None and near.hits:
        found = _NEAR
    while found is not None and found < _FARTHEST and trial(found + 1).hits:
        found += 1
    shown = trial(_NEAR if found is None else found)
    scenario = practice(fighter, (_NEAR if found is None else found) / 10, steps, shown.ticks)
    return Reach(None if found is None else rounded(found / 10), rounded(shown.travel), scenario)


def _steps_into(pack: Pack, fighter: Scenario, move: str) -> list[TimedStep]:
    if fighter.form is None:
        return [TimedStep(0, Control(Name(move, NOWHERE)))]
    world = start_world(pack, practice(fighter, _OUT_OF_THE_WAY))
    forms = fighter_of(world.player)
    assert forms
    slots = forms.loadout.form.skills if forms.loadout.form else {}
    wanted: list[Step] = [*islice((CastSkill(slot) for slot, skill in slots.items() if skill.text == move), 1)]
    if move in GROUND_COMBO:
        wanted = [WeaponAttack("normal")] * (GROUND_COMBO.index(move) + 1)
    elif move == "air":
        return [TimedStep(0, SendAction("JUMP")), TimedStep(TICK_MS, WeaponAttack("normal"))]
    steps = []
    for step in wanted or [WeaponAttack(move)]:
        skill = forms.loadout.skill(step.slot) if isinstance(step, CastSkill) else None
        while world.tick < _LONGEST_WAIT and (
            forms.runner.action or (skill and forms.loadout.amount_for(skill) < skill.cost)
        ):
            world.play()
            world.end_tick()
        steps.append(TimedStep(world.now, step))
        world.deliver(step)
    return steps


def _play(world: World, steps: list[TimedStep], move: str) -> _Trial:
    """Until the move, and all that it set off, is over."""
    player, timeline = world.player, Timeline(steps)
    presence, begins = presence_of(player), int(steps[-1].at) // TICK_MS
    player.client = None
    began = hits = False
    extent, lasts_until, casts = 0.0, begins, False
    while world.tick <= lasts_until or (world.tick < begins + _LONGEST_MOVE and _is_under_way(world)):
        world.play(timeline.due(world.tick))
        for event in player.events:
            began = began or (isinstance(event, Entered) and event.state == move)
            hits = hits or (began and isinstance(event, Hit))
            if isinstance(event, Called) and event.function.startswith("castMythic"):
                casts, lasts_until = True, min(world.tick + _AFTER_A_CAST, begins + _LONGEST_MOVE)
        for selection in presence.selections if began else ():
            sizes = [
                size for name, size in zip(SIZES[selection.shape], selection.sizes, strict=True) if name in _LENGTHS
            ]
            extent = max(extent, selection.origin.position.z + max(sizes) + BODY_WIDTH)
        world.end_tick()
    x, _, z = presence.body.position
    return _Trial(hits, extent, casts, math.hypot(x, z), world.tick)


def _is_under_way(world: World) -> bool:
    player = world.player
    body, forms = presence_of(player).body, fighter_of(player)
    if forms and (forms.effects.waiting or forms.effects.projectiles or forms.field.statuses.of(None, "summon")):
        return True
    return runner_of(player).action is not None or body.velocity != AT_REST or not body.on_ground
