"""The base of all steps, and a step on a timeline."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal, NamedTuple, Self

from chronos_cli.base.name_kind import Kind
from chronos_cli.base.record import Record, declared_fields
from chronos_cli.base.span import Span
from chronos_cli.game.name_fields import name_fields
from chronos_cli.pack.records.script_values import plain_data, plain_number
from chronos_cli.pack.schema.section import Name, Section

NOWHERE = Span.of_file("")


class Step(Record, kw_only=True):
    """`span` is the place of its value. `needs` is what the actor must have for it to mean anything.

    `by` is who takes it, if the script says. Otherwise the player does.
    """

    key: ClassVar[str]
    needs: ClassVar[Literal["controller", "form"] | None] = None
    span: Span = NOWHERE
    by: Name | None = None

    @classmethod
    def read(cls, entry: Section) -> Self:
        return cls(*cls._read(entry), span=entry.value_span(cls.key), by=entry.name("by"))

    def to_data(self) -> dict[str, Any]:
        """As a script has it, without the time."""
        return {self.key: self._written()}

    def names(self) -> Iterator[tuple[Kind, Name]]:
        """Each name in it, after its kind."""
        for field, kind in name_fields(type(self)).items():
            value = getattr(self, field)
            if isinstance(value, Mapping):
                yield from ((kind, name) for name in value)
            elif value is not None:
                yield kind, value if isinstance(value, Name) else Name(value, self.span)

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        """Its own fields. Most steps have one text, or nothing and are written as `true`."""
        return (entry.text(cls.key),) if cls._own_fields() else ()

    def _written(self) -> object:
        return next((plain_data(getattr(self, field)) for field in self._own_fields()), True)

    @classmethod
    def _own_fields(cls) -> list[str]:
        return [field for field in declared_fields(cls) if field not in declared_fields(Step)]


class TimedStep(NamedTuple):
    """A step on a timeline. `times` is None for one that repeats until the end."""

    at: float
    step: Step
    every: float = 0
    times: int | None = 1

    @property
    def last_at(self) -> float:
        return self.at + self.every * ((self.times or 1) - 1)

    def to_data(self) -> dict[str, Any]:
        by = {"by": self.step.by.text} if self.step.by else {}
        data = {"at": plain_number(self.at), **by, **self.step.to_data()}
        if self.every:
            data["every"] = plain_number(self.every)
            if self.times is not None:
                data["times"] = self.times
        return data
