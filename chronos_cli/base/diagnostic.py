"""What is wrong, where, what the player will see, and how to fix it."""

from enum import StrEnum
from typing import NamedTuple

from chronos_cli.base.edit import Fix
from chronos_cli.base.message import Message
from chronos_cli.base.span import Span


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


class Finding(NamedTuple):
    """One mistake. `effect` and `severity` are given only where they differ from the rule's own."""

    span: Span
    message: Message
    mend: Message | None = None
    suggestion: str | None = None
    effect: Message | None = None
    severity: Severity | None = None


class Fault(NamedTuple):
    """A mistake met while a file was read, with the name of the rule that reports it."""

    rule: str
    finding: Finding


class Diagnostic(NamedTuple):
    """`fix` is None until `with_fixes` has worked it out."""

    rule: str
    severity: Severity
    span: Span
    message: Message
    mend: Message | None = None
    suggestion: str | None = None
    effect: Message | None = None
    fix: Fix | None = None

    def order(self) -> tuple[str, int, int, str]:
        return self.span.file, self.span.line, self.span.column, self.rule


class ChronosError(Exception):
    """A command cannot do its job. It is shown as one message, with exit code 2."""

    def __init__(self, message: Message, span: Span | None = None, mend: Message | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.span = span
        self.mend = mend
