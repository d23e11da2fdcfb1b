"""The language server as an editor sees it, beside a cold `validate`."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median
from typing import Any

from generated import write_pack
from measure import ENVIRONMENT, Row, flat_memory, measure, megabytes

CONTROLLERS, ROUNDS, KEYSTROKES_A_ROUND = 100, 3, 30
FEW_EDITS, MANY_EDITS = 500, 5000
# After each of these, a completion is asked for, and must hold the name.
COMPLETIONS = {"state_name: ": "attack1", "self.": "dash", "    dura": "charge"}


class Editor:
    """It has one controller open, and types into a condition of it."""

    def __init__(self, pack: Path) -> None:
        command = [sys.executable, "-m", "chronos_cli", "lsp"]
        self._server: Any = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENVIRONMENT)
        path = pack / "controllers/weapon5.yml"
        self._uri, self._text, self._version = path.as_uri(), path.read_text("utf-8"), 0
        self._typed, self._place = "", self._after("    expression: (?=var.spirit >=|self.isOn|self.getCh)")
        self._exchange({"id": 0, "method": "initialize", "params": {"capabilities": {}}})
        document = {"uri": self._uri, "languageId": "yaml", "version": 0, "text": self._text}
        self._exchange({"method": "textDocument/didOpen", "params": {"textDocument": document}})

    def type(self) -> float:
        """The seconds until the diagnostics come. Each text is new, and every other one holds a mistake."""
        self._version += 1
        is_wrong = self._version % 2
        new = f"{'var.nothing' if is_wrong else 'var.hits'} < {self._version} || "
        end = {**self._place, "character": self._place["character"] + len(self._typed)}
        self._typed, change = new, {"range": {"start": self._place, "end": end}, "text": new}
        params = {"textDocument": {"uri": self._uri, "version": self._version}, "contentChanges": [change]}
        seconds, answer = self._exchange({"method": "textDocument/didChange", "params": params})
        if [each["code"] for each in answer["params"]["diagnostics"]].count("unset-variable") != is_wrong:
            sys.exit(f"the server gave the wrong diagnostics: {answer}")
        return seconds

    def complete(self, start: str) -> float:
        params = {"textDocument": {"uri": self._uri}, "position": self._after(re.escape(start))}
        seconds, answer = self._exchange({"id": 1, "method": "textDocument/completion", "params": params})
        if COMPLETIONS[start] not in [item["label"] for item in answer["result"]["items"]]:
            sys.exit(f"the server gave the wrong completions: {answer}")
        return seconds

    def close(self) -> float:
        """The server's peak megabytes."""
        self._server.stdin.close()
        return megabytes(os.wait4(self._server.pid, 0)[2])

    def _after(self, pattern: str) -> dict[str, int]:
        lines = self._text[: next(re.finditer(pattern, self._text)).end()].split("\n")
        return {"line": len(lines) - 1, "character": len(lines[-1])}

    def _exchange(self, message: dict[str, Any]) -> tuple[float, Any]:
        body, began = json.dumps({"jsonrpc": "2.0", **message}).encode(), time.perf_counter()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._server.stdin.flush()
        while True:
            size = int(self._server.stdout.readline().partition(b":")[2])
            while self._server.stdout.readline().strip():
                pass
            answer = json.loads(self._server.stdout.read(size))
            if "id" in answer or answer["params"].get("version") == self._version:
                return time.perf_counter() - began, answer


def editing(folder: Path) -> Iterator[Row]:
    write_pack(pack := folder / "edited", CONTROLLERS)
    editor, colds, keystrokes = Editor(pack), [], []
    completions: dict[str, list[float]] = {start: [] for start in COMPLETIONS}
    for _ in range(ROUNDS):
        cold = measure("-m", "chronos_cli", "validate", "--strict", str(pack))
        if cold.code:
            sys.exit(f"validate did not do its work\n{cold.output[-2000:]}")
        colds.append(cold.seconds)
        for number in range(KEYSTROKES_A_ROUND):
            keystrokes.append(editor.type())
            start = list(COMPLETIONS)[number % len(COMPLETIONS)]
            completions[start].append(editor.complete(start))
    editor.close()
    slowest = max(map(median, completions.values()))
    for what, seconds, least in (("keystroke to diagnostics", median(keystrokes), 15), ("completion", slowest, 50)):
        figures = f"{seconds * 1000:.0f} ms; `validate` {fmean(colds):.2f} s"
        yield Row(f"`lsp`, {what}: times as fast as a cold `validate`", figures, fmean(colds) / seconds, least=least)


def editing_on(folder: Path) -> Iterator[Row]:
    """What an edit leaves behind shows more clearly beside a small pack."""
    write_pack(pack := folder / "small", 10)
    what = f"`lsp`, {MANY_EDITS:,} edits: times the peak memory of {FEW_EDITS}"
    yield flat_memory(what, _peak_after(pack, MANY_EDITS), _peak_after(pack, FEW_EDITS))


def _peak_after(pack: Path, edits: int) -> float:
    editor = Editor(pack)
    for _ in range(edits):
        editor.type()
    return editor.close()
