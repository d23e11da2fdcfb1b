"""The values that mixers and transitions read: the machine's parameters, and behind them the player's facts."""

import math
from collections.abc import Iterable, Mapping

from chronos_cli.aria.values import Value, from_json, to_number
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.rounding import rounded
from chronos_cli.game.facts import Facts, Hand
from chronos_cli.pack.records.client import Parameter
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Cosmetic, Fixed

# A smoothed value only nears its target. This close it arrives, so that `pace == 0` comes true.
_ARRIVED = 1e-9


@stateful
class Parameters:
    declared: Fixed[Mapping[str, Parameter]]
    # The actor's own, handed over anew on each tick.
    facts: Cosmetic[Facts]
    _values: dict[str, float | bool]
    _targets: dict[str, float]

    def __init__(self, declared: Mapping[str, Parameter], facts: Facts) -> None:
        self.declared = declared
        self.facts = facts
        self._values = {name: self._typed(name, it.default) for name, it in declared.items()}
        self._targets = {}

    def assign(self, values: Mapping[str, float | bool]) -> None:
        for name, value in values.items():
            if name not in self.declared:
                continue
            if self.declared[name].type == "float" and self.declared[name].smooth > 0:
                self._targets[name] = float(value)
            else:
                self._values[name] = self._typed(name, value)

    def smooth(self) -> None:
        for name, target in tuple(self._targets.items()):
            left = (self._values[name] - target) * math.exp(-TICK_MS / self.declared[name].smooth)
            if abs(left) < _ARRIVED:
                left = 0.0
                del self._targets[name]
            self._values[name] = target + left

    def use_triggers(self, names: Iterable[str]) -> None:
        for name in names:
            if name in self.declared and self.declared[name].type == "trigger":
                self._values[name] = False

    def has(self, name: str) -> bool:
        return name in self._values or name in Facts._fields

    def value(self, name: str) -> Value:
        if name in self._values:
            return self._values[name]
        fact = getattr(self.facts, name) if name in Facts._fields else None
        return from_json(fact._asdict() if isinstance(fact, Hand) else fact)

    def number(self, name: str) -> float:
        return to_number(self.value(name))

    def to_json(self) -> dict[str, float | bool]:
        return {name: value if isinstance(value, bool) else rounded(value) for name, value in self._values.items()}

    def _typed(self, name: str, value: float | bool) -> float | bool:
        return float(value) if self.declared[name].type == "float" else bool(value)
