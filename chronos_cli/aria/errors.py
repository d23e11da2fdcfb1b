"""What can go wrong with a script. `start` and `end` are character offsets in its text."""

from chronos_cli.aria.syntax import Program
from chronos_cli.base.message import Message


class AriaError(Exception):
    def __init__(self, message: Message, start: int = 0, end: int = 0) -> None:
        self.message = message
        self.start = start
        self.end = end

    def __str__(self) -> str:
        return str(self.message)


class AriaSyntaxError(AriaError):
    def __init__(self, message: Message, start: int, end: int, mend: Message | None = None) -> None:
        super().__init__(message, start, end)
        self.mend = mend


class AriaLimitError(AriaSyntaxError):
    """The script is too long or too deeply nested to be read."""


class AriaRuntimeError(AriaError):
    """`program` is the script that the offsets belong to: a stored function may come from another one."""

    program: Program | None = None


class AriaStopError(AriaRuntimeError):
    """A runaway script or a construct that is never run. The script's own `try` cannot catch it."""
