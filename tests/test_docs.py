import re
from pathlib import Path

import pytest

from support.cli import chronos

TOP = Path(__file__).parents[1]
PAGES = sorted([*TOP.glob("*.md"), *TOP.glob("docs/**/*.md")])


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(TOP).as_posix())
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), (path, anchor)


def test_every_command_and_option_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES if page.parent != TOP)
    top_help = chronos("--help").out
    commands = re.findall(r"^  (\w+) ", top_help.partition("Commands:")[2].partition("Options:")[0], flags=re.MULTILINE)
    helps = top_help + "".join(chronos(command, "--help").out for command in commands)
    wanted = {f"chronos {command}" for command in commands} | set(re.findall(r"--[a-z][a-z-]+", helps))
    assert {"chronos explore", "--fail-under"} <= wanted
    assert sorted(name for name in wanted if name not in manual) == []


def test_the_python_examples_run(monkeypatch, capsys):
    monkeypatch.chdir(TOP)
    page = (TOP / "docs/reference/python.md").read_text("utf-8")
    last_lines = []
    for example in re.findall(r"^```python\n(.*?)^```", page, flags=re.DOTALL | re.MULTILINE):
        exec(example, {})
        last_lines.append(capsys.readouterr().out.splitlines()[-1].split()[0])
    assert last_lines == ["True", "slash2"]


@pytest.mark.parametrize(("language", "name"), [("en", "README.md"), ("zh-CN", "README.zh-CN.md")])
def test_the_readme_quotes_what_validate_prints(tmp_path, monkeypatch, language, name):
    monkeypatch.chdir(tmp_path)
    chronos("init", "plugins/Chronos", "--template", "katana", "--lang", language)
    file = Path("plugins/Chronos/controllers/katana.yml")
    file.write_text(file.read_text("utf-8").replace("state_name: attack1", "state_name: atack1", 1), "utf-8")
    printed = chronos("validate", "plugins/Chronos", "--lang", language).out
    assert f"$ chronos validate plugins/Chronos\n{printed}```" in (TOP / name).read_text("utf-8")
