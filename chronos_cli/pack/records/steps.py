"""What a simulate script can do: a class for each step, which reads it from a script and writes it back."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.record import Record, declared_fields
from chronos_cli.base.span import Span
from chronos_cli.game.name_fields import AbilityName, CharmName, ControllerName, KeyName, StateName, name_fields
from chronos_cli.pack.records.script_values import plain_data, plain_number, read_facts, read_time
from chronos_cli.pack.schema.section import Name, Section
from chronos_cli.source.tree import Map

NOWHERE = Span.of_file("")

# By its key in a script.
STEPS: dict[str, type["Step"]] = {}


class Step(Record, kw_only=True):
    """`span` is the place of its value. `needs` is what the actor must have for it to mean anything.

    `by` is who takes it, if the script says. Otherwise the player does.
    """

    key: ClassVar[str]
    needs: ClassVar[Literal["controller", "form"] | None] = None
    span: Span = NOWHERE
    by: Name | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "key" in vars(cls):
            STEPS[cls.key] = cls

    @classmethod
    def read(cls, entry: Section) -> Self:
        return cls(*cls._read(entry), span=entry.value_span(cls.key), by=entry.name("by"))

    def to_data(self) -> dict[str, Any]:
        """As a script has it, without the time."""
        return {self.key: self._written()}

    def names(self) -> Iterator[tuple[Kind, Name]]:
        """Each name in it, after its kind."""
        for field, kind in name_fields(type(self)).items():
            value = getattr(self, field)
            if isinstance(value, Mapping):
                yield from ((kind, name) for name in value)
            elif value is not None:
                yield kind, value if isinstance(value, Name) else Name(value, self.span)

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        """Its own fields. Most steps have one text, or nothing and are written as `true`."""
        return (entry.text(cls.key),) if cls._own_fields() else ()

    def _written(self) -> object:
        return next((plain_data(getattr(self, field)) for field in self._own_fields()), True)

    @classmethod
    def _own_fields(cls) -> list[str]:
        return [field for field in declared_fields(cls) if field not in declared_fields(Step)]


class TimedStep(NamedTuple):
    """A step on a timeline. `times` is None for one that repeats until the end."""

    at: float
    step: Step
    every: float = 0
    times: int | None = 1

    @property
    def last_at(self) -> float:
        return self.at + self.every * ((self.times or 1) - 1)

    def to_data(self) -> dict[str, Any]:
        by = {"by": self.step.by.text} if self.step.by else {}
        data = {"at": plain_number(self.at), **by, **self.step.to_data()}
        if self.every:
            data["every"] = plain_number(self.every)
            if self.times is not None:
                data["times"] = self.times
        return data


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


class FormInput(Step):
    """What a player with forms sends to the server."""

    needs = "form"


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


class SetFacts(Step):
    """Some facts change."""

    key = "set"
    facts: Mapping[str, Any]

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        return (read_facts(entry.section(cls.key)),)


class Hurt(Step):
    """A blow is aimed at the actor."""

    key = "hurt"
    amount: float
    attacker: Annotated[Name | None, Kind.TARGET] = None

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        if not isinstance(entry.value(cls.key), dict):
            return (entry.number(cls.key),)
        blow = entry.section(cls.key)
        return blow.number("amount"), blow.name("from")

    def _written(self) -> object:
        return {"amount": self.amount, "from": self.attacker.text} if self.attacker else self.amount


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


class Lag(Step):
    """The server misses the ticks of the next `duration` ms."""

    key = "lag"
    duration: float

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        return (read_time(entry, cls.key),)

    def _written(self) -> object:
        return plain_number(self.duration)


class Reload(Step):
    """The server loads the pack at `path`, or the same one again."""

    key = "reload"
    path: str | None = None

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        path = entry.value(cls.key)
        return (path if isinstance(path, str) else None,)

    def _written(self) -> object:
        return True if self.path is None else self.path


class SwitchForm(FormInput):
    """Asks for the form in a slot."""

    key = "switch_form"
    slot: int

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        return (entry.integer(cls.key),)


class WeaponAttack(FormInput):
    """An attack with the form's weapon."""

    key = "attack"
    direction: str


class CastSkill(FormInput):
    """Casts the form's skill in a slot."""

    key = "cast"
    slot: str


class Dash(FormInput):
    """A dash, which breaks a wind-up."""

    key = "dash"


class Parry(FormInput):
    """Opens the parry window."""

    key = "parry"


class Equip(Step):
    """Puts on a charm."""

    key = "equip"
    needs = "form"
    charm: CharmName


class Unequip(Step):
    """Takes off a charm."""

    key = "unequip"
    needs = "form"
    charm: CharmName


class Unlock(Step):
    """Grants an ability."""

    key = "unlock"
    needs = "form"
    ability: AbilityName


class SetParameters(Step):
    """Some of the client's parameters change."""

    key = "param"
    values: Annotated[Mapping[Name, float | bool | tuple[float, ...]], Kind.PARAMETER]

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        written = entry.section(cls.key)
        return ({Name(key, written.key_span(key)): _parameter_value(written, key) for key in written.written()},)

    def _written(self) -> object:
        return {name.text: plain_data(value) for name, value in self.values.items()}


class Expect(Step):
    """A part of a frame, wanted at one time, or within or throughout `length` ms."""

    key = "expect"
    wanted: Map
    mode: Literal["at", "within", "throughout"] = "at"
    length: float = 0

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        mode = next((mode for mode in ("within", "throughout") if entry.has(mode)), "at")
        return entry.section(cls.key).node, mode, 0 if mode == "at" else read_time(entry, mode)

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | ({} if self.mode == "at" else {self.mode: plain_number(self.length)})


def _parameter_value(values: Section, key: str) -> float | bool | tuple[float, ...]:
    if isinstance(values.value(key), list):
        return values.numbers(key) or (0, 0, 0)
    return values.flag(key) if isinstance(values.value(key), bool) else values.number(key)
