"""Reads one MythicMobs file. A server has thousands of lines, so only those that speak of Chronos are parsed."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Finding
from chronos_cli.mythic import names
from chronos_cli.mythic.parser import LIST_DEPTH_LIMIT
from chronos_cli.mythic.syntax import Line
from chronos_cli.mythic.values import is_placeholder, number
from chronos_cli.pack.parse.opening import read_document
from chronos_cli.pack.records.mythic import Entry, MythicFile, Tree, Written
from chronos_cli.pack.schema.section import Name, Reading
from chronos_cli.source.tree import Map, Seq
from chronos_cli.source.yaml.skim import skim_yaml
from chronos_cli.workspace.layout import mythic_kind_of
from chronos_cli.workspace.snapshot import SourceFile


def parse_mythic_file(path: str, file: SourceFile) -> MythicFile:
    """`path` is from the MythicMobs folder. The faults of the YAML are Mythic's own business, and are not reported."""
    skimmed = None if file.trouble else skim_yaml(file.data, file.name, _may_matter)
    document = skimmed or read_document(file, None, Reading())
    top = document.root
    if not isinstance(top, Map):
        return MythicFile(mythic_kind_of(path), document, ())
    tree = Tree(top, is_whole=skimmed is None)
    entries = tuple(Entry(name, tree) for name in top.places)
    states, durations, too_deep = [], [], []
    for written in _telling_lines(top):
        parsed = written.parsed()
        if isinstance(parsed, Finding):
            too_deep.append(parsed)
        for line in parsed.with_nested() if isinstance(parsed, Line) else ():
            if (state := names.state_of(line.mechanic)) and state.text and not is_placeholder(state.text):
                states.append(written.name_of(state))
            if (duration := names.control_duration(line.mechanic)) and (ms := number(duration.text)) is not None:
                durations.append((ms, written.span_of(duration.start, duration.end)))
    cooldowns = tuple(_cooldown_groups(top)) if names.COOLDOWN_PREFIX in document.text.content.lower() else ()
    return MythicFile(
        mythic_kind_of(path), document, entries, tuple(states), cooldowns, tuple(durations), tuple(too_deep)
    )


def _may_matter(text: str) -> bool:
    folded = text.lower()
    return "chronos" in folded or "ccs" in folded or "ctes" in folded or text.count("[") > LIST_DEPTH_LIMIT


def _telling_lines(top: Map) -> Iterator[Written]:
    built = Tree(top, is_whole=True)
    return (written for name in top for written in Entry(name, built).texts("skills") if _may_matter(written.value))


def _cooldown_groups(top: Map) -> Iterator[Name]:
    for written in _texts_with(names.COOLDOWN_PREFIX, top):
        disabled: tuple[range, ...] = ()
        if written.value.startswith("<#>"):
            continue
        if "<#>" in written.value and isinstance(line := written.parsed(), Line):
            disabled = line.disabled
        for group in names.cooldown_groups(written.value):
            if not any(group.start in stretch for stretch in disabled):
                yield written.name_of(group)


def _texts_with(wanted: str, node: Map | Seq) -> Iterator[Written]:
    for key, value in node.items() if isinstance(node, Map) else enumerate(node):
        if type(value) is str:
            if wanted in value.lower():
                yield Written(value, node.text, node.places[key])  # type: ignore[index]
        elif isinstance(value, Map | Seq):
            yield from _texts_with(wanted, value)
