"""An Aria script inside a pack."""

from typing import NamedTuple

from chronos_cli.aria.syntax import Program
from chronos_cli.base.span import Span
from chronos_cli.source.tree import Place, Text
from chronos_cli.source.yaml.scalar_offsets import span_inside


class Script(NamedTuple):
    """`constant` is the value of a lone number or boolean. With neither it nor a `program`, the text does not parse."""

    text: str
    program: Program | None
    constant: float | bool | None
    file_text: Text
    place: Place

    @property
    def span(self) -> Span:
        return self.file_text.span(*self.place[2:])

    def span_of(self, start: int, end: int) -> Span:
        """The place in the file of these offsets in the script."""
        return span_inside(self.file_text, self.place, self.text, start, end)
