"""The steps of the mouse and the keys."""

from typing import ClassVar

from chronos_cli.game.name_fields import KeyName
from chronos_cli.pack.records.steps.step import Step


class ButtonStep(Step):
    """Something done with a mouse button, a key or a movement."""

    needs = "controller"
    button: str


class Tap(ButtonStep):
    """It sends one input, of the type `sends`."""

    sends: ClassVar[str]


class ButtonDown(ButtonStep):
    """What it sends depends on how long the button stays down."""

    device: ClassVar[str]


class ButtonUp(ButtonStep):
    """It ends a click, a press or a hold."""

    device: ClassVar[str]


class Click(Tap):
    """A short click."""

    key = "click"
    sends = "MOUSE_CLICK"


class Press(Tap):
    """A short press of a key."""

    key = "press"
    sends = "KEY_PRESS"
    button: KeyName


class SendAction(Tap):
    """A jump, a sneak or a sprint."""

    key = "action"
    sends = "ACTION"


class MouseDown(ButtonDown):
    """A mouse button goes down."""

    key = "mouse_down"
    device = "MOUSE"


class MouseUp(ButtonUp):
    """A mouse button comes up."""

    key = "mouse_up"
    device = "MOUSE"


class KeyDown(ButtonDown):
    """A key goes down."""

    key = "key_down"
    device = "KEY"
    button: KeyName


class KeyUp(ButtonUp):
    """A key comes up."""

    key = "key_up"
    device = "KEY"
    button: KeyName
