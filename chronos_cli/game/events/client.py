"""What the client's state machine and its clips do."""

from typing import Literal

from chronos_cli.game.events.event import Event
from chronos_cli.game.name_fields import ClientStateName, ClipName, SubControllerName

MarkKind = Literal["sound", "particle", "timeline", "named"]


class ClientStateChanged(Event):
    """A sub-controller changed its state."""

    type = "client_state"
    controller: SubControllerName
    state: ClientStateName
    from_: ClientStateName


class ClipMarkPassed(Event):
    """A clip played past one of its events."""

    type = "clip_event"
    controller: SubControllerName
    clip: ClipName
    kind: MarkKind
    name: str


class ClipEnded(Event):
    """A clip that does not loop reached its end."""

    type = "clip_end"
    controller: SubControllerName
    clip: ClipName


class Matched(Event):
    """Motion matching took up a clip, `time` seconds in."""

    type = "matched"
    controller: SubControllerName
    clip: ClipName
    time: float
    cost: float
