"""What the targets share: the example packs, awkward values, and the test of a place."""

from collections.abc import Iterator
from pathlib import Path

from chronos_cli.base.diagnostic import Diagnostic, Finding
from chronos_cli.base.span import Span
from chronos_cli.source.tree import Map, Place, Seq, Text

PACKS = Path(__file__).parents[1] / "packs"
NUMBERS = ("0", "-1", "0.5", "1e-9", "1e-320", "1e11", "1e308", "-1e308", "1e999", "9" * 19, "9" * 400, "²", "１")
VALUES = (*NUMBERS, "null", "true", "false", "[]", "{}", '""', "[[]]", "[null]", '{"a": {}}', '"太刀"', r'"\ud800"')


def example_files(pattern: str) -> list[str]:
    return [path.read_text("utf-8") for path in sorted(PACKS.glob(pattern))]


def strings(node: object) -> Iterator[tuple[str, Place]]:
    """Each string value of a tree. What aliases share is visited once."""
    pending, seen = [node], set()
    while pending:
        node = pending.pop()
        if isinstance(node, Map | Seq) and id(node) not in seen:
            seen.add(id(node))
            for key, value in node.items() if isinstance(node, Map) else enumerate(node):
                pending.append(value)
                if isinstance(value, str):
                    yield value, node.places[key]


def check_span(span: Span, text: Text) -> None:
    assert (1, 1) <= (span.line, span.column) <= (span.end_line, span.end_column), span
    assert text.line_start(span.end_line) + span.end_column - 1 <= len(text.content), span


def check_finding(finding: Finding | Diagnostic, text: Text) -> None:
    check_span(finding.span, text)
    assert str(finding.message) and str(finding.mend)
