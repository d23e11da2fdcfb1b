"""A move sheet for each weapon: its combo tree, and each move's bar and figures."""

from collections.abc import Iterator

from chronos_cli.analysis.balance.figures import Advantage, Balance, MoveFigures, WeaponFigures
from chronos_cli.analysis.balance.readings import FigureName
from chronos_cli.analysis.balance.settings import WeaponName
from chronos_cli.analysis.timings.frame_data import MoveTiming, Time, Timings
from chronos_cli.analysis.timings.subjects import timings_of
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import msg, tr
from chronos_cli.pack.pack import Pack
from chronos_cli.report.balance import words
from chronos_cli.report.fight.combos import combo_tree
from chronos_cli.report.fight.links import Links, View, unlinked
from chronos_cli.report.fight.scales import Scale
from chronos_cli.report.timings.words import notes

_WINDOWS = {
    "hit": msg("hit box"),
    "derive": msg("derive"),
    "cancel": msg("cancel"),
    "invincible": msg("invincible"),
    "super_armor": msg("super armour"),
}
# A move this many times as long as the median, such as a stance, is cut off so as not to crush the rest.
_LONGEST_BAR = 4


def move_sheets(pack: Pack, balance: Balance, links: Links) -> list[View]:
    """All bars have one scale, so that weapons can be compared."""
    timed = [(each, timings_of(pack, each.weapon.kind, each.weapon.id, 0)) for each in balance.weapons]
    ends = sorted(_end(move) for _, timings in timed for move in timings.moves if move.duration) or [0]
    longest = min(ends[-1], _LONGEST_BAR * max(ends[len(ends) // 2], 10))
    scale = Scale(0, max(1, longest) * TICK_MS, 0, 100)
    return [_sheet(pack, figures, timings, scale, len(timed), links) for figures, timings in timed]


def _sheet(pack: Pack, figures: WeaponFigures, timings: Timings, scale: Scale, victims: int, links: Links) -> View:
    weapon = figures.weapon
    tree = combo_tree(pack, weapon)
    held = pack.forms.forms[weapon.id].weapon if weapon.kind == "form" and pack.forms else None
    measured = {move.name: move for move in figures.moves}
    inputs: dict[str, tuple[object, ...]] = {}
    for move, made in sorted((each for branch in tree for each in branch.inputs()), key=lambda each: len(each[1])):
        inputs.setdefault(move, made)
    rows = []
    for timing in timings.moves:
        # Frame data names an attack after its weapon too, since a charm may give the form another.
        name = timing.name.removeprefix(f"{held.text}/") if held else timing.name
        row = {"name": name, "inputs": inputs.get(name, ()), "bar": _bar(timing, scale), **_times(timing)}
        rows.append(row | _figures(weapon, measured.get(name), victims, links))
    # The note on moves without a hit explains a mark of the terminal's table.
    said = [note for note in notes(timings) if not note.template.startswith("-")]
    return {"name": weapon.id, "tree": [it.view() for it in tree], "ruler": scale.marks(), "rows": rows, "notes": said}


def _end(timing: MoveTiming) -> int:
    """A skill's effect may come after its cast."""
    return max([timing.duration.ticks if timing.duration else 0, *(hit.at.ticks for hit in timing.hits)])


def _times(timing: MoveTiming) -> View:
    """In the ms of whole ticks, as the bar is. The marks are those that the notes of frame data explain."""

    def shown(time: Time | None, key: str, *varying: str) -> str:
        if key in timing.unknown:
            return tr("unknown")
        guess = "?" * (timing.hits_guessed and key == "hits")
        return guess + "~" * any(it in timing.varies for it in varying) + str(time.ticks * TICK_MS) if time else "–"

    return {
        "startup": shown(timing.startup, "hits", "speed"),
        "recovery": shown(timing.recovery, "hits", "speed", "duration"),
        "duration": shown(timing.duration, "duration", "speed", "duration"),
        "cooldown": shown(timing.cooldown, "cooldown", "cooldown"),
    }


def _bar(timing: MoveTiming, scale: Scale) -> View | None:
    """Places are in percent of the ruler."""
    if timing.duration is None:
        return None
    end = timing.duration.ticks

    def place(tick: int) -> float:
        return min(100, scale(tick * TICK_MS))

    def stretch(first: int, last: int) -> tuple[float, float]:
        left = place(min(first, end))
        return left, round(place(min(last, end)) - left, 1)

    phases = [("running", 0, end)]
    if timing.startup:
        first, last = timing.startup.ticks, end - (timing.recovery.ticks if timing.recovery else 0)
        phases = [("startup", 0, first), ("active", first, max(first, last)), ("recovery", last, end)]
    windows = [
        (kind, label, [stretch(each[0], each[-1]) for each in open_ticks])
        for kind, label in _WINDOWS.items()
        if (open_ticks := [window.ticks for window in timing.windows if window.kind == kind and window.ticks])
    ]
    if timing.move_cancel:
        windows.append(("move_cancel", msg("move cancel"), [stretch(timing.move_cancel.ticks, end)]))
    return {
        "phases": [(kind, *stretch(first, stop)) for kind, first, stop in phases if stop > first],
        "hits": list(dict.fromkeys(place(hit.at.ticks) for hit in timing.hits if hit.at.ticks * TICK_MS <= scale.high)),
        "guessed": timing.hits_guessed,
        "windows": windows,
        "cut": _end(timing) * TICK_MS > scale.high,
    }


def _figures(weapon: WeaponName, move: MoveFigures | None, victims: int, links: Links) -> View:
    if move is None:
        return {"run": None, "reach": unlinked("–"), "travel": unlinked("–"), "advantage": []}
    reach = unlinked("–", move.doubts)
    if move.reach is not None:
        reach = links.to(FigureName("reach", weapon, move.name), f"{move.reach:.1f}")
    travel = links.to(FigureName("travel", weapon, move.name), f"{move.travel:.1f}")
    advantage = list(_advantages(weapon, move, victims, links))
    return {"run": travel["run"], "reach": reach, "travel": travel, "advantage": advantage}


def _advantages(weapon: WeaponName, move: MoveFigures, victims: int, links: Links) -> Iterator[View]:
    """Victims who fare alike share a line, which opens the run of the first."""
    alike: dict[object, list[Advantage]] = {}
    for each in move.advantage:
        alike.setdefault((each.ticks, each.punish and each.punish.move, bool(each.doubts)), []).append(each)
    for first, *rest in alike.values():
        names = [each.victim.id for each in (first, *rest)]
        yield {
            "ticks": links.to(FigureName("advantage", weapon, move.name, first.victim), words.signed(first.ticks)),
            "victims": msg("on {name}", name=names) if len(names) < victims else "",
            "punish": first.punish and first.punish.move,
        }
