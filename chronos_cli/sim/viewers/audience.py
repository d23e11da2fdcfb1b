"""The viewers of one actor, and the network between them and it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from chronos_cli.game.facts import Facts
from chronos_cli.game.frame_json import ExtendedJson
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.viewers import DetailLevel, SetViewer, ViewerSettings
from chronos_cli.sim.actor.wire import Wire
from chronos_cli.sim.client.frame import subs_json
from chronos_cli.sim.client.machine import ClientMachine
from chronos_cli.sim.client.parameters import ParameterValue
from chronos_cli.sim.client.wearer import Wearer
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Cache, Fixed, Shared
from chronos_cli.sim.viewers.detail import DEFAULT_LEVELS, FIRST_WITHOUT_SPRINGS, left_out, level_at
from chronos_cli.sim.viewers.packets import PACKET_BYTES, StatePacket
from chronos_cli.sim.viewers.replica import Onlooker, Replica


class _News(NamedTuple):
    """All that one tick sends."""

    packets: Sequence[StatePacket]
    values: Shared[Mapping[str, ParameterValue]]
    facts: Shared[Facts]


@stateful
class _Viewer:
    """`_missed` has each sub-controller's newest packet, from while the clock stood still."""

    settings: ViewerSettings
    _levels: Fixed[Sequence[DetailLevel]]
    _bytes: int
    _wire: Wire[_News]
    _replica: Replica | None
    _missed: dict[int, StatePacket]
    _held: Shared[ExtendedJson | None]
    _left_out: Cache[dict[int, frozenset[str]]]

    def __init__(self, settings: ViewerSettings, levels: Sequence[DetailLevel]) -> None:
        self.settings, self._levels, self._bytes = settings, levels, 0
        self.watch(None)

    def watch(self, replica: Replica | None) -> None:
        """Starts afresh. What was on its way was meant for another machine."""
        self._replica, self._wire = replica, Wire(0, 0, "")
        self._missed, self._held, self._left_out = {}, None, {}

    def tick(self, news: _News | None, actor: Wearer) -> dict[str, Any]:
        settings, replica = self.settings, self._replica
        lod = level_at(self._levels, settings.distance)
        drawn = settings.visible or settings.culling == "always"
        updated = drawn and actor.world.tick % self._levels[lod].every == 0
        if replica and news:
            self._receive(replica, news, actor, running=drawn or settings.culling != "complete")
            if replica.poser and (updated or self._held is None):
                if lod not in self._left_out:
                    self._left_out[lod] = left_out(self._levels[lod], replica.poser.model.bones)
                springs = lod < FIRST_WITHOUT_SPRINGS
                self._held = replica.poser.show(replica.shown, replica.parameters, actor, self._left_out[lod], springs)
        pose = {key: value for key, value in (self._held or {}).items() if key in ("pose", "joints")}
        client = subs_json(replica.frames) if replica else {}
        return {"client": client, "lod": lod, "updated": updated, "bytes": self._bytes, **pose}

    def _receive(self, replica: Replica, news: _News, actor: Wearer, *, running: bool) -> None:
        self._bytes += PACKET_BYTES * len(news.packets)
        # A step may have changed the delay, so it is added here.
        self._wire.send(news, actor.world.now + round(self.settings.latency + self.settings.buffer))
        for arrived in self._wire.arrivals(actor.world.now):
            replica.parameters.copy_in(arrived.values, arrived.facts)
            self._missed |= {packet.sub: packet for packet in arrived.packets}
        if running:
            replica.tick(self._missed.values(), actor)
            self._missed = {}


@stateful
class Audience:
    """`_sent` has each sub-controller's count of changes, as of its last packet."""

    _scenario: Fixed[Scenario]
    _viewers: dict[str, _Viewer]
    _machine: Borrowed[ClientMachine | None]
    _sent: dict[int, int]

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._viewers = {each.name: _Viewer(each, scenario.lod or DEFAULT_LEVELS) for each in scenario.viewers}
        self._machine, self._sent = None, {}

    def change(self, step: SetViewer) -> None:
        if viewer := self._viewers.get(step.viewer.text):
            viewer.settings = viewer.settings._replace(**step.changes)

    def tick(self, machine: ClientMachine | None, actor: Wearer) -> dict[str, dict[str, Any]]:
        """Call after the machine's own tick. It gives a frame's `viewers`."""
        onlooker = Onlooker(actor)
        if machine and machine is not self._machine:
            self._machine, self._sent = machine, {}
            for viewer in self._viewers.values():
                viewer.watch(Replica(machine, self._scenario, onlooker))
        news = self._news(machine) if machine else None
        return {name: viewer.tick(news, onlooker) for name, viewer in self._viewers.items()}

    def _news(self, machine: ClientMachine) -> _News:
        packets = []
        for index, sub in enumerate(machine.subs):
            if self._sent.get(index) != sub.changes:
                self._sent[index] = sub.changes
                packets.append(StatePacket.of(index, sub))
        return _News(packets, machine.parameters.own_values(), machine.parameters.facts)
