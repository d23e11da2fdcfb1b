"""One thing that happened on a tick."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from chronos_cli.base.message import Message
from chronos_cli.base.span import Span


class Event(NamedTuple):
    """`fields` are plain JSON values. `why` and `span` say what caused it; `subject` is the record it is about."""

    type: str
    fields: Mapping[str, Any]
    why: Message | None = None
    span: Span | None = None
    subject: object = None

    def to_json(self) -> dict[str, Any]:
        plain = {"type": self.type, **self.fields}
        if self.why:
            plain["message"] = str(self.why)
        if self.span:
            plain |= {"file": self.span.file, "line": self.span.line, "column": self.span.column}
        return plain


def refusal(reason: str, why: Message, span: Span | None = None, state: str | None = None, **fields: object) -> Event:
    candidate = {} if state is None else {"state": state}
    return Event("refused", {"reason": reason, **candidate, **fields}, why, span)


@lru_cache(maxsize=4096)
def rounded(number: float) -> float:
    """A number as frames show it: four decimals at most, and whole numbers without a fraction.

    Rounding is slow, and a run shows the same weights and times again and again.
    """
    number = round(number, 4)
    return int(number) if number % 1 == 0 else number
