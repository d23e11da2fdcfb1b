"""The YAML reader never raises, and every place that it gives lies inside the text."""

from material import VALUES, check_finding, check_span, example_files, strings

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.report.diagnostics.text import render_error
from chronos_cli.source.yaml.reader import read_yaml
from chronos_cli.source.yaml.scalar_offsets import span_inside

WORDS = (
    *VALUES,
    *"[]{},:-?#&*!|>'\"%@`\\\t\r\n：，“”\u3000\x85\u2028\ufeff\x1b😀",
    *("&a ", "*a", "<<: ", "? ", "- ", ": ", "\r\n", "---\n", "...\n", "|+2", ">-", "%YAML 1.1\n", "%TAG ! x\n"),
    *(f"!!{tag} " for tag in ("str", "int", "float", "bool", "null", "map", "seq", "set", "omap", "binary", "merge")),
    *(r"\x41", r"\U0010FFFF", r"\u", "0x_", "0b1", "010", "1:30", ".inf", ".nan", "2024-13-45", "<<<<<<< HEAD\n"),
)


def seeds() -> list[str]:
    return [
        *(text[:600] for text in example_files("*/*/*.yml")[::3]),
        "a: &a {b: [1, 'x''y', \"\\u4e00\\\n  z\"]}\nc:\n  <<: *a\n  d: !!str 1\n",
        "a: |\n  one\n   two\nb: >-\n  three\n\n  four\nc: five\n  six\n",
        "a: !self.isSneaking()\nb: &x && y\na: 1\n? [k]\n: v\n",
        "a:\n\tb: 'x\nc：1\nd: [1 2\ne: f: g\n",
    ]


def check(data: bytes) -> None:
    document = read_yaml(data, "a.yml", keep_nulls=len(data) % 2 == 0)
    text = document.text
    assert document.readable or document.faults
    for _, finding in document.faults:
        check_finding(finding, text)
        render_error(ChronosError(finding.message, finding.span, finding.mend), {"a.yml": text}).encode()
    for value, place in strings(document.root):
        assert 0 <= place[0] <= place[1] <= len(text.content) and 0 <= place[2] <= place[3] <= len(text.content)
        half = len(value) // 2
        for start, end in ((0, len(value)), (half, half + 1), (len(value), len(value))):
            check_span(span_inside(text, place, value, start, end), text)
