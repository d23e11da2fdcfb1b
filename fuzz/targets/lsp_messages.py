"""Each line is a message from an editor. A request gets one answer, and the server logs no bug."""

import json
import logging
import re
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

from material import PACKS, VALUES
from pygls.exceptions import JsonRpcException
from pygls.io_ import run

from chronos_cli.lsp import changes, decorations, navigation, sync, typing_help
from chronos_cli.lsp.server import Server

MOST_MESSAGES = 12
_FOLDER = TemporaryDirectory()
_ROOT = shutil.copytree(PACKS / "starter", Path(_FOLDER.name, "Chronos"))
_FILES = sorted(path.relative_to(_ROOT).as_posix() for path in _ROOT.rglob("*") if path.suffix in (".yml", ".toml"))
_ENDING_OR_RESTARTING = ("exit", "shutdown", "initialize", "initialized")
_AT_A_PLACE = ("completion", "hover", "signatureHelp", "definition", "references", "prepareRename", "rename")
_OF_A_FILE = ("documentSymbol", "codeLens", "inlayHint", "semanticTokens/full", "codeAction")
WORDS = (
    *VALUES,
    "2",
    "7",
    "30",
    "2147483647",
    r'"\n"',
    r'"\r"',
    r'"\u0000"',
    r'"\ufeff"',
    '"😀"',
    '": "',
    '"*a"',
    '"&a "',
)
WORDS += tuple(f'"{file}"' for file in _FILES)


class _Client(logging.Handler):
    """It hears what the server writes, and what it logs."""

    def __init__(self) -> None:
        super().__init__()
        self.heard: list[dict[str, Any]] = []
        self.bugs: list[BaseException] = []

    def write(self, data: bytes) -> None:
        self.heard.append(json.loads(data.partition(b"\r\n\r\n")[2]))

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if error and not isinstance(error, JsonRpcException):
            self.bugs.append(error)


def _send(message: dict[str, Any]) -> None:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    run(Event(), BytesIO(b"Content-Length: %d\r\n\r\n%s" % (len(body), body)), _SERVER.protocol)


_CLIENT, _SERVER = _Client(), Server(None)
logging.getLogger().addHandler(_CLIENT)
for _features in (sync, typing_help, navigation, changes, decorations):
    _features.register(_SERVER)
_SERVER.protocol.set_writer(_CLIENT)
_send({"id": 0, "method": "initialize", "params": {"processId": None, "rootUri": None, "capabilities": {}}})


def seeds() -> list[str]:
    """A file is named from the pack's root. A message has an `id` if it is a request."""
    found = []
    for file in _FILES:
        lines = (_ROOT / file).read_text("utf-8").splitlines()
        line = next((number for number, text in enumerate(lines) if "state_name" in text), len(lines) - 1)
        place, document = {"line": line, "character": 8}, {"textDocument": {"uri": file, "version": 2}}
        span = {"start": place, "end": place}
        asked = {"position": place, "newName": "b", "context": {"includeDeclaration": True, "triggerKind": 1}}
        typed = {
            "method": "textDocument/didChange",
            "params": {**document, "contentChanges": [{"range": span, "text": ""}]},
        }
        requests = [(f"textDocument/{name}", {**document, **asked, "context": None}) for name in _AT_A_PLACE[:4]]
        requests += [(f"textDocument/{name}", {**document, **asked}) for name in _AT_A_PLACE[4:]]
        requests += [
            (f"textDocument/{name}", {**document, "range": span, "context": {"diagnostics": []}}) for name in _OF_A_FILE
        ]
        requests += [
            ("workspace/symbol", {"query": "a"}),
            ("workspace/willRenameFiles", {"files": [{"oldUri": file, "newUri": "controllers/b.yml"}]}),
            ("workspace/executeCommand", {"command": decorations.RUN_SCRIPT, "arguments": [file]}),
        ]
        for start in range(0, len(requests), 5):
            messages = [
                typed,
                *({"id": 1, "method": name, "params": params} for name, params in requests[start : start + 5]),
            ]
            found.append("".join(f"{text}\n" for text in (f'"{file}"', *map(json.dumps, messages))))
    return found


def _uri(name: Any) -> Any:
    """No mutation leads out of the pack."""
    if not isinstance(name, str):
        return name
    without_climbing = re.sub(r"(?i)(?:(?:[.]|%2e)\s*){2,}", ".", name)
    return f"{_ROOT.as_uri()}/{without_climbing}"


def _inside(part: dict[str, Any]) -> dict[str, Any]:
    if isinstance(part.get("arguments"), list):
        part["arguments"] = list(map(_uri, part["arguments"]))
    return {key: _uri(value) if key.lower().endswith("uri") else value for key, value in part.items()}


def check(data: bytes) -> None:
    """The first line names the file that is open."""
    first, *lines = data.decode("utf-8", "replace").split("\n")
    file = first.strip('"') if first.strip('"') in _FILES else _FILES[0]
    _CLIENT.bugs.clear()
    opened = {"uri": _uri(file), "languageId": "yaml", "version": 1, "text": (_ROOT / file).read_text("utf-8")}
    _send({"method": "textDocument/didOpen", "params": {"textDocument": opened}})
    try:
        for line in lines[:MOST_MESSAGES]:
            _exchange(line)
        _SERVER.inbox.work_while_quiet()
    finally:
        for document in list(_SERVER.documents.open.values()):
            _send({"method": "textDocument/didClose", "params": {"textDocument": {"uri": document.uri}}})
    if _CLIENT.bugs:
        raise _CLIENT.bugs[0]


def _exchange(line: str) -> None:
    try:
        message = json.loads(line, object_hook=_inside)
    except (ValueError, RecursionError):
        return
    method = message.get("method") if isinstance(message, dict) else None
    if not isinstance(method, str) or method in _ENDING_OR_RESTARTING:
        return
    _CLIENT.heard.clear()
    _send(message)
    if type(message.get("id")) is int and not _CLIENT.bugs:
        assert sum("method" not in each for each in _CLIENT.heard) == 1, "a request has no answer"
