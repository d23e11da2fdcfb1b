"""The server's state, and how it stays alive whatever fails."""

import logging
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import partial, reduce
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from chronos_cli import __version__
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.editor.live_pack import LivePack
from chronos_cli.editor.live_packs import LivePacks
from chronos_cli.loader import collector_paused
from chronos_cli.lsp.documents import Documents
from chronos_cli.lsp.inbox import Inbox
from chronos_cli.lsp.publisher import Publisher
from chronos_cli.report.terminal import safe
from chronos_cli.workspace.watcher import Watcher

_LOG = logging.getLogger("chronos")
_MALFORMED = "chronos/malformed"
_WHILE_TYPING = (types.TEXT_DOCUMENT_COMPLETION, types.TEXT_DOCUMENT_SIGNATURE_HELP)


def reason_of(error: ChronosError) -> str:
    place = f"{error.span}: " if error.span else ""
    return safe(place) + "\n".join(safe(part) for part in (error.message, error.mend) if part)


class _Protocol(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        """Leaves the change to `Documents`. pygls would first alter its range, to fit lines that it counts wrongly."""
        # Called, not yielded as pygls does it: pygls never forgets a notification whose handler is a generator.
        self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE](params)

    def handle_message(self, message: Any) -> None:
        """Collecting garbage can take several times as long as a completion, so it waits until that is sent."""
        with collector_paused() if getattr(message, "method", None) in _WHILE_TYPING else nullcontext():
            super().handle_message(message)

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls leaves a request with malformed parameters unanswered, and the editor would wait for ever."""
        if "jsonrpc" in data and isinstance(data.get("id"), list | dict):
            raise JsonRpcInvalidRequest
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" not in data or "method" not in data:
                raise
            return super().structure_message({"jsonrpc": "2.0", "id": data["id"], "method": _MALFORMED, "params": None})


class Server(LanguageServer):
    """`follow_locale` is given the editor's language. It is None where the user has chosen one."""

    def __init__(self, follow_locale: Callable[[str], None] | None) -> None:
        super().__init__("chronos", __version__, protocol_cls=_Protocol)
        self.follow_locale = follow_locale
        self.packs = LivePacks()
        self.documents = Documents()
        self.publisher = Publisher(self.packs, self.documents, self.text_document_publish_diagnostics, self._checked)
        self.inbox = Inbox(self._step)
        self.planned_moves: dict[Path, Path] = {}
        self._watchers: dict[Path, Watcher] = {}
        self._told: set[str] = set()
        self.feature(_MALFORMED)(_refuse)

    def can(self, capability: str) -> Any:
        """What the editor has said of itself, by a path such as `workspace.workspace_edit.document_changes`."""
        return reduce(lambda part, name: part and getattr(part, name), capability.split("."), self.client_capabilities)

    def post(self, task: Callable[[], object]) -> None:
        """From any thread."""
        self.inbox.post(partial(self._guarded, task))

    def disk_changed(self, paths: Iterable[Path]) -> None:
        self.publisher.schedule(self.packs.disk_changed(paths))

    def tell(self, text: str, level: types.MessageType = types.MessageType.Warning) -> None:
        self.window_show_message(types.ShowMessageParams(level, text))

    def report_server_error(self, error: Exception, source: Any) -> None:
        """pygls has logged it, and would also open a box at each keystroke."""
        if isinstance(error, ChronosError):
            self._tell_once(error)

    def stop_watching(self) -> None:
        while self._watchers:
            self._watchers.popitem()[1].stop()

    def _step(self) -> bool:
        return self._guarded(self.publisher.step) is not False

    def _guarded(self, task: Callable[[], object]) -> object:
        try:
            return task()
        except BrokenPipeError:
            raise
        except ChronosError as error:
            self._tell_once(error)
        except Exception:
            _LOG.exception("chronos has a bug; please report this")
        return None

    def _tell_once(self, error: ChronosError) -> None:
        if (reason := reason_of(error)) not in self._told:
            self._told.add(reason)
            self.tell(reason, types.MessageType.Error)

    def _checked(self, pack: LivePack) -> None:
        if pack.load_error:
            self._tell_once(pack.load_error)
        self._watch(pack)

    def _watch(self, pack: LivePack) -> None:
        root = pack.root
        folders = list(filter(Path.is_dir, pack.folders())) if root in self.packs.by_root else []
        folders = [folder for folder in folders if root not in folder.parents]
        if root in self._watchers and self._watchers[root].folders != folders:
            self._watchers.pop(root).stop()
        if folders and root not in self._watchers:
            self._watchers[root] = Watcher(folders, partial(self.post, partial(self.disk_changed, [root])))


def _refuse(ls: Server, _: object) -> None:
    raise JsonRpcInvalidParams
