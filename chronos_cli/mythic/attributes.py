"""Typed attributes of one part of a line."""

from chronos_cli.mythic.syntax import Part
from chronos_cli.mythic.values import number


class NotSimulatedError(Exception):
    """`what` is the piece of the line that cannot be played, as a designer would look for it."""

    def __init__(self, what: str) -> None:
        self.what = what


def number_of(part: Part, default: float, *aliases: str) -> float:
    """A placeholder, a sum or a range has no one value here."""
    word = part.get(*aliases)
    if word is None or not word.text:
        return default
    if (value := number(word.text)) is None:
        raise NotSimulatedError(f"{part.sign}{part.name.text}{{{aliases[0]}={word.text}}}")
    return value


def flag_of(part: Part, *aliases: str) -> bool:
    word = part.get(*aliases)
    return word is not None and word.text.lower() == "true"
