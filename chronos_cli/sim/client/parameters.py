"""What mixers, transitions and the rig read: the machine's parameters, and behind them the player's facts."""

import math
from collections.abc import Iterable, Mapping
from typing import Annotated

from chronos_cli.anim.vectors import Vector
from chronos_cli.aria.values import Value, from_json, to_number
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.rounding import rounded
from chronos_cli.game.facts import Facts, Hand
from chronos_cli.pack.records.client import Parameter
from chronos_cli.pack.records.rig import Number, Point
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Cosmetic, Fixed, KeyedWhen

# A smoothed value only nears its target. This close it arrives, so that `pace == 0` comes true.
_ARRIVED = 1e-9

ParameterValue = float | bool | tuple[float, ...]


@stateful
class Parameters:
    """What curves have `driven` stands in front of a parameter's own value. `phases` are those of the sync groups."""

    declared: Fixed[Mapping[str, Parameter]]
    # The actor's own, handed over anew on each tick.
    facts: Cosmetic[Facts]
    driven: Mapping[str, float]
    # Exit times count from entry, so a phase reaches play only through a curve.
    phases: Annotated[dict[str, float], KeyedWhen(lambda parameters: parameters.driven)]
    _values: dict[str, ParameterValue]
    _targets: dict[str, ParameterValue]

    def __init__(self, declared: Mapping[str, Parameter], facts: Facts) -> None:
        self.declared = declared
        self.facts = facts
        self._values = {name: self._typed(name, it.default) for name, it in declared.items()}
        self.driven, self.phases, self._targets = {}, {}, {}

    def assign(self, values: Mapping[str, ParameterValue]) -> None:
        for name, value in values.items():
            parameter = self.declared.get(name)
            if parameter and (parameter.type == "vector") == isinstance(value, tuple):
                smoothed = parameter.type in ("float", "vector") and parameter.smooth > 0
                (self._targets if smoothed else self._values)[name] = self._typed(name, value)

    def own_values(self) -> Mapping[str, ParameterValue]:
        return dict(self._values)

    def copy_in(self, values: Mapping[str, ParameterValue], facts: Facts) -> None:
        """Another machine's values, which are smoothed already."""
        self._values, self.facts = dict(values), facts

    def smooth(self) -> None:
        for name, target in tuple(self._targets.items()):
            value, kept = self._values[name], math.exp(-TICK_MS / self.declared[name].smooth)
            if isinstance(value, tuple) and isinstance(target, tuple):
                value = tuple(_nearer(part, goal, kept) for part, goal in zip(value, target, strict=True))
            elif isinstance(value, float) and isinstance(target, float):
                value = _nearer(value, target, kept)
            self._values[name] = value
            if value == target:
                del self._targets[name]

    def use_triggers(self, names: Iterable[str]) -> None:
        for name in names:
            if name in self.declared and self.declared[name].type == "trigger":
                self._values[name] = False

    def has(self, name: str) -> bool:
        return name in self._values or name in Facts._fields

    def value(self, name: str) -> Value:
        if name in self._values:
            value = self.driven.get(name, self._values[name])
            return from_json(list(value)) if isinstance(value, tuple) else value
        fact = getattr(self.facts, name) if name in Facts._fields else None
        return from_json(fact._asdict() if isinstance(fact, Hand) else fact)

    def number(self, name: str) -> float:
        return to_number(self.value(name))

    def own_float(self, name: str) -> float | None:
        value = self._values.get(name)
        return value if isinstance(value, float) else None

    def amount(self, number: Number) -> float:
        return self.number(number.text) if isinstance(number, Name) else number

    def point(self, point: Point) -> Vector | str:
        """A name that is no vector parameter comes back as it is: it is a bone's."""
        parts = self._values.get(point.text) if isinstance(point, Name) else tuple(map(self.amount, point))
        if isinstance(parts, tuple):
            return parts[0], parts[1], parts[2]
        assert isinstance(point, Name)
        return point.text

    def to_json(self) -> dict[str, float | bool | list[float]]:
        values = {**self._values, **self.driven} if self.driven else self._values
        return {
            name: it if isinstance(it, bool) else list(map(rounded, it)) if isinstance(it, tuple) else rounded(it)
            for name, it in values.items()
        }

    def _typed(self, name: str, value: ParameterValue) -> ParameterValue:
        if isinstance(value, tuple):
            return tuple(map(float, value))
        return float(value) if self.declared[name].type == "float" else bool(value)


def _nearer(value: float, target: float, kept: float) -> float:
    left = (value - target) * kept
    return target if abs(left) < _ARRIVED else target + left
