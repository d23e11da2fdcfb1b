"""The interface between an actor and its server, whether it runs controllers or forms."""

from typing import Any, NamedTuple, Protocol

from chronos_cli.anim.model import Model
from chronos_cli.game.events.server import Cause, Struck
from chronos_cli.game.frame_json import FormsJson
from chronos_cli.game.placeholders import Standing
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.combo import Input
from chronos_cli.pack.records.config import Config
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.sim.runner import Runner
from chronos_cli.sim.state.fields import Shared


class Appearance(NamedTuple):
    """The client machine and the model that the server has given the player."""

    client: Shared[Client]
    model: Shared[Model | None]
    config: Shared[Config]


class Blow(NamedTuple):
    """`attacker` is an actor's name."""

    amount: float
    attacker: str | None = None


class Impact(NamedTuple):
    """What a blow comes to: the event that tells of it, the health that it takes, and what shields took instead."""

    event: Struck
    damage: float = 0
    absorbed: float = 0


class States(Protocol):
    """The part of a server that scripts can reach."""

    def running_state(self) -> str | None: ...

    def charge_time(self) -> float: ...

    def standing(self) -> Standing: ...

    def try_enter(self, state: str, cause: Cause) -> None: ...

    def control(self, state: str, duration: float, cause: Cause) -> None: ...

    def force_from_root(self, state: str) -> None: ...


class Server(Protocol):
    @property
    def states(self) -> States | None: ...

    @property
    def runner(self) -> Runner[Any]: ...

    @property
    def appearance(self) -> Appearance | None: ...

    @property
    def controller_id(self) -> str | None: ...

    @property
    def aiming(self) -> str | None:
        """The skill that is being aimed."""

    def receive(self, arriving: Input) -> None: ...

    def perform(self, step: Step) -> None:
        """Any step that is not an input or a blow. For `set`, the facts have already changed."""

    def defend(self, blow: Blow) -> Impact | None:
        """None if it has no defence to try, and the blow lands whole."""

    def after_blow(self, blow: Blow, impact: Impact) -> None:
        """The health has already fallen."""

    def after_death(self) -> None:
        """Only in the arena. It comes once, after `after_blow`."""

    def reload(self, pack: Pack | None) -> None:
        """None is the pack that it already has."""

    def advance(self) -> None: ...

    def extras(self) -> FormsJson:
        """More keys for this tick's frame, as JSON values."""
