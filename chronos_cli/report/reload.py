"""The rehearsal of a reload, for people and as JSON."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from chronos_cli.analysis.changes import Change
from chronos_cli.base.diagnostic import Diagnostic, Severity
from chronos_cli.base.message import counted, msg, tr
from chronos_cli.report.diagnostics.data import diagnostics_data
from chronos_cli.report.diagnostics.text import render_diagnostics, render_summary
from chronos_cli.report.terminal import Paint, json_text, pad, safe, width
from chronos_cli.source.tree import Text

_SIGNS = {"added": ("+", "green"), "removed": ("-", "red"), "changed": ("~", "yellow")}
_LONGEST_VALUE = 60
_CONTEXT = 20


class Rehearsal(NamedTuple):
    """`against` is None where there was nothing to compare with."""

    registered: Mapping[str, list[str]]
    against: str | None
    changes: Sequence[Change]
    diagnostics: Sequence[Diagnostic]
    restart_needed: bool

    @property
    def ok(self) -> bool:
        return all(diagnostic.severity is not Severity.ERROR for diagnostic in self.diagnostics)


def render_json(rehearsal: Rehearsal, reply: str | None) -> str:
    data = {
        "ok": rehearsal.ok,
        "registered": rehearsal.registered,
        "against": rehearsal.against,
        "changes": [change._asdict() for change in rehearsal.changes],
        "restart_needed": rehearsal.restart_needed,
        "reply": reply,
        "diagnostics": diagnostics_data(rehearsal.diagnostics),
    }
    return json_text(data)


def render_text(rehearsal: Rehearsal, texts: Mapping[str, Text], paint: Paint) -> str:
    parts = []
    if rehearsal.diagnostics:
        found = render_diagnostics(rehearsal.diagnostics, texts, paint)
        parts.append(found + render_summary(rehearsal.diagnostics, len(texts), paint))
    if rehearsal.ok:
        parts.append("\n".join(_registered(rehearsal.registered, paint)))
    if rehearsal.against is not None:
        parts.append("\n".join(_changes(rehearsal.changes, rehearsal.against, paint)))
    if not rehearsal.ok:
        parts.append(
            paint(tr("do not reload yet: the pack has errors, and one error makes the whole reload fail"), "bold red")
        )
    elif rehearsal.restart_needed:
        verdict = tr("the pack has no errors, but a reload cannot read the old form of setting.yml: restart the server")
        parts.append(paint(verdict, "bold yellow"))
    else:
        parts.append(paint(tr("the pack is ready to reload"), "bold green"))
    return "\n\n".join(parts)


def render_reply(server: str, command: str, reply: str) -> str:
    # Minecraft's colour codes mean nothing here.
    lines = re.sub(r"§[0-9a-fk-orx]", "", reply, flags=re.IGNORECASE).strip().splitlines()
    if not lines:
        return safe(
            msg(
                'sent "{command}" to {server}; its reply is empty, so look in its console',
                command=command,
                server=server,
            )
        )
    heading = msg('sent "{command}" to {server}, which replies:', command=command, server=server)
    return "\n  ".join(map(safe, [heading, *lines]))


def _registered(registered: Mapping[str, list[str]], paint: Paint) -> Iterator[str]:
    titles = {
        "keys": tr("keys"),
        "clients": tr("client machines"),
        "controllers": tr("controllers"),
        "professions": tr("professions"),
        "forms": tr("forms"),
        "weapons": tr("weapons"),
        "skills": tr("skills"),
        "charms": tr("charms"),
    }
    column = max(width(titles[kind]) for kind in registered)
    yield paint(tr("a reload would register:"), "bold")
    for kind, names in registered.items():
        yield f"  {pad(titles[kind], column)}  {len(names):>3}  {safe(tr(', ').join(names))}".rstrip()


def _changes(changes: Sequence[Change], against: str, paint: Paint) -> Iterator[str]:
    if not changes:
        yield safe(msg("nothing has changed since {against}", against=against))
        return
    heading = counted(
        "{count} change since {against}:", "{count} changes since {against}:", len(changes), against=against
    )
    yield paint(safe(heading), "bold")
    for file, group in groupby(changes, key=lambda change: change.file):
        yield f"  {safe(file)}"
        for change in group:
            sign, colour = _SIGNS[change.change]
            line = ": ".join(filter(None, [".".join(change.path), _detail(change)]))
            yield "    " + paint(f"{sign} {safe(line)}", colour)


def _detail(change: Change) -> str:
    if change.order:
        return str(msg("the order was {old} and is now {new}", old=change.old, new=change.new))
    if not change.path:
        wholes = {"added": tr("a new file"), "removed": tr("the file is gone"), "changed": tr("the whole file")}
        return wholes[change.change]
    if change.change != "changed":
        value = change.new if change.change == "added" else change.old
        return "" if isinstance(value, dict) else _cut(json_text(value), 0)
    old, new = json_text(change.old), json_text(change.new)
    first_difference = next((at for at, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), 0)
    return f"{_cut(old, first_difference)} -> {_cut(new, first_difference)}"


def _cut(text: str, around: int) -> str:
    if len(text) <= _LONGEST_VALUE:
        return text
    start = max(0, around - _CONTEXT)
    end = start + _LONGEST_VALUE
    return f"{'...' if start else ''}{text[start:end]}{'...' if end < len(text) else ''}"
