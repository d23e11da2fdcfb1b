import re
from contextlib import chdir
from pathlib import Path

import pytest

from support.cli import chronos
from tools import tutorial

GUIDES = Path(__file__).parents[1] / "docs/guides"


def excerpt(quoted):
    """A pattern for the whole output, in which a line of "…" stands for any lines."""
    return "".join(r"(?:.*\n)*" if line == "…" else re.escape(line) + "\n" for line in quoted.splitlines())


@pytest.mark.parametrize(("language", "name"), [("en", "does-it-hit.md"), ("zh-CN", "does-it-hit.zh-CN.md")])
def test_the_quoted_lines_are_in_the_real_output(tmp_path, language, name):
    page = (GUIDES / name).read_text("utf-8")
    quotes = re.findall(r"^> chronos .*\n((?:(?!> |```).*\n)*)", page, flags=re.MULTILINE)
    assert quotes

    def runner(command, folder):
        with chdir(folder):
            result = chronos(*command[1:], "--lang", language)
        assert (result.code, result.err) == (0, ""), command
        quoted = quotes.pop(0)
        assert re.fullmatch(excerpt(quoted), result.out), f"{name} quotes\n{quoted}but {command} gives\n{result.out}"

    tutorial.follow(page, tmp_path, runner)
    assert quotes == []
