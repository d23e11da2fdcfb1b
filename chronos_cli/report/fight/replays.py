"""The runs that the page can play, each recorded once as what a view from above needs."""

import json
from itertools import pairwise
from typing import Any

from chronos_cli.analysis.balance.figures import Doubts, Run
from chronos_cli.base.message import Message, tr
from chronos_cli.bots.bot import bots_of
from chronos_cli.bots.parts import presence_of
from chronos_cli.bots.plan import Plans
from chronos_cli.bots.practice import DUMMY_HEALTH
from chronos_cli.game.events.server import Entered, Hit, Left
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.report.fight.public import public
from chronos_cli.report.scene.outlines import Loop, outline
from chronos_cli.report.scene.packing import deflated
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.setup import start_world
from chronos_cli.sim.timeline import Timeline

# Places, yaws and damage are kept in hundredths.
_STEPS = 100


class Replays:
    """pages/fight/replay.js reads `packed`."""

    def __init__(self, pack: Pack) -> None:
        self._pack, self._plans = pack, Plans()
        self._numbers: dict[int, int] = {}
        self._outlines: dict[tuple[Loop, ...], int] = {}
        self._recorded: list[dict[str, Any]] = []

    def number_of(self, run: Run, title: Message, doubts: Doubts, last_ticks: int | None = None) -> int:
        """With `last_ticks`, only the end of the run is kept."""
        if id(run) not in self._numbers:
            self._numbers[id(run)] = len(self._recorded)
            first = 0 if last_ticks is None else max(0, run.scenario.last_tick + 1 - last_ticks)
            self._recorded.append({**public({"title": title, "doubts": doubts}), **self._record(run.scenario, first)})
        return self._numbers[id(run)]

    def packed(self) -> str:
        data = {"steps": _STEPS, "outlines": list(self._outlines), "runs": self._recorded}
        return deflated(json.dumps(data, separators=(",", ":")).encode())

    def _record(self, scenario: Scenario, first: int) -> dict[str, Any]:
        world, timeline = start_world(self._pack, scenario), Timeline(scenario.steps)
        bots = bots_of(self._pack, world, self._plans)
        numbers = {name: number for number, name in enumerate(world.actors)}
        bodies = [_Body(actor, _name_of(actor, scenario)) for actor in world.actors.values()]
        hits, selections = [], []
        while world.tick <= scenario.last_tick:
            world.play([*timeline.due(world.tick), *(step for bot in bots for step in bot.steps(world))])
            tick = world.tick - first
            for by, body in enumerate(bodies if tick >= 0 else ()):
                body.record(tick)
                hits += [
                    (tick, by, numbers[hit.target], round(hit.damage, 2), hit.outcome in ("immune", "partial"))
                    for hit in body.actor.events
                    if isinstance(hit, Hit)
                ]
                for each in presence_of(body.actor).selections:
                    shape = self._outlines.setdefault(outline(each), len(self._outlines))
                    selections.append((tick, by, [round(part, 2) for part in each.origin.position], shape))
            world.end_tick()
        return {
            "first": first,
            "wall": scenario.server_rules(self._pack.config).radius,
            "bodies": [body.to_json() for body in bodies],
            "hits": hits,
            "selections": selections,
        }


class _Body:
    """A move is its name, its first tick, and the tick on which it is over."""

    def __init__(self, actor: Actor, name: str) -> None:
        self.actor, self._name, self._health = actor, name, actor.facts.health
        self._rows: list[list[int]] = []
        self._moves: list[list[Any]] = []
        self._running: list[Any] | None = None

    def record(self, tick: int) -> None:
        body = presence_of(self.actor).body
        values = body.position.x, body.position.z, body.yaw, self._health - self.actor.facts.health
        self._rows.append([round(value * _STEPS) for value in values])
        for event in self.actor.events:
            if isinstance(event, Left):
                self._running = None
            elif isinstance(event, Entered):
                self._running = [public(event.state), tick, tick]
                self._moves.append(self._running)
        if self._running:
            self._running[2] = tick + 1

    def to_json(self) -> dict[str, Any]:
        """Each column is its changes from tick to tick, which deflate well. A dummy has no `health` worth showing."""
        columns = ([now - before for before, now in pairwise((0, *column))] for column in zip(*self._rows, strict=True))
        return {
            "name": public(self._name),
            "health": None if self._health >= DUMMY_HEALTH else self._health,
            "changes": list(columns),
            "moves": self._moves,
        }


def _name_of(actor: Actor, scenario: Scenario) -> str:
    fighter = scenario if actor.is_main else scenario.fighters.get(actor.name)
    entrant = scenario.entrants.get(actor.name)
    name = (fighter.controller or fighter.form) if fighter else entrant.mob if entrant else None
    return name.text if name else tr("dummy")
