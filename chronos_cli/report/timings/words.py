"""Frame data in words and bars, as the text and the Markdown both show it. Nothing here is escaped yet."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.analysis.timings.frame_data import ComboRoute, Link, MoveTiming, Time, Timings, Window
from chronos_cli.base.message import Message, counted, msg, show_number, tr

BAR_CELLS = 32
_MOST_HITS_LISTED = 6
# ASCII, since a Chinese console draws block and box characters two cells wide.
_MARKS = {"hit": "H", "derive": "D", "cancel": "C", "invincible": "I", "super_armor": "A"}


class Lane(NamedTuple):
    label: str
    bar: str
    figures: str


def title(timings: Timings) -> Message:
    return title_of(timings.kind, timings.id)


def title_of(kind: str, name: str) -> Message:
    if kind == "form":
        return msg('frame data of form "{name}"', name=name)
    return msg('frame data of controller "{name}"', name=name)


def units() -> str:
    return tr("times are real ms after speed, with ticks of 50 ms in brackets")


def legend() -> list[str]:
    return [
        tr("X hit"),
        tr("? possible hit"),
        tr("H hit box"),
        tr("D derive"),
        tr("C cancel"),
        tr("I invincible"),
        tr("A super armour"),
        tr("M move cancel"),
        tr(". the move is running"),
    ]


def headings() -> list[str]:
    return [tr("move"), tr("duration"), tr("start-up"), tr("hits"), tr("recovery"), tr("move cancel"), tr("cooldown")]


def row(move: MoveTiming) -> list[str]:
    unknown, guess = tr("unknown"), "?" * move.hits_guessed
    paced = "~" * ("speed" in move.varies)
    timed = "~" * bool(paced or "duration" in move.varies)
    cooldown = unknown if "cooldown" in move.unknown else _time(move.cooldown, "~" * ("cooldown" in move.varies))
    if move.duration is None:
        return [move.name, unknown, "", "", "", "", cooldown]
    return [
        move.name,
        _time(move.duration, timed),
        _time(move.startup, guess + paced),
        f"{guess}{len(move.hits)}" if move.hits else "-",
        _time(move.recovery, guess + timed),
        _time(move.move_cancel, paced),
        cooldown,
    ]


def notes(timings: Timings) -> Iterator[Message]:
    if any(move.varies for move in timings.moves):
        yield msg("~ varies: a script gives it, and this is its value for a new player")
    if any(move.hits_guessed for move in timings.moves):
        yield msg(
            "? no execute step attacks directly, so calls to other code, such as a MythicMobs skill, count as hits"
        )
    if any(move.duration and not move.hits for move in timings.moves):
        yield msg("- none: a move without a hit has no start-up and no recovery")
    for move in timings.moves:
        for key, why in move.unknown.items():
            yield msg('"{key}" of "{move}" is unknown: {why}', key=key, move=move.name, why=why)


def remarks(move: MoveTiming) -> list[Message]:
    found = [msg('from "{controller}"', controller=move.inherited_from)] if move.inherited_from else []
    if move.speed not in (None, 1):
        found.append(msg("speed {speed}", speed=move.speed))
    if (scale := _ticks_a_cell(move)) > 1:
        found.append(msg("{ticks} ticks a cell", ticks=scale))
    return found


def lanes(move: MoveTiming) -> Iterator[Lane]:
    if move.duration is None:
        return
    if move.hits:
        listed = [_time(hit.at) for hit in move.hits]
        if len(listed) > _MOST_HITS_LISTED:
            listed[3:-1] = ["..."]
        ticks = [range(hit.at.ticks, hit.at.ticks + 1) for hit in move.hits]
        yield Lane(tr("hits"), _bar(move, ticks, "?" if move.hits_guessed else "X"), tr(", ").join(listed))
    labels = {
        "hit": tr("hit box"),
        "derive": tr("derive"),
        "cancel": tr("cancel"),
        "invincible": tr("invincible"),
        "super_armor": tr("super armour"),
    }
    for kind, label in labels.items():
        if windows := [window for window in move.windows if window.kind == kind]:
            bar = _bar(move, [window.ticks for window in windows], _MARKS[kind])
            yield Lane(label, bar, tr(", ").join(map(_window, windows)))
    if move.move_cancel:
        bar = _bar(move, [range(move.move_cancel.ticks, move.duration.ticks + 1)], "M")
        yield Lane(tr("move cancel"), bar, _time(move.move_cancel))
    if not (move.hits or move.windows or move.move_cancel):
        yield Lane(tr("duration"), _bar(move, [], ""), _time(move.duration))


def path(route: ComboRoute) -> str:
    joints = {"auto": "-AUTO->", "force": "-FORCE->"}
    kinds = [link.kind for link in route.links] + [""] * len(route.moves)
    steps = [f"{joints.get(kind, '->')} {name}" for kind, name in zip(kinds, route.moves[1:], strict=False)]
    loops = [f"({key}: {name})" for key, name in (("goto", route.goto), ("back", route.back)) if name is not None]
    return " ".join([route.moves[0], *steps, *loops])


def total(route: ComboRoute) -> str:
    if route.total is None:
        return tr("impossible") if route.impossible else tr("unknown")
    return _time(route.total, "~" * route.varies)


def tightest(route: ComboRoute) -> Message | None:
    link = route.tightest
    if link is None:
        return None
    names = {"source": link.source, "target": link.target}
    if link.impossible:
        return msg("{source} -> {target} is impossible: {why}", why=link.impossible, **names)
    return _open_link(link, length=_time(link.length), ticks=list(map(_ticks, link.open)), **names)


def assumption(route: ComboRoute) -> Message | None:
    if not route.conditions or route.total is None:
        return None
    return counted(
        "if the condition of {names} holds",
        "if the conditions of {names} hold",
        len(route.conditions),
        names=route.conditions,
    )


def _open_link(link: Link, **values: object) -> Message:
    if link.kind == "pre_input":
        return msg("{source} -> {target} is open for {length} as a pre-input, at {ticks}", **values)
    return msg("{source} -> {target} is open for {length}, at {ticks}", **values)


def _ms(ms: float) -> str:
    return show_number(round(ms, 1))


def _time(time: Time | None, mark: str = "") -> str:
    return "-" if time is None else f"{mark}{_ms(time.ms)} ({time.ticks}t)"


def _ticks(ticks: range) -> str:
    if not ticks:
        return tr("on no tick")
    return f"{ticks[0]}t" if len(ticks) == 1 else f"{ticks[0]}-{ticks[-1]}t"


def _window(window: Window) -> str:
    figures = f"{_ms(window.start_ms)}-{_ms(window.end_ms)} ({_ticks(window.ticks)})"
    return str(msg("{window} by buffer_at", window=figures)) if window.from_buffer_at else figures


def _last_tick(move: MoveTiming) -> int:
    """A skill's effect may come after its cast."""
    return max(move.duration.ticks if move.duration else 0, move.hits[-1].at.ticks if move.hits else 0)


def _ticks_a_cell(move: MoveTiming) -> int:
    return math.ceil((_last_tick(move) + 1) / BAR_CELLS)


def _bar(move: MoveTiming, spans: list[range], mark: str) -> str:
    scale = _ticks_a_cell(move)
    running = (move.duration.ticks if move.duration else 0) // scale + 1
    cells = list(("." * running).ljust(_last_tick(move) // scale + 1))
    for span in filter(None, spans):
        for cell in range(span[0] // scale, span[-1] // scale + 1):
            cells[cell] = mark
    return "".join(cells)
