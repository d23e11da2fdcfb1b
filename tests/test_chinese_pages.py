"""Each NAME.zh-CN.md keeps in step with the NAME.md beside it."""

import re
from pathlib import Path

import pytest

TOP = Path(__file__).parents[1]
PAGES = sorted([TOP / "README.zh-CN.md", *TOP.glob("docs/**/*.zh-CN.md")])
BLOCK = re.compile(r"^ *```(\w*).*\n((?:.*\n)*?) *```$", re.MULTILINE)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(TOP).as_posix())


def english(page):
    return page.with_name(page.name.replace(".zh-CN", ""))


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def outline(page):
    """Each heading's level, with the number of table rows and of list items under it."""
    parts = re.split(r"^(#+) ", prose(page), flags=re.MULTILINE)
    return [
        (len(marks), len(re.findall(r"(?m)^\|", text)), len(re.findall(r"(?m)^(-|\d+\.) ", text)))
        for marks, text in zip(parts[1::2], parts[2::2], strict=True)
    ]


def typed(page):
    """The lines that the reader types or copies, without words for people: comments, a label, a commit message."""
    return [
        re.sub(r"\s*(?<!\S)#.*|(?<=category:).*|(?<= -m ).*", "", line)
        for kind, body in BLOCK.findall(page.read_text("utf-8"))
        for line in body.splitlines()
        if kind != "console" or line.startswith(("> ", "$ "))
    ]


def links(page):
    return re.findall(r"\]\(([^)#:]+\.md)[)#]", prose(page))


def test_an_owners_pages_exist_in_chinese():
    wanted = {"tutorial", "windows", "editor", "play", "does-it-hit", "balance"}
    assert wanted <= {english(page).stem for page in PAGES}


@each_page
def test_both_have_the_same_outline(page):
    assert outline(page) == outline(english(page))


@each_page
def test_both_have_the_same_commands_and_options(page):
    def inline(page):
        return set(re.findall(r"--[a-z][a-z-]+|(?<=`)chronos [a-z]+", prose(page)))

    assert typed(page) == typed(english(page))
    assert inline(english(page)) - inline(page) == set()


@each_page
def test_a_chinese_reader_is_led_to_chinese_pages(page):
    assert page.name in links(english(page))
    assert [link for link in links(page) if (page.parent / link.replace(".md", ".zh-CN.md")).exists()] == [
        english(page).name
    ]
    if page.parent != TOP:
        assert page.relative_to(TOP).as_posix() in links(TOP / "README.zh-CN.md")
        assert page.relative_to(TOP / "docs").as_posix() in links(TOP / "docs/README.md")
