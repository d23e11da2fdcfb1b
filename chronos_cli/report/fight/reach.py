"""Reach from above: a tile for each move that hits, all at one scale. Ahead is up, as in the view of a run."""

from chronos_cli.analysis.balance.figures import Balance, MoveFigures
from chronos_cli.analysis.balance.readings import FigureName
from chronos_cli.base.message import counted
from chronos_cli.game.space import BODY_WIDTH
from chronos_cli.report.fight.links import Links, View
from chronos_cli.report.fight.scales import Scale, round_step
from chronos_cli.report.scene.outlines import outline

# The side of a tile in pages/fight/charts.html.
_SIDE = 120
_SMALLEST_BODY = 2.5


def reach_tiles(balance: Balance, links: Links) -> View | None:
    hitting = {each.weapon: [move for move in each.moves if move.reach is not None] for each in balance.weapons}
    moves = [move for some in hitting.values() for move in some]
    if not moves:
        return None
    ahead = max(2, *(move.reach or 0 for move in moves)) + 1
    rearmost = min((z for move in moves for loop in _loops(move) for _, z in loop), default=0)
    behind = min(ahead, max(1, 0.5 - rearmost))
    half = (ahead + behind) / 2
    x, y = Scale(-half, half, _SIDE, 0), Scale(-behind, ahead, _SIDE, 0)
    cell = max(1, round(round_step(2 * half, 16)))
    lines = range(-int(2 * half / cell) * cell, int(2 * half) + 1, cell)
    grid = [f"M{x(at)} 0V{_SIDE}" for at in lines if abs(at) < half]
    grid += [f"M0 {y(at)}H{_SIDE}" for at in lines if -behind < at < ahead]
    return {
        "grid": "".join(grid),
        "cell": counted("A square is {count} block.", "A square is {count} blocks.", cell),
        "start": y(0),
        "body": max(_SMALLEST_BODY, round(BODY_WIDTH / 4 * _SIDE / half, 1)),
        "weapons": [
            (weapon.id, [_tile(move, FigureName("reach", weapon, move.name), links, x, y) for move in some])
            for weapon, some in hitting.items()
        ],
    }


def _loops(move: MoveFigures) -> list[list[tuple[float, float]]]:
    return [
        [(shape.origin.position.x + x, shape.origin.position.z + z) for x, z in loop]
        for shape in move.shapes
        for loop in outline(shape)
    ]


def _tile(move: MoveFigures, figure: FigureName, links: Links, x: Scale, y: Scale) -> View:
    areas = (
        "".join(
            "M" + " ".join(f"{x(across):g} {y(along):g}" for across, along in loop) + "Z"
            for loop in _loops(move._replace(shapes=(shape,)))
        )
        for shape in move.shapes
    )
    stands = [(0.0, 0.0), *((shape.origin.position.x, shape.origin.position.z) for shape in move.shapes)]
    return {
        "name": move.name,
        "reach": links.to(figure, f"{move.reach:.1f}"),
        "areas": list(dict.fromkeys(areas)),
        "way": "M" + " ".join(f"{x(across)} {y(along)}" for across, along in stands),
        "dummy": y(move.reach or 0),
    }
