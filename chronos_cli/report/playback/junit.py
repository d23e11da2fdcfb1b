"""Played scripts as a JUnit report. It holds no times, so the same scripts give the same bytes."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from chronos_cli.report.terminal import safe


class Case(NamedTuple):
    """`problem` is None for a pass, `failure` for a script that ran and failed, `error` for one that could not run."""

    file: str
    problem: str | None = None
    summary: str = ""
    details: str = ""


def render_junit(cases: Sequence[Case]) -> str:
    counts = {
        "tests": str(len(cases)),
        "failures": str(sum(case.problem == "failure" for case in cases)),
        "errors": str(sum(case.problem == "error" for case in cases)),
    }
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", {"name": "chronos simulate", **counts})
    for case in cases:
        file = _xml_text(case.file)
        element = SubElement(suite, "testcase", name=file, classname="chronos.simulate", file=file)
        if case.problem:
            SubElement(element, case.problem, message=_xml_text(case.summary)).text = _xml_text(case.details)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _xml_text(text: str) -> str:
    return re.sub("[\ufffe\uffff]", "\ufffd", "\n".join(map(safe, text.split("\n"))))
