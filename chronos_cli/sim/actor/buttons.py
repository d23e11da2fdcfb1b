"""Buttons and keys going down and up, as the inputs that the client sends."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Annotated

from chronos_cli.pack.records.combo import Input
from chronos_cli.pack.records.steps.buttons import ButtonDown, ButtonStep, ButtonUp, Tap
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import KeyedAs

MOUSE_HOLD_MS = 150
KEY_HOLD_MS = 500

_SHORT = {"MOUSE": "MOUSE_CLICK", "KEY": "KEY_PRESS"}
HOLD_MS = {"MOUSE": MOUSE_HOLD_MS, "KEY": KEY_HOLD_MS}
# An input is looked up several times, and the same object is found sooner than an equal one.
_tapped = lru_cache(maxsize=256)(Input)


def _time_left(buttons: "Buttons", now: int) -> Hashable:
    return tuple([(button, at and at - now) for button, at in buttons.down.items()])


@stateful
class Buttons:
    """`down` maps (device, button) to when its hold ripens, or to None once it has."""

    down: Annotated[dict[tuple[str, str], int | None], KeyedAs(_time_left)]

    def __init__(self) -> None:
        self.down = {}

    def take(self, step: ButtonStep, now: int) -> Input | None:
        if isinstance(step, Tap):
            return _tapped(step.sends, step.button)
        assert isinstance(step, ButtonDown | ButtonUp)
        device, button = step.device, step.button
        if isinstance(step, ButtonDown):
            self.down.setdefault((device, button), now + HOLD_MS[device])
            return None
        if (device, button) not in self.down:
            return None
        return Input(f"{device}_HOLD_RELEASE" if self.down.pop((device, button)) is None else _SHORT[device], button)

    def ripen(self, now: int) -> list[Input]:
        ripe = [held for held, at in self.down.items() if at is not None and at <= now]
        self.down |= dict.fromkeys(ripe)
        return [Input(f"{device}_HOLD", button) for device, button in ripe]
