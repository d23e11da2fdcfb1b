"""What all requests have in common: the file that is meant, and how a refusal is sent."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.editor.texts import texts_of
from chronos_cli.editor.view import View
from chronos_cli.lsp.documents import path_at
from chronos_cli.lsp.server import Server, reason_of
from chronos_cli.workspace.files import shown


def view_of(ls: Server, document: types.TextDocumentIdentifier, *, is_urgent: bool = False) -> View | None:
    """None outside any pack. Diagnostics that are due go first, unless someone is waiting to type on."""
    if not is_urgent:
        ls.inbox.work_while_quiet()
    path = path_at(document.uri)
    return view_at(ls, path) if path else None


def view_at(ls: Server, path: Path) -> View | None:
    for live in ls.packs.owners(path):
        opened = ls.documents.open.get(path)
        return View(live, path, opened.text if opened else texts_of(live.meaning.pack)(shown(path)))
    return None


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except ChronosError as error:
        raise JsonRpcException(reason_of(error), types.LSPErrorCodes.RequestFailed.value) from None
