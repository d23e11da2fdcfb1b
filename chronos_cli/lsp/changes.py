"""Rename and code actions. The editor makes the edits: the server writes no file."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from lsprotocol import types

from chronos_cli.analysis.rename.plan import Rename
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.edit import Edit
from chronos_cli.base.message import msg
from chronos_cli.editor.actions import actions
from chronos_cli.editor.live_pack import path_of
from chronos_cli.editor.renaming import follow_move, name_to_rename, rename_at
from chronos_cli.editor.texts import texts_of
from chronos_cli.lsp.documents import path_at
from chronos_cli.lsp.publisher import to_protocol
from chronos_cli.lsp.requests import refusals, view_of
from chronos_cli.lsp.server import Server, reason_of
from chronos_cli.report.rename import render_unfollowed
from chronos_cli.report.terminal import PLAIN
from chronos_cli.source.tree import Text

_NAMED_FILES = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**/{client,controllers}/**/*.yml"), "file")]
)


def register(server: Server) -> None:
    server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(_prepare_rename)
    server.feature(types.TEXT_DOCUMENT_RENAME)(_rename)
    server.feature(types.WORKSPACE_WILL_RENAME_FILES, _NAMED_FILES)(_will_move)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))(_actions)


def _prepare_rename(ls: Server, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
    view = view_of(ls, params.text_document)
    found = name_to_rename(view, ls.documents.offset(view.text, params.position)) if view else None
    return types.PrepareRenamePlaceholder(ls.documents.range(view.text, found[1]), found[0]) if view and found else None


def _rename(ls: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    view = view_of(ls, params.text_document)
    if view is None:
        return None
    ls.publisher.schedule([view.live])  # A rename reads the disk again.
    with refusals():
        rename = rename_at(view, ls.documents.offset(view.text, params.position), params.new_name)
        operations = ls.can("workspace.workspace_edit.resource_operations") or ()
        if rename.moves and types.ResourceOperationKind.Rename not in operations:
            raise ChronosError(msg('this editor cannot rename a file; use "chronos rename" in a terminal'))
    ls.planned_moves = {path_of(old): path_of(new) for old, new in rename.moves.items()}
    _tell_unfollowed(ls, rename)
    return _workspace_edit(ls, rename.texts.__getitem__, rename.edits, rename.moves)


def _will_move(ls: Server, params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
    edits: list[Edit] = []
    texts: dict[str, Text] = {}
    for file in params.files:
        old, new = path_at(file.old_uri), path_at(file.new_uri)
        # An editor asks about the move that is part of our own rename too, whose edits it has already.
        if old is None or new is None or ls.planned_moves.pop(old, None) == new:
            continue
        for live in ls.packs.owners(old):
            ls.publisher.schedule([live])
            try:
                rename = follow_move(live, old, new)
            except ChronosError as error:
                ls.tell(reason_of(error))
                continue
            if rename:
                _tell_unfollowed(ls, rename)
                edits += rename.edits
                texts |= rename.texts
    return _workspace_edit(ls, texts.__getitem__, edits, {}) if edits else None


def _tell_unfollowed(ls: Server, rename: Rename) -> None:
    if rename.unfollowed:
        ls.tell(render_unfollowed(rename, PLAIN))


def _actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    view = view_of(ls, params.text_document)
    only = params.context.only
    if view is None or (only and types.CodeActionKind.QuickFix not in only):
        return []
    first, last = params.range.start.line + 1, params.range.end.line + 1
    found, text_of = [], texts_of(view.live.meaning.pack)
    for diagnostic in view.live.diagnostics:
        span = diagnostic.span
        if span.file == view.text.file and span.line <= last and first <= span.end_line:
            found += [
                types.CodeAction(
                    str(fix.title),
                    types.CodeActionKind.QuickFix,
                    [to_protocol(diagnostic, view.text, ls.documents)],
                    is_preferred=fix.safe or None,
                    edit=_workspace_edit(ls, text_of, fix.edits, {}),
                )
                for fix in actions(view, diagnostic)
            ]
    return found


def _workspace_edit(
    ls: Server, text_of: Callable[[str], Text], edits: Iterable[Edit], moves: Mapping[str, str]
) -> types.WorkspaceEdit:
    documents = ls.documents
    by_file: dict[str, list[types.TextEdit]] = {}
    for span, new in dict.fromkeys(edits):
        by_file.setdefault(span.file, []).append(types.TextEdit(documents.range(text_of(span.file), span), new))
    if not (moves or ls.can("workspace.workspace_edit.document_changes")):
        return types.WorkspaceEdit({documents.uri(path_of(file)): each for file, each in by_file.items()})
    changes: list[Any] = []
    for file, each in by_file.items():
        # With its version, an editor refuses edits to a file that has changed meanwhile.
        opened = documents.open.get(path := path_of(file))
        named = types.OptionalVersionedTextDocumentIdentifier(documents.uri(path), opened.version if opened else None)
        changes.append(types.TextDocumentEdit(named, each))
    changes += [
        types.RenameFile(documents.uri(path_of(old)), documents.uri(path_of(new))) for old, new in moves.items()
    ]
    return types.WorkspaceEdit(document_changes=changes)
