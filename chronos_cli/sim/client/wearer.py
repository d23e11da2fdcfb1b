"""What the client machine needs from the actor that it shows."""

from collections.abc import Mapping
from typing import Protocol

from chronos_cli.aria.values import Value
from chronos_cli.base.message import Message
from chronos_cli.base.span import Span
from chronos_cli.game.events import Event
from chronos_cli.pack.records.script import Script


class ClientScripts(Protocol):
    def run_client(self, script: Script, names: Mapping[str, Value] = ...) -> Value: ...


class Wearer(Protocol):
    events: list[Event]

    @property
    def scripts(self) -> ClientScripts: ...

    def notice(self, message: Message) -> None: ...

    def fail(self, message: Message, span: Span | None) -> None: ...
