"""What the editor tells the server: how it starts, and which files have changed."""

from collections.abc import Iterable
from pathlib import Path
from threading import Thread

from lsprotocol import types

from chronos_cli.editor.live_packs import packs_in
from chronos_cli.lsp.documents import path_at
from chronos_cli.lsp.server import Server

_WATCHED = "**/*.{yml,yaml,txt,toml,bbmodel,json}"
_ANY_FILE = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**"), "file")]
)


def register(server: Server) -> None:
    server.feature(types.INITIALIZE)(_initialize)
    server.feature(types.INITIALIZED)(_initialized)
    server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)(_folders_changed)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_changed_on_disk)
    server.feature(types.WORKSPACE_DID_CREATE_FILES, _ANY_FILE)(_created)
    server.feature(types.WORKSPACE_DID_DELETE_FILES, _ANY_FILE)(_deleted)
    server.feature(types.WORKSPACE_DID_RENAME_FILES, _ANY_FILE)(_moved)


def _initialize(ls: Server, params: types.InitializeParams) -> None:
    encoding = ls.workspace.position_encoding or types.PositionEncodingKind.Utf16
    ls.documents.encoding = types.PositionEncodingKind(encoding).value
    if params.locale and ls.follow_locale:
        ls.follow_locale(params.locale)


def _initialized(ls: Server, _: types.InitializedParams) -> None:
    if ls.can("workspace.did_change_watched_files.dynamic_registration"):
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(_WATCHED)])
        watching = types.Registration("chronos-files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(types.RegistrationParams([watching]))
    _find_packs(ls, [folder.uri for folder in ls.workspace.folders.values()] or [ls.workspace.root_uri or ""])


def _folders_changed(ls: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    _find_packs(ls, [folder.uri for folder in params.event.added])


def _find_packs(ls: Server, uris: list[str]) -> None:
    """On another thread, since a folder may hold a whole server with its worlds."""

    def search() -> None:
        roots = [root for folder in _paths(uris) for root in packs_in(folder)]
        ls.post(lambda: ls.publisher.schedule([ls.packs.add(root) for root in roots]))

    Thread(target=search, daemon=True).start()


def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    if path := path_at(document.uri):
        ls.documents.put(path, document.uri, document.version, document.text)
        _take_text(ls, path)
        ls.disk_changed([path])


def _changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    path = path_at(params.text_document.uri)
    if path and path in ls.documents.open:
        ls.documents.change(path, params.text_document.version, params.content_changes)
        _take_text(ls, path)


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    path = path_at(params.text_document.uri)
    if path and ls.documents.open.pop(path, None):
        _take_text(ls, path)
        ls.disk_changed([path])


def _take_text(ls: Server, path: Path) -> None:
    document = ls.documents.open.get(path)
    ls.publisher.schedule(ls.packs.set_text(path, document.text.content if document else None), path)


def _saved(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    for path in _paths([params.text_document.uri]):
        ls.disk_changed([path])
        ls.publisher.schedule(ls.packs.owners(path), path)


def _changed_on_disk(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    ls.disk_changed(_paths(change.uri for change in params.changes))


def _created(ls: Server, params: types.CreateFilesParams) -> None:
    ls.disk_changed(_paths(file.uri for file in params.files))


def _deleted(ls: Server, params: types.DeleteFilesParams) -> None:
    ls.disk_changed(_paths(file.uri for file in params.files))


def _moved(ls: Server, params: types.RenameFilesParams) -> None:
    ls.disk_changed(_paths(uri for file in params.files for uri in (file.old_uri, file.new_uri)))


def _paths(uris: Iterable[str]) -> list[Path]:
    return list(filter(None, map(path_at, uris)))
