"""The frame data that has changed since a revision, in each format."""

from collections.abc import Iterator
from typing import Any

from chronos_cli.analysis.timings.changes import Changes, Stretch, TimingChange, Value
from chronos_cli.analysis.timings.frame_data import Time
from chronos_cli.base.message import msg, show_number, tr
from chronos_cli.base.rounding import rounded
from chronos_cli.report.tables import Block, csv_of, csv_text
from chronos_cli.report.terminal import json_text
from chronos_cli.report.timings.words import title_of, units

_COLUMNS = ("kind", "id", "part", "name", "field", "status", "before", "after", "ticks_more")


def change_blocks(changes: Changes) -> Iterator[Block]:
    notes = [units() if changes.changed else tr("no frame data has changed")]
    if changes.routes_left_out:
        notes.append(tr("some routes were not compared; raise --max-routes"))
    yield Block(msg("frame data changed since {revision}", revision=changes.revision), notes=notes)
    headings = tr("move"), tr("what"), tr("before"), tr("now"), tr("ticks")
    for kind, name, status, found in changes.changed:
        rows = list(map(_row, found))
        yield Block(title_of(kind, name), headings, rows, () if rows else [_status_words()[status]])


def changes_json(changes: Changes) -> str:
    changed = [
        {"kind": kind, "id": name, "status": status, "changes": list(map(_change_data, found))}
        for kind, name, status, found in changes.changed
    ]
    whole = {"revision": changes.revision, "changed": changed, "routes_left_out": changes.routes_left_out}
    return json_text(whole) + "\n"


def changes_csv(changes: Changes) -> str:
    rows: list[dict[str, object]] = []
    for kind, name, status, found in changes.changed:
        owner = {"kind": kind, "id": csv_text(name)}
        rows += [{**owner, **_cells(change)} for change in found] or [{**owner, "status": status}]
    return csv_of(_COLUMNS, rows)


def _status(change: TimingChange) -> str:
    return "added" if change.before is None else "removed" if change.after is None else "changed"


def _status_words() -> dict[str, str]:
    return {"added": tr("added"), "removed": tr("removed")}


def _ticks_more(change: TimingChange) -> int | None:
    match change.before, change.after:
        case (Time(_, before),), (Time(_, after),):
            return after - before
        case (Stretch(_, _, earlier),), (Stretch(_, _, later),):
            return len(later) - len(earlier)
    return None


def _row(change: TimingChange) -> list[str]:
    name = " > ".join(change.moves)
    if change.field is None:
        part = {"move": tr("move"), "link": tr("link"), "route": tr("route")}[change.part]
        return [name, part, "", _status_words()[_status(change)], ""]
    fields = {
        "duration": tr("duration"),
        "startup": tr("start-up"),
        "later_hits": tr("later hits"),
        "recovery": tr("recovery"),
        "move_cancel": tr("move cancel"),
        "cooldown": tr("cooldown"),
        "open": tr("time for the input"),
        "total": tr("shortest"),
    }
    words, more = {"unknown": tr("unknown"), "impossible": tr("impossible"), "": "-"}, _ticks_more(change)
    before, after = (words.get(text, text) for text in map(_shown, (change.before, change.after)))
    field = fields.get(change.field) or str(msg("{kind} window", kind=change.field))
    return [name, field, before, after, "" if more is None else f"{more:+}" if more else "0"]


def _shown(value: Value | None) -> str:
    return value if isinstance(value, str) else ", ".join(map(_item_text, value or ()))


def _item_text(item: Time | Stretch) -> str:
    if isinstance(item, Time):
        return f"{show_number(item.ms)} ({item.ticks})"
    ticks = f"{item.ticks[0]}..{item.ticks[-1]}" if item.ticks else "-"
    return f"{show_number(item.start_ms)}..{show_number(item.end_ms)} ({ticks})"


def _cells(change: TimingChange) -> dict[str, object]:
    return {
        "part": change.part,
        "name": csv_text(" > ".join(change.moves)),
        "field": change.field,
        "status": _status(change),
        "before": _shown(change.before),
        "after": _shown(change.after),
        "ticks_more": _ticks_more(change),
    }


def _change_data(change: TimingChange) -> dict[str, Any]:
    before, after = (
        value if value is None or isinstance(value, str) else list(map(_item_data, value))
        for value in (change.before, change.after)
    )
    return {**change._asdict(), "before": before, "after": after, "status": _status(change)}


def _item_data(item: Time | Stretch) -> dict[str, Any]:
    if isinstance(item, Time):
        return {"ms": rounded(item.ms), "ticks": item.ticks}
    ticks = [item.ticks[0], item.ticks[-1]] if item.ticks else None
    return {"ms": [rounded(item.start_ms), rounded(item.end_ms)], "ticks": ticks}
