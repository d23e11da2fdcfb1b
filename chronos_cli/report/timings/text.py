"""Frame data for people: in a terminal, and as Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from chronos_cli.analysis.timings.frame_data import Timings
from chronos_cli.base.message import msg, tr
from chronos_cli.report.tables import as_markdown, markdown_grid
from chronos_cli.report.terminal import Paint, pad, safe, width, wrap
from chronos_cli.report.timings import words

_NARROWEST, _WIDEST = 80, 120


def render_text(timings: Timings, paint: Paint, columns: int) -> str:
    columns = min(max(columns, _NARROWEST), _WIDEST)
    lines = [paint(safe(words.title(timings)), "bold"), paint(words.units(), "dim"), ""]
    lines += _table([words.headings(), *map(words.row, timings.moves)], paint, columns)
    for note in words.notes(timings):
        lines += [paint(line, "dim") for line in _hanging("", safe(note), columns)]
    lines += ["", *_bars(timings, paint, columns), *_routes(timings, paint, columns)]
    return "\n".join(lines) + "\n"


def _table(rows: list[list[str]], paint: Paint, columns: int) -> Iterator[str]:
    """A name that would push the figures past the edge gets a line of its own."""
    sizes = [max(width(row[at]) for row in rows) for at in range(1, len(rows[0]))]
    room = columns - sum(sizes) - 2 * len(sizes)
    names = [safe(row[0]) for row in rows]
    first = max((width(name) for name in names if width(name) <= room), default=0)
    for name, row in zip(names, rows, strict=True):
        if width(name) > first:
            yield name
        figures = "".join(" " * (size + 2 - width(cell)) + cell for size, cell in zip(sizes, row[1:], strict=True))
        yield paint(pad(name if width(name) <= first else "", first) + figures, "bold" if row is rows[0] else "")


def _bars(timings: Timings, paint: Paint, columns: int) -> Iterator[str]:
    moves = [(move, lanes) for move in timings.moves if (lanes := list(words.lanes(move)))]
    if not moves:
        return
    label = max(width(lane.label) for _, lanes in moves for lane in lanes)
    cells = max(len(lane.bar) for _, lanes in moves for lane in lanes)
    yield paint(tr("windows, one cell a tick from tick 0"), "bold")
    yield from (paint(line, "dim") for line in _packed(words.legend(), "   ", columns))
    for move, lanes in moves:
        remarks = safe(msg("{remarks}", remarks=words.remarks(move)))
        yield ""
        yield f"{paint(safe(move.name), 'bold')}  {paint(remarks, 'dim')}".rstrip()
        for lane in lanes:
            start = f"  {pad(lane.label, label)}  {lane.bar.ljust(cells)}  "
            parts = re.split(r"(?<=[,，、]) ?", lane.figures)
            first, *rest = _packed(parts, " " if ", " in lane.figures else "", columns - width(start))
            yield f"  {pad(lane.label, label)}  {paint(lane.bar.ljust(cells), 'cyan')}  {first}"
            yield from (" " * width(start) + line for line in rest)


def _routes(timings: Timings, paint: Paint, columns: int) -> Iterator[str]:
    for chain, routes in groupby(timings.routes, lambda route: route.chain):
        yield ""
        yield paint(safe(msg('routes of "{chain}"', chain=chain)), "bold")
        for route in routes:
            yield from _hanging("  ", safe(words.path(route)), columns)
            facts = [msg("shortest: {time}", time=words.total(route))]
            if assumption := words.assumption(route):
                facts = [msg("shortest: {time}, {assumption}", time=words.total(route), assumption=assumption)]
            if link := words.tightest(route):
                facts.append(msg("tightest: {link}", link=link))
            for fact in facts:
                lines = _hanging("      ", safe(fact), columns)
                yield from (paint(line, "red" if route.impossible else "dim") for line in lines)


def _hanging(indent: str, text: str, columns: int) -> list[str]:
    first, *rest = wrap(text, columns - len(indent) - 2)
    return [indent + first, *(f"{indent}  {line}" for line in rest)]


def _packed(parts: Sequence[str], gap: str, columns: int) -> list[str]:
    lines = [parts[0]]
    for part in parts[1:]:
        if width(lines[-1] + gap + part) > columns:
            lines.append(part)
        else:
            lines[-1] += gap + part
    return lines


def render_markdown(timings: Timings) -> str:
    blocks = [f"# {as_markdown(words.title(timings))}", as_markdown(words.units())]
    blocks.append(markdown_grid(words.headings(), [list(map(as_markdown, words.row(move))) for move in timings.moves]))
    blocks += map(as_markdown, words.notes(timings))
    bars = []
    for move in timings.moves:
        name = " ".join([as_markdown(move.name), *(f"({as_markdown(remark)})" for remark in words.remarks(move))])
        for at, lane in enumerate(words.lanes(move)):
            bars.append(["" if at else name, as_markdown(lane.label), f"`{lane.bar}`", as_markdown(lane.figures)])
    if bars:
        blocks += [f"## {tr('windows, one cell a tick from tick 0')}", as_markdown(tr(", ").join(words.legend()))]
        blocks.append(markdown_grid([tr("move"), tr("window"), tr("ticks"), tr("time")], bars))
    for chain, routes in groupby(timings.routes, lambda route: route.chain):
        rows = [
            [words.path(route), words.total(route), words.tightest(route) or "-", words.assumption(route) or ""]
            for route in routes
        ]
        blocks.append("## " + as_markdown(msg('routes of "{chain}"', chain=chain)))
        headings = [tr("route"), tr("shortest"), tr("tightest link"), tr("note")]
        blocks.append(markdown_grid(headings, [list(map(as_markdown, row)) for row in rows]))
    return "\n\n".join(blocks) + "\n"
