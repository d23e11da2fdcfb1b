"""Inlay hints, semantic tokens and code lenses, with the command that a lens runs."""

from typing import Any

from lsprotocol import types

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.base.system_names import can_be_path
from chronos_cli.editor.hints import tick_hints
from chronos_cli.editor.lenses import RUN_SCRIPT, lenses, run_script
from chronos_cli.editor.live_pack import path_of
from chronos_cli.editor.tokens import COLOURS, script_tokens
from chronos_cli.lsp.documents import path_at
from chronos_cli.lsp.requests import refusals, view_at, view_of
from chronos_cli.lsp.server import Server


def register(server: Server) -> None:
    server.feature(types.TEXT_DOCUMENT_INLAY_HINT)(_hints)
    server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.SemanticTokensLegend(list(COLOURS), []))(_tokens)
    server.feature(types.TEXT_DOCUMENT_CODE_LENS)(_lenses)
    server.command(RUN_SCRIPT)(_run_script)


def _hints(ls: Server, params: types.InlayHintParams) -> list[types.InlayHint]:
    view = view_of(ls, params.text_document)
    if view is None:
        return []
    start, end = (ls.documents.offset(view.text, each) for each in (params.range.start, params.range.end))
    return [
        types.InlayHint(ls.documents.range(view.text, view.text.span(offset, offset)).start, label, padding_left=True)
        for offset, label in tick_hints(view)
        if start <= offset <= end
    ]


def _tokens(ls: Server, params: types.SemanticTokensParams) -> types.SemanticTokens | None:
    view = view_of(ls, params.text_document)
    if view is None:
        return None
    data: list[int] = []
    last = types.Position(0, 0)
    for span, colour in script_tokens(view):
        place = ls.documents.range(view.text, span)
        start, lines = place.start, place.start.line - last.line
        column = start.character - (0 if lines else last.character)
        data += lines, column, place.end.character - start.character, COLOURS.index(colour), 0
        last = start
    return types.SemanticTokens(data)


def _lenses(ls: Server, params: types.CodeLensParams) -> list[types.CodeLens]:
    view = view_of(ls, params.text_document)
    if view is None:
        return []
    top = ls.documents.range(view.text, Span.of_file(view.text.file))
    return [
        types.CodeLens(top, types.Command(str(title), command=name, arguments=given))
        for title, name, given in lenses(view)
    ]


def _run_script(ls: Server, file: str = "") -> dict[str, Any]:
    with refusals():
        view = view_at(ls, path_at(file) or path_of(file)) if can_be_path(file) else None
        if view is None or view.kind != "script":
            raise ChronosError(msg('"{path}" is not in the scripts folder of a pack', path=file))
        outcome = run_script(view)
    level = types.MessageType.Info if outcome.ok else types.MessageType.Error
    ls.tell(f"{outcome.summary}\n{outcome.details}".strip(), level)
    return outcome._asdict()
