"""Runs the server on the standard streams."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from threading import Event

from pygls.io_ import StdoutWriter, run

from chronos_cli.lsp import changes, decorations, navigation, sync, typing_help
from chronos_cli.lsp.server import Server

# How long the thread that reads a keystroke may have to wait for a check that is running.
_SWITCH_SECONDS = 0.001
# Each keystroke leaves the cycles of one old file behind. The limit that suits a short command would let them pile up.
_OBJECTS_BEFORE_COLLECTING = 10_000


def serve(follow_locale: Callable[[str], None] | None) -> int:
    """The exit code: 1 if the editor says `exit` without `shutdown`, as the protocol asks."""
    server = Server(follow_locale)
    for features in (sync, typing_help, navigation, changes, decorations):
        features.register(server)
    gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)
    sys.setswitchinterval(_SWITCH_SECONDS)
    # pygls closes its stream at the end, so it gets one of its own. Whatever else is printed goes to stderr.
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as stream, redirect_stdout(sys.stderr):
        server.protocol.set_writer(StdoutWriter(stream))
        server.inbox.listen(sys.stdin.fileno())
        try:
            run(Event(), server.inbox, server.protocol)
        except SystemExit as stop:
            return 1 if stop.code else 0
        finally:
            server.stop_watching()
    return 0
