"""Which frame data differs between two versions of a pack."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from chronos_cli.analysis.timings.frame_data import SINGLE_TIMES, Link, MoveTiming, Time, Timings
from chronos_cli.analysis.timings.subjects import subjects_of, timings_of
from chronos_cli.pack.pack import Pack

Part = Literal["move", "link", "route"]


class Stretch(NamedTuple):
    start_ms: float
    end_ms: float
    ticks: range


# One time, or several hits or windows. It is empty where there is none.
Value = tuple[Time | Stretch, ...] | Literal["unknown", "impossible"]


class TimingChange(NamedTuple):
    """`moves` name the part. Without a `field`, the whole part came or went, and the side that lacks it is None."""

    part: Part
    moves: tuple[str, ...]
    field: str | None
    before: Value | None
    after: Value | None


class Changed(NamedTuple):
    """A controller or a form. One that was added or removed lists no changes."""

    kind: str
    id: str
    status: Literal["changed", "added", "removed"]
    changes: tuple[TimingChange, ...] = ()


class Changes(NamedTuple):
    """With `routes_left_out`, some routes were not compared."""

    revision: str
    changed: tuple[Changed, ...]
    routes_left_out: bool


def changes_since(
    revision: str, before: Pack, after: Pack, subjects: Iterable[tuple[str, str]], max_routes: int
) -> Changes:
    then, now = subjects_of(before), subjects_of(after)
    changed, left_out = [], False
    for kind, name in subjects:
        if name not in then[kind] or name not in now[kind]:
            changed.append(Changed(kind, name, "added" if name in now[kind] else "removed"))
            continue
        old, new = (timings_of(pack, kind, name, max_routes) for pack in (before, after))
        cut_short = bool(old.routes_left_out or new.routes_left_out)
        left_out |= cut_short
        # A route that only one of two shortened lists has may well be in both packs.
        found = [it for it in _differences(old, new) if it.field or it.part == "move" or not cut_short]
        if found:
            changed.append(Changed(kind, name, "changed", tuple(found)))
    return Changes(revision, tuple(changed), left_out)


def _differences(before: Timings, after: Timings) -> Iterator[TimingChange]:
    old, new = _parts(before), _parts(after)
    for key in {**new, **old}:
        if key not in old or key not in new:
            yield TimingChange(*key, None, () if key in old else None, () if key in new else None)
            continue
        for field in {**new[key], **old[key]}:
            was, now = old[key].get(field, ()), new[key].get(field, ())
            if was != now:
                yield TimingChange(*key, field, was, now)


def _parts(timings: Timings) -> dict[tuple[Part, tuple[str, ...]], dict[str, Value]]:
    parts: dict[tuple[Part, tuple[str, ...]], dict[str, Value]] = {
        ("move", (move.name,)): _of_a_move(move) for move in timings.moves
    }
    for link in (link for route in timings.routes for link in route.links):
        parts.setdefault(("link", (link.source, link.target)), {"open": _of_a_link(link)})
    for route in (route for route in timings.routes if len(route.moves) > 1):
        total: Value = (route.total,) if route.total else "impossible" if route.impossible else "unknown"
        parts.setdefault(("route", route.moves), {"total": total})
    return parts


def _of_a_move(move: MoveTiming) -> dict[str, Value]:
    fields: dict[str, Value] = {name: (time,) if (time := getattr(move, name)) else () for name in SINGLE_TIMES}
    fields |= {name: "unknown" for name in SINGLE_TIMES if name in move.unknown}
    # The first hit is the start-up.
    fields["later_hits"] = tuple(hit.at for hit in move.hits[1:])
    for kind in dict.fromkeys(window.kind for window in move.windows):
        fields[kind] = tuple(Stretch(it.start_ms, it.end_ms, it.ticks) for it in move.windows if it.kind == kind)
    return fields


def _of_a_link(link: Link) -> Value:
    return "impossible" if link.impossible else (link.length,) if link.open else ()
