"""Runs the server on the standard streams."""

import gc
import logging
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from threading import Event

from pygls.exceptions import JsonRpcException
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
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_no_refusal)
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


def _is_no_refusal(record: logging.LogRecord) -> bool:
    """A refused rename is an answer, and needs no traceback in the editor's log."""
    return not (record.exc_info and type(record.exc_info[1]) is JsonRpcException)
