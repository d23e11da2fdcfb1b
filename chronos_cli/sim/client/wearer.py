"""What the client machine needs from the actor that it shows."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from chronos_cli.aria.values import Value
from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span
from chronos_cli.game.events.event import Event
from chronos_cli.pack.records.script import Script


class ClientScripts(Protocol):
    def run_client(self, script: Script, names: Mapping[str, Value] = ...) -> Value: ...


class Clock(Protocol):
    tick: int
    now: int


class Wearer(Protocol):
    events: list[Event]

    @property
    def world(self) -> Clock: ...

    @property
    def scripts(self) -> ClientScripts: ...

    def notice(self, message: Message) -> None: ...

    def fail(self, message: Message, span: Span | None) -> None: ...


def tell_unknown_molang(actor: Wearer, names: Iterable[str]) -> None:
    for name in sorted(names):
        actor.notice(msg('the simulator does not know the Molang name "{name}", so it reads as 0', name=name))


def tell_typos(actor: Wearer, clip: str, typos: Iterable[Finding]) -> None:
    for typo in typos:
        actor.notice(msg('in the clip "{clip}", {cause}', clip=clip, cause=typo.message))
