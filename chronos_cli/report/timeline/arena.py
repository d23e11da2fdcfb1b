"""What the timeline page draws of an arena, beyond the values of its frames: the wall, and each run of a selector."""

from typing import Any

from chronos_cli.base.rounding import rounded
from chronos_cli.game.space import BODY_WIDTH
from chronos_cli.report.scene.outlines import Loop, outline
from chronos_cli.report.terminal import safe
from chronos_cli.scenario.playback import Playback
from chronos_cli.sim.frame import Frame


class ArenaRecording:
    """Bodies are numbered as the script has them, after the player."""

    def __init__(self, playback: Playback) -> None:
        self._bodies = {name: number for number, name in enumerate(playback.session.world.actors)}
        self._wall = playback.scenario.server_rules(playback.pack.config).radius
        self._outlines: dict[tuple[Loop, ...], int] = {}
        self._selections: list[dict[str, Any]] = []

    def add(self, frame: Frame) -> None:
        for name, number in self._bodies.items():
            body = frame.dummies.get(name) or frame.rivals.get(name, frame).arena
            self._selections += [
                {
                    "tick": frame.tick,
                    "by": number,
                    "origin": list(map(rounded, selection.origin.position)),
                    "outline": self._outlines.setdefault(outline(selection), len(self._outlines)),
                    "inside": [self._bodies[found] for found in selection.inside],
                }
                for selection in (body.selections if body else ())
            ]

    def to_json(self) -> dict[str, Any]:
        return {
            "targets": list(map(safe, self._bodies))[1:],
            "wall": self._wall,
            "bodyWidth": BODY_WIDTH,
            "outlines": list(self._outlines),
            "selections": self._selections,
        }
