"""The Chinese catalogue, brought up to date with the source and compiled."""

import ast
import json
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from chronos_cli.rules.catalog import RULES
from chronos_cli.rules.engine.explanation import explain
from chronos_cli.workspace.templates import template_comments
from tools.format_reference import page_texts

ROOT = Path(__file__).resolve().parent.parent
PO = ROOT / "chronos_cli/locale/zh_CN/LC_MESSAGES/chronos.po"
MO = PO.with_suffix(".mo")

# How many of each function's first arguments are English text.
_MARKERS = {"msg": 1, "tr": 1, "counted": 2}


class Text(NamedTuple):
    """`english` is None where a marker is given no literal. Only a template's braces are `{fields}`."""

    path: str
    english: str | tuple[str, ...] | None
    is_template: bool = False


class _UndatedCatalog(Catalog):
    """Has only the headers that gettext reads, so that the same translations always give the same bytes."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Language", "zh_CN"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Plural-Forms", "nplurals=1; plural=0;"),
        ]

    @mime_headers.setter
    def mime_headers(self, headers: object) -> None:
        raise AttributeError("the headers are fixed")


def texts() -> Iterator[Text]:
    for path in _files("chronos_cli/**/*.py"):
        yield from _marked(path)
    for path in _files("schemas/*.json"):
        yield from (Text(path, text) for text in _descriptions(json.loads((ROOT / path).read_bytes())))
    yield from (Text("tools/format_reference.py", text) for text in page_texts())
    yield from (Text(f"packs/{path}", comment) for path, comment in template_comments())
    for rule in RULES.values():
        explanation = explain(rule)
        yield from (Text(f"rule:{rule.name}", text) for text in (explanation.summary, *explanation.paragraphs))


def _files(pattern: str) -> list[str]:
    return sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob(pattern))


def _marked(path: str) -> Iterator[Text]:
    calls = [node for node in ast.walk(ast.parse((ROOT / path).read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and (marker := call.func.id) in _MARKERS:
            forms = [str(node.value) for node in call.args[: _MARKERS[marker]] if isinstance(node, ast.Constant)]
            if len(forms) < _MARKERS[marker]:
                yield Text(path, None)
            else:
                yield Text(path, tuple(forms) if marker == "counted" else forms[0], is_template=marker != "tr")


def _descriptions(part: object) -> Iterator[str]:
    if isinstance(part, dict):
        if isinstance(part.get("description"), str):
            yield part["description"]
        part = list(part.values())
    if isinstance(part, list):
        for child in part:
            yield from _descriptions(child)


def empty_catalog() -> Catalog:
    heading = "# Simplified Chinese, model-written. See docs/development/translating.md."
    return _UndatedCatalog(locale="zh_CN", header_comment=heading, fuzzy=False)


def read_catalog() -> Catalog:
    return read_po(BytesIO(PO.read_bytes()), abort_invalid=True)


def updated(old: Catalog) -> Catalog:
    """Today's messages, with the translations that `old` has for them."""
    catalog = empty_catalog()
    for text in texts():
        if text.english:
            known = old.get(text.english if isinstance(text.english, str) else text.english[0])
            message = catalog.add(text.english, known.string if known else None)
            # Babel guesses these flags from "%" and "{", which are often ordinary characters here.
            message.flags -= {"python-format", "python-brace-format"}
            if known:
                message.user_comments = known.user_comments
                message.flags |= known.flags & {"fuzzy"}
    return catalog


def translate(catalog: Catalog, english: str) -> str:
    message = catalog.get(english)
    return str(message.string) if message and message.string else english


def untranslated(catalog: Catalog) -> list[str]:
    return [
        message.id if isinstance(message.id, str) else message.id[0]
        for message in catalog
        if message.id and (message.fuzzy or not "".join(message.string or ""))
    ]


def compiled(catalog: Catalog) -> bytes:
    buffer = BytesIO()
    write_mo(buffer, catalog)
    return buffer.getvalue()


def written(catalog: Catalog) -> bytes:
    buffer = BytesIO()
    # Sorted, so that moving code does not change the file.
    write_po(buffer, catalog, width=0, sort_output=True)
    return buffer.getvalue().rstrip() + b"\n"
