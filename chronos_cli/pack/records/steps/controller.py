"""The steps that act on a controller, most of them as another plugin would."""

from typing import Annotated, Any

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.game.name_fields import ControllerName, StateName
from chronos_cli.pack.records.script_values import plain_number, read_time
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.pack.schema.section import Name, Section


class TryState(Step):
    """Another plugin asks for a state."""

    key = "try_state"
    needs = "controller"
    state: StateName


class Control(Step):
    """Another plugin forces a state. With a `duration` of 0, it lasts as long as the state says."""

    key = "control"
    needs = "controller"
    state: Annotated[Name | None, Kind.STATE]
    duration: float = 0

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        control = entry.section(cls.key)
        return control.name("state"), read_time(control, "for")

    def _written(self) -> object:
        return {"state": self.state and self.state.text, "for": plain_number(self.duration)}


class SetController(Step):
    """The actor gets this controller, once no state runs."""

    key = "set_controller"
    needs = "controller"
    controller: ControllerName


class RemoveController(Step):
    """The actor loses its controller, once no state runs."""

    key = "remove_controller"
    needs = "controller"


class SetProfession(Step):
    """The actor gets this profession, at once."""

    key = "set_profession"
    needs = "controller"
    profession: Annotated[str, Kind.PROFESSION]


class Override(Step):
    """Another plugin puts a controller on top for `duration` real ms. `restore` and `to` say what comes after."""

    key = "override"
    needs = "controller"
    controller: Annotated[Name | None, Kind.CONTROLLER]
    duration: float
    restore: str = "AUTO"
    to: Annotated[Name | None, Kind.CONTROLLER] = None

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        written = entry.section(cls.key)
        duration, restore, to = read_time(written, "for"), written.text("restore"), written.name("to")
        if duration == 0 and isinstance(written.value("for"), str) and not written.is_broken("for"):
            finding = Finding(written.value_span("for"), msg("an override must last some time"), msg("make it longer"))
            written.reject("for", Fault("bad-value", finding))
        if to and restore != "EXPLICIT" and not written.is_broken("restore"):
            message, fix = msg('"to" works only with "restore: EXPLICIT"'), msg('add that, or remove "to"')
            written.reject("to", Fault("bad-value", Finding(written.key_span("to"), message, fix)))
        return written.name("controller"), duration, restore, to

    def _written(self) -> object:
        data = {"controller": self.controller and self.controller.text, "for": plain_number(self.duration)}
        return data | {"restore": self.restore} | ({"to": self.to.text} if self.to else {})


class EndOverride(Step):
    """The top override ends early."""

    key = "end_override"
    needs = "controller"


class CancelAim(Step):
    """The player gives up aiming."""

    key = "cancel_aim"
    needs = "controller"
