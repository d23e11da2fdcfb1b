"""What the page shows that does not change from tick to tick: the choices, the keys, the bars and unsaved changes."""

from typing import Any

from chronos_cli.base.diagnostic import Diagnostic
from chronos_cli.base.message import tr
from chronos_cli.base.suggest import did_you_mean
from chronos_cli.game.space import BODY_WIDTH
from chronos_cli.play.bars import Bar, Handle, Point, controller_bars, weapon_bars
from chronos_cli.play.keys import JUMP, MOUSE, SNEAK, SPRINT, WAYS, bindings, cap_of
from chronos_cli.play.lineup import Lineup, opponents, players
from chronos_cli.play.workbench import Workbench
from chronos_cli.report.diff import render_diff
from chronos_cli.sim.actor.actor import Actor

_MOST_ERRORS = 20


class Stage:
    """The page names a choice or a handle by its position here, and says which `number` of stage it means."""

    def __init__(self, number: int, bench: Workbench, player: Actor) -> None:
        self.number, self._bench = number, bench
        pack, self._player = bench.pack, player
        self.controller = player.server.controller_id if player.server else None
        self.players, self.opponents = players(pack), opponents(pack)
        self.bindings = bindings(pack, player.settings)
        self.codes = {*MOUSE, *WAYS, JUMP, SNEAK, SPRINT, *(each.code for each in self.bindings)}
        if player.settings.form and pack.forms:
            self._bars = [bar for weapon in pack.forms.weapons.values() for bar in weapon_bars(pack, weapon)]
        else:
            self._bars = controller_bars(pack, self.controller or "")
        found = dict.fromkeys(point.handle for bar in self._bars for point in bar.points())
        self.handles: list[Handle] = list(filter(None, found))
        self._numbers = {handle: number for number, handle in enumerate(self.handles)}

    def to_json(self, lineup: Lineup, script: str | None) -> dict[str, Any]:
        bench = self._bench
        return {
            "type": "stage",
            "number": self.number,
            "pack": bench.root.absolute().name,
            "script": script,
            "players": self.players,
            "opponents": self.opponents,
            "lineup": lineup._asdict(),
            "wall": self._player.settings.server_rules(bench.pack.config).radius,
            "bodyWidth": BODY_WIDTH,
            "codes": sorted(self.codes),
            "keys": self._legend(),
            "bars": list(map(self._bar, self._bars)),
            "errors": list(map(_error, bench.errors[:_MOST_ERRORS])),
            "tuned": len(bench.tunings),
            "diff": render_diff(bench.changes).decode(errors="replace"),
            "shared": list(self._sharing_of_tuned()),
        }

    def _legend(self) -> list[dict[str, Any]]:
        rows = [
            (list(WAYS), tr("walk")),
            (["KeyW", "KeyW"], tr("sprint")),
            ([JUMP], tr("jump")),
            ([SNEAK], tr("sneak")),
        ]
        rows += [([each.code], str(each.label)) for each in self.bindings]
        return [{"keys": [(code, cap_of(code)) for code in codes], "label": label} for codes, label in rows]

    def _bar(self, bar: Bar) -> dict[str, Any]:
        return {
            "name": bar.name,
            "duration": bar.duration and self._point(bar, bar.duration),
            "windows": [
                {"kind": kind, "start": self._point(bar, start), "end": self._point(bar, end)}
                for kind, start, end in bar.windows
            ],
            "marks": [{"kind": kind, "name": name, "at": self._point(bar, at)} for kind, name, at in bar.marks],
        }

    def _point(self, bar: Bar, point: Point) -> dict[str, Any]:
        if point.handle is None:
            return {"ms": point.ms}
        tuning = self._bench.tunings.get(point.handle)
        return {
            "ms": point.ms,
            "handle": self._numbers[point.handle],
            "saved": tuning.saved if tuning else None,
            "shared": str(self._bench.sharing(bar, point.handle) or ""),
        }

    def _sharing_of_tuned(self) -> dict[str, None]:
        tuned = [(bar, at.handle) for bar in self._bars for at in bar.points() if at.handle in self._bench.tunings]
        found = [self._bench.sharing(bar, handle) for bar, handle in tuned if handle]
        return dict.fromkeys(str(message) for message in found if message)


def _error(diagnostic: Diagnostic) -> dict[str, str]:
    span, mend = diagnostic.span, did_you_mean(diagnostic.suggestion) if diagnostic.suggestion else diagnostic.mend
    return {"place": str(span), "rule": diagnostic.rule, "text": str(diagnostic.message), "fix": str(mend or "")}
