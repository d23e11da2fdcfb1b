"""What the summary says of fixes."""

from collections import Counter
from collections.abc import Iterable

from chronos_cli.base.diagnostic import Diagnostic
from chronos_cli.base.message import Message, counted, msg


def render_fixable(diagnostics: Iterable[Diagnostic]) -> str:
    counts = Counter(each.fix.safe for each in diagnostics if each.fix)
    lines = {
        True: msg('{count} can be fixed with "--fix"', count=counts[True]),
        False: msg('{count} can be fixed by a guess, with "--fix --unsafe-fixes"', count=counts[False]),
    }
    return "".join(f"{line}\n" for safe, line in lines.items() if counts[safe])


def fixed_message(problems: int, files: int) -> Message:
    fixed = counted("fixed {count} problem", "fixed {count} problems", problems)
    return counted("changed {count} file: {fixed}", "changed {count} files: {fixed}", files, fixed=fixed)
