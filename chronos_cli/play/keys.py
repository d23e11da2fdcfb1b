"""What each key does. A key is named as a browser names it, such as `KeyW`; the mouse has `LEFT` and `RIGHT`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.base.message import Message, msg
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Input
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.forms import CastSkill, Dash, Parry, SwitchForm, WeaponAttack
from chronos_cli.pack.records.steps.general import SetFacts
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.play.items import hotbar
from chronos_cli.report.playback.terms import CLICKS

MOUSE = ("LEFT", "RIGHT")
WAYS = {"KeyW": "forward", "KeyA": "left", "KeyS": "back", "KeyD": "right"}
JUMP, SNEAK, SPRINT = "Space", "ShiftLeft", "ControlLeft"
SPRINTS = {"KeyW": "SPRINT", "KeyA": "SPRINT_LEFT", "KeyS": "SPRINT_BACK", "KeyD": "SPRINT_RIGHT"}

# The game's names for which the browser's do not follow by `code_of`'s patterns.
_CODES = {
    "APOSTROPHE": "Quote",
    "GRAVE_ACCENT": "Backquote",
    "MENU": "ContextMenu",
    "LEFT_SUPER": "MetaLeft",
    "RIGHT_SUPER": "MetaRight",
    **{way.upper(): f"Arrow{way}" for way in ("Left", "Right", "Up", "Down")},
}
# What is printed on a key, where that is not its code.
_CAPS: dict[str, Message | str] = {
    **CLICKS,
    JUMP: msg("Space"),
    "Backquote": "`",
    "Minus": "-",
    "Equal": "=",
    "BracketLeft": "[",
    "BracketRight": "]",
    "Backslash": "\\",
    "Semicolon": ";",
    "Quote": "'",
    "Comma": ",",
    "Period": ".",
    "Slash": "/",
    "Add": "+",
    "Subtract": "-",
    "Multiply": "*",
    "Divide": "/",
    "Decimal": ".",
    "ArrowLeft": "←",
    "ArrowRight": "→",
    "ArrowUp": "↑",
    "ArrowDown": "↓",
    "Escape": "Esc",
    "Control": "Ctrl",
    "Meta": "Win",
    "ContextMenu": "Menu",
    "PrintScreen": "PrtSc",
    **{name.replace(" ", ""): name for name in ("Page Up", "Page Down", "Caps Lock", "Num Lock", "Scroll Lock")},
}
_FORM_KEYS: dict[str, tuple[Step, Message]] = {
    "LEFT": (WeaponAttack("normal"), msg("attack")),
    "RIGHT": (Parry(), msg("parry")),
    "KeyC": (WeaponAttack("up"), msg("attack upward")),
    "KeyX": (WeaponAttack("down"), msg("attack downward")),
    "KeyQ": (CastSkill("soul"), msg("soul skill")),
    "KeyE": (CastSkill("spirit1"), msg("spirit skill 1")),
    "KeyR": (CastSkill("spirit2"), msg("spirit skill 2")),
    "KeyF": (Dash(), msg("dash")),
}


class Binding(NamedTuple):
    """A key of the pack, which has either an id in keybinding.yml, or a step: that of a form, or a change of item."""

    code: str
    label: Message | str
    key_id: str | None = None
    step: Step | None = None


def bindings(pack: Pack, player: Scenario) -> list[Binding]:
    if player.form is None:
        own = [Binding(code_of(key.text), key_id, key_id) for key_id, key in pack.keybinding.keys.items()]
        profession = pack.professions.get(player.profession.text) if player.profession else None
        free = [code for number in range(1, 10) if (code := f"Digit{number}") not in {each.code for each in own}]
        items = zip(free, hotbar(pack, profession).items() if profession else (), strict=False)
        return [*own, *(Binding(code, name, step=SetFacts(facts)) for code, (name, facts) in items)]
    slots = enumerate(pack.forms.slots[:9] if pack.forms else ())
    return [
        *(Binding(code, label, step=step) for code, (step, label) in _FORM_KEYS.items()),
        *(Binding(f"Digit{number + 1}", form.text, step=SwitchForm(number)) for number, form in slots),
    ]


def code_of(physical_key: str) -> str:
    """`Q` is `KeyQ`, `LEFT_ALT` is `AltLeft`, and `KP_1` is `Numpad1`."""
    name = physical_key.strip().upper()
    if len(name) == 1:
        return f"Digit{name}" if name.isdigit() else f"Key{name}"
    words = name.replace("KP_", "NUMPAD_").title().split("_")
    return _CODES.get(name) or "".join(words[::-1] if words[0] in ("Left", "Right") else words)


def cap_of(code: str) -> str:
    """What is printed on the key, and which one it is if a keyboard has two."""
    if twin := re.fullmatch(r"(Shift|Control|Alt|Meta)(Left|Right)", code):
        cap = cap_of(twin[1])
        return str(msg("Left {key}", key=cap) if twin[2] == "Left" else msg("Right {key}", key=cap))
    if code.startswith("Numpad"):
        return str(msg("Numpad {key}", key=cap_of(code.removeprefix("Numpad"))))
    return str(_CAPS.get(code) or re.sub(r"^(Key|Digit)(?=.$)", "", code))


def caps_of(wanted: Input, keys: Mapping[str, str]) -> str:
    """How the player makes this input. `keys` has the code for each key id."""
    if wanted.type == "ACTION":
        twice = {action: f"{cap_of(code)} {cap_of(code)}" for code, action in SPRINTS.items()}
        return twice.get(wanted.value) or cap_of(JUMP if wanted.value == "JUMP" else SNEAK)
    cap = cap_of(keys.get(wanted.value, wanted.value) if wanted.type.startswith("KEY") else wanted.value)
    if wanted.type.endswith("_RELEASE"):
        return str(msg("let go of {key}", key=cap))
    return str(msg("hold {key}", key=cap)) if wanted.type.endswith("_HOLD") else cap
