"""An editor, as far as the language server can tell. It speaks the protocol to a real process."""

import json
import subprocess
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from urllib.request import url2pathname

from support.cli import PROGRAM

PATIENCE_SECONDS = 60
MODERN = {
    "workspace": {"workspaceEdit": {"documentChanges": True, "resourceOperations": ["rename"]}},
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "rename": {"prepareSupport": True},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    },
}


def position(text, offset):
    before = text[:offset]
    return {"line": before.count("\n"), "character": len(before.rpartition("\n")[2].encode("utf-16-le")) // 2}


def offset_of(text, place):
    lines = text.split("\n")
    start = sum(len(line) + 1 for line in lines[: place["line"]])
    return start + len(lines[place["line"]].encode("utf-16-le")[: place["character"] * 2].decode("utf-16-le"))


def covered(text, place):
    return text[offset_of(text, place["start"]) : offset_of(text, place["end"])]


def applied(text, edits):
    ranges = [[offset_of(text, edit["range"][end]) for end in ("start", "end")] for edit in edits]
    for (start, end), _, edit in sorted(zip(ranges, range(len(edits)), edits, strict=True), reverse=True):
        text = text[:start] + edit["newText"] + text[end:]
    return text


def path_of(uri):
    return Path(url2pathname(uri.removeprefix("file://").replace("%3A", ":")))


class Editor:
    """`diagnostics` has the last that were sent for each path, and `texts` the open files."""

    def __init__(self, *arguments, capabilities=MODERN, cwd=None, program=PROGRAM, **settings):
        self.process = subprocess.Popen(
            [*program, "lsp", *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=cwd
        )
        self.diagnostics, self.texts, self.heard = {}, {}, []
        self._messages, self._count = SimpleQueue(), 0
        Thread(target=self._listen, daemon=True).start()
        params = {"processId": None, "rootUri": None, "capabilities": capabilities, **settings}
        self.capabilities = self.request("initialize", **params)["capabilities"]
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        try:
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()

    def _listen(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                if not header.startswith(b"Content-Length: "):
                    break
                while stream.readline().strip():
                    pass
                self._messages.put(json.loads(stream.read(int(header.partition(b":")[2]))))
        self._messages.put(header)

    def write(self, *messages):
        bodies = [
            each if isinstance(each, bytes) else json.dumps({"jsonrpc": "2.0", **each}).encode() for each in messages
        ]
        self.process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies))
        self.process.stdin.flush()

    def notify(self, method, **params):
        self.write({"method": method, "params": params})

    def exchange(self, method, **params):
        self._count += 1
        number = self._count
        self.write({"id": number, "method": method, "params": params})
        return self.until(lambda message: message.get("id") == number and "method" not in message)

    def request(self, method, **params):
        response = self.exchange(method, **params)
        assert "error" not in response, response
        return response["result"]

    def until(self, wanted):
        while True:
            message = self._messages.get(timeout=PATIENCE_SECONDS)
            assert isinstance(message, dict), f"the server ended, or wrote {message}"
            self.heard.append(message)
            if message.get("method") == "textDocument/publishDiagnostics":
                self.diagnostics[path_of(message["params"]["uri"])] = message["params"]["diagnostics"]
            if wanted(message):
                return message

    def codes(self, path):
        return [each["code"] for each in self.diagnostics.get(path, [])]

    def await_codes(self, path, codes):
        if path not in self.diagnostics or self.codes(path) != codes:
            self.until(lambda _: path in self.diagnostics and self.codes(path) == codes)

    def checked(self, path):
        """Waits for the diagnostics of the last text that was sent."""
        version = self._count
        self.until(lambda message: message.get("params", {}).get("version") == version)
        return self.diagnostics[path]

    def open(self, path, text=None, uri=None):
        self._count += 1
        self.texts[path] = text = path.read_bytes().decode() if text is None else text
        document = {"uri": uri or path.as_uri(), "languageId": "yaml", "version": self._count, "text": text}
        self.notify("textDocument/didOpen", textDocument=document)

    def change(self, path, start, end, new):
        """The message that tells of it."""
        self._count += 1
        text = self.texts[path]
        self.texts[path] = text[:start] + new + text[end:]
        changes = [{"range": {"start": position(text, start), "end": position(text, end)}, "text": new}]
        params = {"textDocument": {"uri": path.as_uri(), "version": self._count}, "contentChanges": changes}
        return {"method": "textDocument/didChange", "params": params}

    def replace(self, path, old, new):
        start = self.texts[path].index(old)
        self.write(self.change(path, start, start + len(old), new))
        return self.checked(path)

    def close(self, path):
        del self.texts[path]
        self.notify("textDocument/didClose", textDocument={"uri": path.as_uri()})

    def at(self, path, marked):
        """The place of `|` in a piece of the file's text."""
        text = self.texts[path]
        offset = text.index(marked.replace("|", "")) + marked.index("|")
        return {"textDocument": {"uri": path.as_uri()}, "position": position(text, offset)}

    def ask(self, feature, path, marked=None, **params):
        place = self.at(path, marked) if marked else {"textDocument": {"uri": path.as_uri()}}
        return self.request(f"textDocument/{feature}", **place, **params)
