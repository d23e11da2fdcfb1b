"""Buttons and keys going down and up, as the inputs that the client sends."""

from chronos_cli.pack.records.combo import Input

MOUSE_HOLD_MS = 150
KEY_HOLD_MS = 500

TAPS = {"click": "MOUSE_CLICK", "press": "KEY_PRESS", "action": "ACTION"}
_SHORT = {"MOUSE": "MOUSE_CLICK", "KEY": "KEY_PRESS"}
HOLD_MS = {"MOUSE": MOUSE_HOLD_MS, "KEY": KEY_HOLD_MS}

STEP_KINDS = frozenset({*TAPS, "mouse_down", "mouse_up", "key_down", "key_up"})


class Buttons:
    """`down` maps (device, button) to when its hold ripens, or to None once it has."""

    def __init__(self) -> None:
        self.down: dict[tuple[str, str], int | None] = {}

    def fork(self) -> "Buttons":
        twin = Buttons()
        twin.down = self.down.copy()
        return twin

    def take(self, kind: str, button: str, now: int) -> Input | None:
        if kind in TAPS:
            return Input(TAPS[kind], button)
        device, motion = kind.upper().split("_")
        if motion == "DOWN":
            self.down.setdefault((device, button), now + HOLD_MS[device])
            return None
        if (device, button) not in self.down:
            return None
        return Input(f"{device}_HOLD_RELEASE" if self.down.pop((device, button)) is None else _SHORT[device], button)

    def ripen(self, now: int) -> list[Input]:
        ripe = [held for held, at in self.down.items() if at is not None and at <= now]
        self.down |= dict.fromkeys(ripe)
        return [Input(f"{device}_HOLD", button) for device, button in ripe]
