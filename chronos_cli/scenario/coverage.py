"""What no script reached."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.base.span import Span
from chronos_cli.game.events.server import Executed
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.combo import Node
from chronos_cli.pack.records.state import Execute, State
from chronos_cli.scenario import forms_coverage
from chronos_cli.sim.controller.combat import Move
from chronos_cli.sim.frame import Frame

KINDS = ("state", "branch", "execute", "client_state", "form", "attack", "skill")


class Item(NamedTuple):
    kind: str
    name: str
    span: Span


class Tally(NamedTuple):
    total: int
    missed: list[Item]

    @property
    def reached(self) -> int:
        return self.total - len(self.missed)

    @property
    def percent(self) -> float:
        return 100 * self.reached / self.total if self.total else 100


class Coverage:
    def __init__(self) -> None:
        self._items: dict[Item, None] = {}
        self._reached: set[Item] = set()
        self._shown: set[tuple[int, str, str]] = set()
        self._forms_items: dict[tuple[str, str], Item] = {}

    def include(self, pack: Pack) -> None:
        """Call it before each script, with that script's pack."""
        of_forms = [Item(*found) for found in forms_coverage.coverable(pack.forms)] if pack.forms else []
        self._forms_items = {(item.kind, item.name): item for item in of_forms}
        self._items |= dict.fromkeys([*_coverable(pack), *of_forms])

    def observe(self, frame: Frame, client: Client | None) -> None:
        for event in frame.events:
            if isinstance(event.subject, Move):
                self._reached.add(_state(event.subject.state))
                if event.subject.node:
                    self._reached.add(_branch(event.subject.node))
            elif isinstance(event, Executed) and isinstance(event.subject, Execute):
                self._reached.add(_execute(event.state, event.subject))
        self._reached.update(filter(None, map(self._forms_items.get, forms_coverage.covered_by(frame))))
        for sub, shown in frame.client.subs.items():
            if client and (id(client), sub, shown.state) not in self._shown:
                self._shown.add((id(client), sub, shown.state))
                if shown.state in client.subs[sub].states:
                    self._reached.add(_client_state(client, sub, shown.state))

    def by_kind(self) -> dict[str, Tally]:
        tallies = {kind: self._tally([item for item in self._items if item.kind == kind]) for kind in KINDS}
        return {kind: tally for kind, tally in tallies.items() if tally.total}

    def overall(self) -> Tally:
        return self._tally(list(self._items))

    def _tally(self, items: list[Item]) -> Tally:
        missed = [item for item in items if item not in self._reached]
        return Tally(len(items), sorted(missed, key=lambda item: (item.span, item.name)))


def _coverable(pack: Pack) -> Iterator[Item]:
    for controller in pack.controllers.values():
        yield from map(_branch, controller.nodes())
        for state in controller.own_states.values():
            yield _state(state)
            yield from (_execute(state.id, step) for step in state.executes)
    for client in pack.clients.values():
        for sub in client.subs.values():
            yield from (_client_state(client, sub.name, state) for state in sub.states)


def _state(state: State) -> Item:
    return Item("state", state.id, state.source.span)


def _branch(node: Node) -> Item:
    return Item("branch", " > ".join(node.path()), node.source.span)


def _execute(state: str, step: Execute) -> Item:
    return Item("execute", f"{state}/{step.name}", step.source.span)


def _client_state(client: Client, sub: str, state: str) -> Item:
    return Item("client_state", f"{sub}/{state}", client.subs[sub].states[state].source.span)
