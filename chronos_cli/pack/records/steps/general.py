"""The steps that need neither a controller nor a form."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from chronos_cli.base.name_kind import Kind
from chronos_cli.pack.records.script_values import plain_data, plain_number, read_facts, read_time
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.pack.schema.section import Name, Section
from chronos_cli.source.tree import Map


class SetFacts(Step):
    """Some facts change."""

    key = "set"
    facts: Mapping[str, Any]

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        return (read_facts(entry.section(cls.key)),)


class Hurt(Step):
    """A blow is aimed at the actor."""

    key = "hurt"
    amount: float
    attacker: Annotated[Name | None, Kind.TARGET] = None

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        if not isinstance(entry.value(cls.key), dict):
            return (entry.number(cls.key),)
        blow = entry.section(cls.key)
        return blow.number("amount"), blow.name("from")

    def _written(self) -> object:
        return {"amount": self.amount, "from": self.attacker.text} if self.attacker else self.amount


class Lag(Step):
    """The server misses the ticks of the next `duration` ms."""

    key = "lag"
    duration: float

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        return (read_time(entry, cls.key),)

    def _written(self) -> object:
        return plain_number(self.duration)


class Reload(Step):
    """The server loads the pack at `path`, or the same one again."""

    key = "reload"
    path: str | None = None

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        path = entry.value(cls.key)
        return (path if isinstance(path, str) else None,)

    def _written(self) -> object:
        return True if self.path is None else self.path


class SetParameters(Step):
    """Some of the client's parameters change."""

    key = "param"
    values: Annotated[Mapping[Name, float | bool | tuple[float, ...]], Kind.PARAMETER]

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        written = entry.section(cls.key)
        return ({Name(key, written.key_span(key)): _parameter_value(written, key) for key in written.written()},)

    def _written(self) -> object:
        return {name.text: plain_data(value) for name, value in self.values.items()}


class Expect(Step):
    """A part of a frame, wanted at one time, or within or throughout `length` ms."""

    key = "expect"
    wanted: Map
    mode: Literal["at", "within", "throughout"] = "at"
    length: float = 0

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        mode = next((mode for mode in ("within", "throughout") if entry.has(mode)), "at")
        return entry.section(cls.key).node, mode, 0 if mode == "at" else read_time(entry, mode)

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | ({} if self.mode == "at" else {self.mode: plain_number(self.length)})


def _parameter_value(values: Section, key: str) -> float | bool | tuple[float, ...]:
    if isinstance(values.value(key), list):
        return values.numbers(key) or (0, 0, 0)
    return values.flag(key) if isinstance(values.value(key), bool) else values.number(key)
