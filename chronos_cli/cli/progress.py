"""Shows on stderr how far a long piece of work is."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from chronos_cli.base.message import Message
from chronos_cli.report.terminal import safe

_SECONDS_BETWEEN_LINES = 5


@contextmanager
def progress_shown() -> Iterator[Callable[[Message, int, int], None]]:
    """Call it with what is being done, how much is over and how much there is. A log gets a line now and then."""
    if not sys.stderr.isatty():
        told_at = time.monotonic()

        def tell(what: Message, done: int, total: int) -> None:
            nonlocal told_at
            if time.monotonic() - told_at >= _SECONDS_BETWEEN_LINES:
                told_at = time.monotonic()
                print(f"{safe(what)} {done}/{total}", file=sys.stderr, flush=True)

        yield tell
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    # No thread draws it: one could take a Ctrl-C that is being held back while workers start.
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False, auto_refresh=False
    ) as bar:
        task = bar.add_task("")
        yield lambda what, done, total: bar.update(
            task, description=safe(what), completed=done, total=total, refresh=True
        )
