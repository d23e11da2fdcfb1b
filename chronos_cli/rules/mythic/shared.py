"""Mistakes in MythicMobs files that are reported under the rules of other kinds of file."""

from collections.abc import Iterator

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.diagnostic import Fault, Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.semantics.meaning import Meaning


def shared_mythic_faults(meaning: Meaning) -> Iterator[Fault]:
    mythic = meaning.pack.mythic
    for file in mythic.files if mythic else ():
        yield from (Fault("limit-exceeded", finding) for finding in file.too_deep)
        for ms, span in file.durations:
            if 1 <= ms < TICK_MS:
                message = msg("this duration is in milliseconds, and {ms} ms is less than one tick", ms=ms)
                mend = msg("for {ticks} ticks, write {ms}", ticks=ms, ms=ms * TICK_MS)
                effect = msg("the state ends almost at once")
                yield Fault("wrong-unit", Finding(span, message, mend, effect=effect, severity=Severity.WARNING))
    for use in meaning.names.unknown_in_mythic(Kind.COOLDOWN):
        message = msg('no state has the cooldown group "{group}"', group=use.name)
        mend = msg('write the name that a state has under "cooldown.group"')
        suggestion = suggest(use.name, meaning.names.candidates(use))
        yield Fault("unknown-group", Finding(use.span, message, mend, suggestion, msg("it always reads 0")))
