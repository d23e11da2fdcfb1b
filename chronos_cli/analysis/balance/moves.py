"""Each move of a weapon, played alone: its reach, its selectors and its advantage."""

from collections.abc import Sequence

from chronos_cli.analysis.balance.advantage import Victim, advantage_of
from chronos_cli.analysis.balance.figures import MoveFigures, Run
from chronos_cli.analysis.balance.replay import Replay
from chronos_cli.bots.parts import presence_of
from chronos_cli.bots.practice import DUMMY
from chronos_cli.bots.reach import reach_of
from chronos_cli.game.events.server import Entered, Hit
from chronos_cli.game.selectors import Selection
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario

_MOST_SHAPES = 64


def move_of(pack: Pack, fighter: Scenario, name: str, victims: Sequence[Victim]) -> MoveFigures:
    reach, travel, scenario = reach_of(pack, fighter, name)
    replay = Replay(pack, scenario)
    player, began, hit_at = replay.world.player, False, None
    shapes: dict[object, Selection] = {}
    for tick in replay.ticks():
        for event in player.events:
            began = began or (isinstance(event, Entered) and event.state == name)
            if began and hit_at is None and isinstance(event, Hit):
                hit_at = tick
        for each in presence_of(player).selections if began and len(shapes) < _MOST_SHAPES else ():
            shapes.setdefault((each.shape, each.sizes, each.origin.position, each.origin.yaw), each)
    run = Run(scenario, () if hit_at is None else ((hit_at, {"events": [{"type": "hit", "target": DUMMY}]}),))
    doubts = replay.doubts
    found = [] if reach is None else [advantage_of(pack, name, scenario, victim, doubts) for victim in victims]
    return MoveFigures(name, reach, travel, tuple(shapes.values()), tuple(filter(None, found)), run, doubts)
