"""What the simulation asks of a server, whether it runs controllers or forms."""

from typing import Any, NamedTuple, Protocol

from chronos_cli.anim.model import Model
from chronos_cli.game.frame_json import FormsJson
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.combo import Input
from chronos_cli.pack.records.config import Config
from chronos_cli.pack.records.steps import Step
from chronos_cli.sim.runner import Runner
from chronos_cli.sim.stage import Stage


class Appearance(NamedTuple):
    """The client machine and the model that the server has given the player."""

    client: Client
    model: Model | None
    config: Config


class Server(Protocol):
    @property
    def runner(self) -> Runner[Any]: ...

    @property
    def appearance(self) -> Appearance | None: ...

    @property
    def controller_id(self) -> str | None: ...

    def receive(self, arriving: Input) -> None: ...

    def perform(self, step: Step) -> None:
        """Any step that is not an input. For `set`, the facts have already changed."""

    def reload(self, pack: Pack | None) -> None:
        """None is the pack that it already has."""

    def advance(self) -> None: ...

    def extras(self) -> FormsJson:
        """More keys for this tick's frame, as JSON values."""

    def fork(self, stage: Stage) -> "Server": ...
