"""Follows a tutorial page as its reader would, and puts in the output that its commands really give.

| Block | The reader |
|---|---|
| `console` | types each line that starts with `> `, and sees the lines under it |
| `yaml file=PATH` | makes this the whole file |
| `yaml file=PATH below=LINE` | puts this under that line of the file |
| `toml file=PATH append` | puts this at the end of the file |
"""

import io
import re
import shlex
from collections.abc import Callable
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from chronos_cli.base.message import set_language
from chronos_cli.cli.main import run

PAGES = {"en": "docs/tutorial.md", "zh-CN": "docs/tutorial.zh-CN.md"}

# Gives the output of a command in a folder, or None to leave the page's as it is.
Runner = Callable[[list[str], Path], str | None]

_BLOCK = re.compile(r"^```(?P<info>[^\n]+)\n(?P<body>.*?)^```$", re.DOTALL | re.MULTILINE)
_FILE = re.compile(r"\w+ file=(?P<path>\S+)(?: below=(?P<line>\S+)|(?P<append> append))?")


def follow(page: str, folder: Path, runner: Runner) -> str:
    def type_in(typed: str) -> str:
        nonlocal folder
        line, _, shown = typed.partition("\n")
        command = shlex.split(line)
        if command[0] == "cd":
            folder /= command[1]
        elif (output := runner(command, folder)) is not None:
            shown = output
        return f"> {line}\n{shown}"

    def act_on(block: re.Match[str]) -> str:
        info, body = block.groups()
        if info == "console":
            body = "".join(map(type_in, re.split(r"^> ", body, flags=re.MULTILINE)[1:]))
        elif file := _FILE.fullmatch(info):
            path = folder / file["path"]
            _edit(path, path.read_text("utf-8") + body if file["append"] else body, file["line"])
        return f"```{info}\n{body}```"

    return _BLOCK.sub(act_on, page)


def refreshed(page: str, language: str) -> str:
    """Runs only `chronos`, and in this process, which is quick. The tests run every command as a real program."""

    def runner(command: list[str], folder: Path) -> str | None:
        if command[0] != "chronos":
            return None
        with chdir(folder), redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
            run([*command[1:], "--lang", language])
        return output.getvalue()

    try:
        with TemporaryDirectory() as folder:
            return follow(page, Path(folder), runner)
    finally:
        set_language("en")


def _edit(path: Path, text: str, below: str | None) -> None:
    if below:
        lines = path.read_text("utf-8").splitlines(keepends=True)
        lines.insert([line.strip() for line in lines].index(below) + 1, text)
        text = "".join(lines)
    path.write_text(text, "utf-8")
