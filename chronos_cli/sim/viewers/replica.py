"""A viewer's own machine. It picks no state and runs no script: it plays what the packets say."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Optional

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import Message
from chronos_cli.base.span import Span
from chronos_cli.game.events.event import Event
from chronos_cli.pack.records.client import ClientState, SubController
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.sim.client.clips import ClipLibrary
from chronos_cli.sim.client.frame import SubFrame
from chronos_cli.sim.client.machine import ClientMachine, poser_for
from chronos_cli.sim.client.parameters import Parameters
from chronos_cli.sim.client.plan import linear_fade, own_parts
from chronos_cli.sim.client.player import Player
from chronos_cli.sim.client.showing import drive_curves, sub_frames
from chronos_cli.sim.client.wearer import Wearer
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Cosmetic, Fixed, Shared
from chronos_cli.sim.viewers.packets import StatePacket

if TYPE_CHECKING:
    from chronos_cli.sim.client.posing import Poser

FADE_MS = 100


class Onlooker:
    """The actor, for a viewer's machine. Its events and errors are the player's own over again, so they are dropped."""

    def __init__(self, actor: Wearer) -> None:
        self.events: list[Event] = []
        self.world, self.scripts = actor.world, actor.scripts
        self._actor = actor

    def notice(self, message: Message) -> None:
        self._actor.notice(message)

    def fail(self, message: Message, span: Span | None) -> None:
        """The player's machine has reported it."""


@stateful
class _ReplicaSub:
    sub: Fixed[SubController]
    name: Fixed[str]
    state: Shared[ClientState]
    player: Player
    changes: int
    _heard: bool

    def __init__(self, sub: SubController, library: ClipLibrary, parameters: Parameters, actor: Wearer) -> None:
        self.sub, self.name, self.state = sub, sub.name, sub.first_state
        self.player = Player(sub.name, library, own_parts(self.state), parameters, actor)
        self.changes, self._heard = 0, False

    def take(self, packet: StatePacket, parameters: Parameters, actor: Wearer) -> None:
        state = list(self.sub.states.values())[packet.state]
        heard, self._heard = self._heard, True
        if state is self.state and not heard:
            return
        self.state = state
        self.changes += 1
        first, *rest = own_parts(state, packet.fraction)
        parts = [first._replace(fade=linear_fade(FADE_MS / TICK_MS)), *rest]
        # The packet's speed already counts the state's own.
        self.player.play(parts, packet.pace / state.speed, parameters, actor)


@stateful
class Replica:
    """`shown` are the sub-controllers that are not suppressed."""

    parameters: Parameters
    poser: Optional["Poser"]
    frames: Cosmetic[dict[str, SubFrame]]
    shown: Borrowed[list[_ReplicaSub]]
    _subs: list[_ReplicaSub]

    def __init__(self, original: ClientMachine, scenario: Scenario, actor: Wearer) -> None:
        client, library = original.client, original.library
        self.parameters = Parameters(client.parameters, scenario.facts)
        self._subs = [_ReplicaSub(each.sub, library, self.parameters, actor) for each in original.subs]
        self.poser = poser_for(client, library.model, scenario, actor)
        self._show()

    def tick(self, packets: Iterable[StatePacket], actor: Wearer) -> None:
        for sub in self._subs:
            sub.player.advance(self.parameters, actor)
        for packet in packets:
            self._subs[packet.sub].take(packet, self.parameters, actor)
        for sub in self._subs:
            sub.player.carry_on(self.parameters, actor)
        drive_curves(self._subs, self.parameters)
        self._show()
        if self.poser:
            self.poser.move(self.shown, self.parameters, actor)

    def _show(self) -> None:
        subs: Sequence[_ReplicaSub] = self._subs
        self.frames = sub_frames(subs, any(sub.state.exclusive for sub in subs))
        self.shown = [sub for sub in subs if not self.frames[sub.name].suppressed]
