"""A skill line, taken apart. Every `start` and `end` is an offset in the text of the outermost line."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple


class Word(NamedTuple):
    """`text` is without its quotes. A value that is a list has its `lines`, but not the disabled ones."""

    text: str
    start: int
    end: int
    lines: "tuple[Line, ...] | None" = None


class Part(NamedTuple):
    """A mechanic, targeter, trigger or condition. `sign` is what stands before its name, such as `@` or `?!`.

    The keys of `attributes` are in lower case.
    """

    sign: str
    name: Word
    attributes: Mapping[str, Word]

    @property
    def key(self) -> str:
        return self.name.text.lower()

    def get(self, *aliases: str) -> Word | None:
        return next((self.attributes[alias] for alias in aliases if alias in self.attributes), None)


class Line(NamedTuple):
    """`words` have no sign: health, chance, the ticks of a `delay`. `disabled` are the stretches that `<#>` covers."""

    mechanic: Part
    targeter: Part | None
    trigger: Part | None
    conditions: tuple[Part, ...]
    words: tuple[Word, ...]
    disabled: tuple[range, ...] = ()

    def with_nested(self) -> Iterator["Line"]:
        """Itself, and the lines of its mechanic's lists at any depth, as they are written."""
        pending = [self]
        while pending:
            line = pending.pop()
            yield line
            pending += reversed([inner for value in line.mechanic.attributes.values() for inner in value.lines or ()])
