"""The base of all events. An event's JSON, and what `expect` accepts of it, follow from its class.

A field with a default is left out of the JSON while it is None. A `Literal` lists the words that a field can hold.
Three fields are special: `why` is shown as `message`, `span` as a place, and `subject` not at all.
"""

from typing import Any, ClassVar, cast

from chronos_cli.base.message import Message
from chronos_cli.base.record import Record, declared_fields, per_class
from chronos_cli.base.span import Span

_SPECIAL = {"why": ("message",), "span": ("file", "line", "column"), "subject": ()}


class Event(Record, kw_only=True):
    """`why` and `span` say what caused it; `subject` is the record that it is about."""

    type: ClassVar[str]
    # Not fields here, so that only the events which declare them take them.
    why = cast(Message | None, None)
    span = cast(Span | None, None)
    subject: object = None

    @property
    def fields(self) -> dict[str, Any]:
        """Its own fields, as plain JSON values."""
        return {
            key: value
            for field, key, optional in _own_fields(type(self))
            if (value := getattr(self, field)) is not None or not optional
        }

    def to_json(self) -> dict[str, Any]:
        plain = {"type": self.type, **self.fields}
        if self.why:
            plain["message"] = str(self.why)
        if self.span:
            plain |= {"file": self.span.file, "line": self.span.line, "column": self.span.column}
        return plain


def json_key(field: str) -> str:
    """Python has no field called `from`."""
    return field.removesuffix("_")


def json_fields(event: type) -> tuple[str, ...]:
    """Every key that its JSON can have beside `type`."""
    special = [key for field, keys in _SPECIAL.items() if field in declared_fields(event) for key in keys]
    return *(key for _, key, _ in _own_fields(event)), *special


@per_class
def _own_fields(event: type) -> list[tuple[str, str, bool]]:
    """Each with its JSON key, and whether it is optional."""
    return [
        (field, json_key(field), hasattr(event, field)) for field in declared_fields(event) if field not in _SPECIAL
    ]
