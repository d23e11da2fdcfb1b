"""What the trace tells of one body in the arena: where it went, its potion effects, and whom its blows missed."""

from collections.abc import Iterator

from chronos_cli.base.message import Message, msg
from chronos_cli.base.rounding import rounded
from chronos_cli.game.selectors import Miss, Shape
from chronos_cli.game.space import AT_REST
from chronos_cli.sim.arena.frame import BodyFrame

_MOST_MISSES = 3
_SHAPES: dict[Shape, Message] = {
    "radius": msg("the radius"),
    "cone": msg("the cone"),
    "level_cone": msg("the cone"),
    "box": msg("the box"),
    "hit_box": msg("the box"),
    "ring": msg("the ring"),
    "circle": msg("the radius"),
}


class BodyTrace:
    """Give it each frame of one body in turn."""

    def __init__(self) -> None:
        self._place: object = None
        self._potions: dict[str, int] = {}
        self._misses: list[tuple[Shape, Miss]] = []

    def misses(self, frame: BodyFrame, strikes: bool) -> Iterator[Message]:
        """Only while it `strikes`, since a condition may run a selector on every tick."""
        before, self._misses = self._misses, []
        for selection in frame.selections if strikes else ():
            closest = sorted(selection.missed, key=lambda miss: (miss.blocks, miss.degrees))[:_MOST_MISSES]
            self._misses += [(selection.shape, miss) for miss in closest]
        return (_missed(*each) for each in self._misses if each not in before)

    def potions(self, frame: BodyFrame) -> Iterator[Message]:
        before = self._potions
        self._potions = {name: it["level"] for name, it in frame.effects.items() if it["type"] == "potion"}
        for name, level in self._potions.items():
            if before.get(name) != level:
                yield msg("potion effect {name}, level {level}", name=name, level=level)
        yield from (msg("potion effect {name} ends", name=name) for name in before if name not in self._potions)

    def place(self, frame: BodyFrame, eventful: bool) -> Iterator[Message]:
        """A body on its way moves on every tick, so it is shown beside an event, and where it comes to rest."""
        if not eventful and frame.body.velocity != AT_REST:
            return
        shown = frame.to_json()
        if (shown["position"], shown["yaw"]) != self._place:
            self._place = shown["position"], shown["yaw"]
            x, y, z = (rounded(round(blocks, 2)) for blocks in frame.body.position)
            yield msg("at x {x}, y {y}, z {z}, yaw {yaw}", x=x, y=y, z=z, yaw=rounded(round(shown["yaw"], 1)))


def _missed(shape: Shape, miss: Miss) -> Message:
    values = {
        "shape": _SHAPES[shape],
        "target": miss.target,
        "blocks": rounded(miss.blocks),
        "degrees": rounded(miss.degrees),
    }
    if values["blocks"] and values["degrees"]:
        return msg("{shape} misses {target} by {blocks} blocks and {degrees} degrees", **values)
    if values["degrees"]:
        return msg("{shape} misses {target} by {degrees} degrees", **values)
    return msg("{shape} misses {target} by {blocks} blocks", **values)
