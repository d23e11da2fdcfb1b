"""What a rule is."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from typing import NamedTuple

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import Message
from chronos_cli.pack.pack import Pack
from chronos_cli.semantics.meaning import Meaning

Check = Callable[[Meaning], Iterable[Finding]]
PackCheck = Callable[[Pack], Iterable[Finding]]


class Rule(NamedTuple):
    """`effect` is what the player or the owner sees when the mistake is left in.

    The check's docstring is the explanation: a one-line summary, paragraphs on why it matters, then the examples.
    An example is a whole small pack, whose files start with `--- path`. The good one lists only the files that differ.

        Bad:
            --- client/hero.yml
            main: ...
        Good:
            --- client/hero.yml
            main: ...
    """

    name: str
    severity: Severity
    effect: Message
    check: Check

    @property
    def doc(self) -> str:
        return inspect.cleandoc(self.check.__doc__ or "")


def semantic_rule(name: str, severity: Severity, effect: Message) -> Callable[[Check], Rule]:
    """For a check that reads the index of names, or anything else that several rules share."""
    return lambda check: Rule(name, severity, effect, check)


def rule(name: str, severity: Severity, effect: Message) -> Callable[[PackCheck], Rule]:
    """Each file of rules lists its own in `RULES`, and `catalog` lists the files."""
    return lambda check: Rule(name, severity, effect, wraps(check)(lambda meaning: check(meaning.pack)))
