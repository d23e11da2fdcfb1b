"""The rules, explained: for a terminal, and as the Markdown reference."""

from collections.abc import Iterable, Iterator, Sequence

from chronos_cli.analysis.fixes.catalog import REMEDIES
from chronos_cli.base.diagnostic import Severity
from chronos_cli.base.message import Message, msg, tr
from chronos_cli.report.terminal import Paint, pad, width, wrap
from chronos_cli.rules.catalog import Group
from chronos_cli.rules.engine.explanation import NOTES, ExampleFile, explain
from chronos_cli.rules.engine.rule import Rule

_LEVELS = {
    Severity.ERROR: (msg("error"), "red"),
    Severity.WARNING: (msg("warning"), "yellow"),
    Severity.INFO: (msg("info"), "cyan"),
}
_NARROWEST_SUMMARY = 30
_LANGUAGES = {"yml": "yaml", "yaml": "yaml", "toml": "toml", "json": "json", "bbmodel": "json"}

_PREFACE = """\
# Rules

<!-- Made from the rules' docstrings; `python -m tools.regenerate` makes it again. -->

`chronos validate` checks these rules, except the last two groups, which `chronos explore` and `chronos clip check` do.
`chronos explain RULE` shows one rule, in English or in Chinese.

| Level | Meaning |
|---|---|
| error | The server refuses it, or something written can never work. The exit code is 1. |
| warning | Probably a mistake. It fails the check only with `--strict`. |
| info | Worth knowing. |

One mistake gives one diagnostic: a file that cannot be read, or a broken reference, silences what depends on it.
Simulate scripts under `scripts/` are checked under the same rule names, and every mistake in one is an error.

[Hooks and CI](../guides/ci.md#silencing-one-diagnostic) shows how to silence a diagnostic, or change its level.
[Fixing a pack](../guides/fixing.md) explains the safe and unsafe fixes.
Each good example below shows only the files that differ from the bad one.
"""


def render_rule_list(groups: Sequence[Group], cells: int, paint: Paint) -> str:
    name_cells = max(len(rule.name) for group in groups for rule in group.rules) + 2
    level_cells = max(width(str(word)) for word, _ in _LEVELS.values()) + 2
    indent = 2 + name_cells + level_cells
    lines = []
    for group in groups:
        lines.append(paint(str(group.title), "bold"))
        for rule in group.rules:
            word, colour = _LEVELS[rule.severity]
            first, *rest = wrap(tr(explain(rule).summary), max(cells - indent, _NARROWEST_SUMMARY))
            lines.append(f"  {pad(rule.name, name_cells)}{paint(pad(str(word), level_cells), colour)}{first}")
            lines += [" " * indent + line for line in rest]
        lines.append("")
    return "\n".join([*lines, tr('"chronos explain RULE" shows one rule, with a bad and a good example'), ""])


def render_rule(rule: Rule, cells: int, paint: Paint) -> str:
    explanation = explain(rule)
    word, colour = _LEVELS[rule.severity]
    lines = [f"{paint(rule.name, 'bold')} ({paint(str(word), colour)})"]
    for paragraph in _prose(rule):
        lines += ["", *wrap(paragraph, cells)]
    examples = ((tr("Bad"), "red", explanation.bad), (tr("Good (the files that differ)"), "green", explanation.good))
    for title, shade, files in examples:
        lines += ["", paint(title, f"bold {shade}")]
        for file in files:
            lines.append(f"  {paint(file.path, 'blue')}{_note(file)}")
            lines += [f"    {line}".rstrip() for line in file.text.splitlines()]
    return "\n".join([*lines, ""])


def render_reference(groups: Iterable[Group]) -> str:
    blocks = [_PREFACE.rstrip()]
    for group in groups:
        rows = [
            f"| [`{rule.name}`](#{rule.name}) | {rule.severity} | {_kinds(rule)} | {explain(rule).summary} |"
            for rule in group.rules
        ]
        blocks += [f"## {group.title}", "\n".join(["| Rule | Level | Fix | Finds |", "|---|---|---|---|", *rows])]
        for rule in group.rules:
            explanation = explain(rule)
            blocks += [f"### {rule.name}", *_prose(rule)]
            blocks += [*_fenced("Bad", explanation.bad), *_fenced("Good", explanation.good)]
    return "\n\n".join(blocks) + "\n"


def _prose(rule: Rule) -> list[str]:
    explanation = explain(rule)
    effect = msg("Left as it is: {effect}.", effect=rule.effect)
    safe, unsafe = _fixed(rule)
    fixes = [msg("Safe fix: --fix corrects {mistakes}.", mistakes=safe)] if safe else []
    if unsafe:
        fixes.append(msg("Unsafe fix: --fix --unsafe-fixes guesses how to correct {mistakes}.", mistakes=unsafe))
    return [*map(tr, (explanation.summary, *explanation.paragraphs)), str(effect), *map(str, fixes)]


def _fixed(rule: Rule) -> tuple[list[Message], list[Message]]:
    """What is fixed safely, and what by a guess."""
    remedies = REMEDIES.get(rule.name, ())
    return [each.safe for each in remedies if each.safe], [each.unsafe for each in remedies if each.unsafe]


def _kinds(rule: Rule) -> str:
    return ", ".join(kind for kind, mistakes in zip(("safe", "unsafe"), _fixed(rule), strict=True) if mistakes)


def _note(file: ExampleFile) -> str:
    return f" ({NOTES[file.note]})" if file.note else ""


def _fenced(title: str, files: Iterable[ExampleFile]) -> Iterator[str]:
    yield f"**{title}**"
    for file in files:
        yield f"`{file.path}`{_note(file)}"
        if file.text:
            yield f"```{_LANGUAGES.get(file.path.rpartition('.')[2], '')}\n{file.text}\n```"
