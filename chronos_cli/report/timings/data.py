"""Frame data for programs and spreadsheets."""

from collections.abc import Iterable
from typing import Any

from chronos_cli.analysis.timings.frame_data import SINGLE_TIMES, ComboRoute, Link, MoveTiming, Time, Timings, Window
from chronos_cli.base.rounding import rounded
from chronos_cli.report.tables import csv_of, csv_text
from chronos_cli.report.terminal import json_text
from chronos_cli.report.timings.words import path

_LISTS = ("hits", "hit_box", "derive", "cancel", "invincible", "super_armor")
_COLUMNS = (
    *("kind", "name", "inherited_from", "speed"),
    *(f"{name}_{unit}" for name in (*SINGLE_TIMES, *_LISTS) for unit in ("ms", "ticks")),
    *("hits_guessed", "varies", "unknown", "chain", "total_ms", "total_ticks"),
    *("tightest_from", "tightest_to", "tightest_ms", "tightest_ticks", "conditions", "impossible"),
)


def render_json(timings: Timings) -> str:
    whole = {
        timings.kind: timings.id,
        "moves": list(map(_move, timings.moves)),
        "routes": list(map(_route, timings.routes)),
        "routes_left_out": timings.routes_left_out,
    }
    return json_text(whole) + "\n"


def _time(time: Time | None) -> dict[str, float] | None:
    return time and {"ms": rounded(time.ms), "ticks": time.ticks}


def _ends(ticks: range) -> list[int] | None:
    return [ticks[0], ticks[-1]] if ticks else None


def _move(move: MoveTiming) -> dict[str, Any]:
    return {
        "name": move.name,
        "inherited_from": move.inherited_from,
        "speed": move.speed and rounded(move.speed),
        **{name: _time(getattr(move, name)) for name in SINGLE_TIMES},
        "hits": [{"name": hit.name, "ms": rounded(hit.at.ms), "ticks": hit.at.ticks} for hit in move.hits],
        "hits_guessed": move.hits_guessed,
        "windows": [
            {
                "kind": window.kind,
                "ms": [rounded(window.start_ms), rounded(window.end_ms)],
                "ticks": _ends(window.ticks),
                "from_buffer_at": window.from_buffer_at,
            }
            for window in move.windows
        ],
        "varies": move.varies,
        "unknown": {key: str(why) for key, why in move.unknown.items()},
    }


def _link(link: Link) -> dict[str, Any]:
    return {
        "from": link.source,
        "to": link.target,
        "kind": link.kind,
        "open": _time(link.length) if link.open or link.impossible else None,
        "on_ticks": list(map(_ends, link.open)),
        "impossible": link.impossible and str(link.impossible),
    }


def _route(route: ComboRoute) -> dict[str, Any]:
    return {
        "chain": route.chain,
        "moves": route.moves,
        "goto": route.goto,
        "back": route.back,
        "total": _time(route.total),
        "tightest": route.tightest and _link(route.tightest),
        "links": list(map(_link, route.links)),
        "conditions": route.conditions,
        "varies": route.varies,
    }


def render_csv(timings: Timings) -> str:
    return csv_of(_COLUMNS, [*map(_move_row, timings.moves), *map(_route_row, timings.routes)])


def _cells(name: str, time: Time | None) -> dict[str, float]:
    return {f"{name}_{unit}": amount for unit, amount in (_time(time) or {}).items()}


def _joined(parts: Iterable[object]) -> str:
    return " | ".join(map(str, parts))


def _window_cells(name: str, windows: list[Window]) -> dict[str, str]:
    """Two dots, since a spreadsheet takes 6-13 for a date."""
    return {
        f"{name}_ms": _joined(f"{rounded(each.start_ms)}..{rounded(each.end_ms)}" for each in windows),
        f"{name}_ticks": _joined(f"{each.ticks[0]}..{each.ticks[-1]}" if each.ticks else "none" for each in windows),
    }


def _move_row(move: MoveTiming) -> dict[str, object]:
    row: dict[str, object] = {
        "kind": "move",
        "name": csv_text(move.name),
        "inherited_from": csv_text(move.inherited_from),
        "speed": move.speed and rounded(move.speed),
        "hits_ms": _joined(rounded(hit.at.ms) for hit in move.hits),
        "hits_ticks": _joined(hit.at.ticks for hit in move.hits),
        "hits_guessed": "yes" if move.hits_guessed else "",
        "varies": _joined(move.varies),
        "unknown": _joined(move.unknown),
    }
    for name in SINGLE_TIMES:
        row |= _cells(name, getattr(move, name))
    for name in _LISTS[1:]:
        row |= _window_cells(name, [window for window in move.windows if window.kind == name.removesuffix("_box")])
    return row


def _route_row(route: ComboRoute) -> dict[str, object]:
    link = route.tightest
    return {
        "kind": "route",
        "name": csv_text(path(route)),
        "chain": csv_text(route.chain),
        "varies": "total" if route.varies else "",
        "unknown": "" if route.total or route.impossible else "total",
        **_cells("total", route.total),
        "tightest_from": csv_text(link and link.source),
        "tightest_to": csv_text(link and link.target),
        **_cells("tightest", link.length if link else None),
        "conditions": csv_text(_joined(route.conditions)),
        "impossible": csv_text(route.impossible),
    }
