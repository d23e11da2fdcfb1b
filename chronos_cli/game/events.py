"""What can happen on a tick: a class for each event. Its JSON, and what `expect` accepts of it, follow from that.

A field with a default is left out of the JSON while it is None. A `Literal` lists the words that a field can hold.
Three fields are special: `why` is shown as `message`, `span` as a place, and `subject` not at all.
"""

from functools import cache
from typing import Annotated, Any, ClassVar, Literal, cast, get_args, get_origin

from chronos_cli.base.message import Message
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.record import Record, declared_fields, per_class
from chronos_cli.base.span import Span
from chronos_cli.game.name_fields import (
    AbilityName,
    CharmName,
    ClientStateName,
    ClipName,
    FormName,
    OptionalTargetName,
    StateName,
    SubControllerName,
    TargetName,
)

Reason = Literal[
    "window_closed",
    "same_tree",
    "blocked_group",
    "cooldown",
    "condition",
    "no_match",
    "locked",
    "super_armor",
    "not_allowed",
    "busy",
    "airborne",
    "resource",
    "same_form",
]
Cause = Literal[
    "input",
    "derive",
    "pre_input",
    "cancel",
    "force",
    "auto",
    "skill",
    "try_state",
    "control",
    "script",
    "end",
    "move_cancel",
    "error",
    "reload",
    "replaced",
    "attack",
    "cast",
    "dash",
    "hurt",
    "death",
    "handler",
    "override",
    "profession",
]
AimEnding = Literal["confirmed", "timeout", "cancelled", "replaced", "override", "profession", "reload", "death"]
OverrideEnding = Literal["expired", "cancelled", "profession", "reload"]
Outcome = Literal["full", "partial", "immune", "dodged"]
Ending = Literal["expired", "spent", "detonated"]
InputWindow = Literal["derive", "cancel"]
MarkKind = Literal["sound", "particle", "timeline", "named"]
Defence = Literal["held", "parry", "invincible"]

_SPECIAL = {"why": ("message",), "span": ("file", "line", "column"), "subject": ()}


class Event(Record, kw_only=True):
    """`why` and `span` say what caused it; `subject` is the record that it is about."""

    type: ClassVar[str]
    # Not fields here, so that only the events which declare them take them.
    why = cast(Message | None, None)
    span = cast(Span | None, None)
    subject: object = None

    @property
    def fields(self) -> dict[str, Any]:
        """Its own fields, as plain JSON values."""
        return {
            key: value
            for field, key, optional in _own_fields(type(self))
            if (value := getattr(self, field)) is not None or not optional
        }

    def to_json(self) -> dict[str, Any]:
        plain = {"type": self.type, **self.fields}
        if self.why:
            plain["message"] = str(self.why)
        if self.span:
            plain |= {"file": self.span.file, "line": self.span.line, "column": self.span.column}
        return plain


class InputArrived(Event):
    """An input reached the server, or a lock stopped it on the client."""

    type = "input"
    input: str
    value: Annotated[str | int | None, Kind.KEY]


class Entered(Event):
    """A state began. With forms, that is an attack, a cast or a switch."""

    type = "enter"
    state: StateName
    cause: Cause


class Left(Event):
    """A state ended."""

    type = "leave"
    state: StateName
    cause: Cause


class Buffered(Event):
    """A move waits as the pre-input."""

    type = "buffered"
    state: StateName
    form: Annotated[str | None, Kind.FORM] = None


class Dropped(Event):
    """The pre-input will never start."""

    type = "dropped"
    state: StateName
    cause: Cause
    span: Span | None = None


class Refused(Event):
    """Something was asked for and did not start. `missed_by` and `left` are ms."""

    type = "refused"
    reason: Reason
    why: Message | None = None
    span: Span | None = None
    state: Annotated[str | None, Kind.STATE] = None
    form: Annotated[str | None, Kind.FORM] = None
    window: InputWindow | None = None
    missed_by: float | None = None
    left: float | None = None


class TooLate(Event):
    """An input would have completed a chord or a sequence, had it come `missed_by` ms sooner."""

    type = "too_late"
    state: StateName
    missed_by: float
    why: Message | None = None
    span: Span | None = None


class AimStarted(Event):
    """The player began to aim a skill."""

    type = "aim_started"
    skill: Annotated[str, Kind.SKILL]


class AimEnded(Event):
    """Only a skill that was `confirmed` is cast."""

    type = "aim_ended"
    skill: Annotated[str, Kind.SKILL]
    cause: AimEnding


class Executed(Event):
    """One run of a state's execute."""

    type = "execute"
    step: Annotated[str, Kind.EXECUTE]
    state: StateName


class Called(Event):
    """A script called a function that acts on the game."""

    type = "call"
    function: str
    args: list[object]
    target: OptionalTargetName = None


class Hit(Event):
    """A blow was dealt. Only the arena gives what follows `source`. `nominal` is the damage at full strength."""

    type = "hit"
    target: TargetName
    damage: float
    source: str | None = None
    strength: float | None = None
    outcome: Outcome | None = None
    nominal: float | None = None
    critical: bool | None = None
    skill: Annotated[str | None, Kind.MYTHIC_SKILL] = None
    why: Message | None = None


class Died(Event):
    """A body in the arena has no health left."""

    type = "died"
    target: TargetName


class Struck(Event):
    """A blow was aimed at this actor. Only forms give `from`, `damage` and what follows."""

    type = "hurt"
    amount: float
    from_: OptionalTargetName = None
    dodged: bool = False
    damage: float | None = None
    absorbed: float | None = None
    stopped_by: Defence | None = None
    why: Message | None = None


class Failed(Event):
    """A script or a keyframe failed as it ran."""

    type = "error"
    why: Message | None = None
    span: Span | None = None


class ControllerChanged(Event):
    """The actor has another controller, or none."""

    type = "controller_changed"
    controller: Annotated[str | None, Kind.CONTROLLER]


class ProfessionChanged(Event):
    """The actor was given a profession."""

    type = "profession_changed"
    profession: Annotated[str, Kind.PROFESSION]


class OverrideStarted(Event):
    """A controller was put on top, for `duration` ms."""

    type = "override_started"
    controller: Annotated[str, Kind.CONTROLLER]
    duration: float


class OverrideEnded(Event):
    """An override is over, whether it was on top or covered."""

    type = "override_ended"
    controller: Annotated[str, Kind.CONTROLLER]
    cause: OverrideEnding


class Lagged(Event):
    """The server misses the ticks of the next `duration` ms."""

    type = "lag"
    duration: float


class Reloaded(Event):
    """The pack was reloaded."""

    type = "reload"


class ClientStateChanged(Event):
    """A sub-controller changed its state."""

    type = "client_state"
    controller: SubControllerName
    state: ClientStateName
    from_: ClientStateName


class ClipMarkPassed(Event):
    """A clip played past one of its events."""

    type = "clip_event"
    controller: SubControllerName
    clip: ClipName
    kind: MarkKind
    name: str


class ClipEnded(Event):
    """A clip that does not loop reached its end."""

    type = "clip_end"
    controller: SubControllerName
    clip: ClipName


class Matched(Event):
    """Motion matching took up a clip, `time` seconds in."""

    type = "matched"
    controller: SubControllerName
    clip: ClipName
    time: float
    cost: float


class FormChanged(Event):
    """The actor took another form."""

    type = "form_changed"
    form: FormName
    weapon: Annotated[str | None, Kind.WEAPON]


class SkillFired(Event):
    """A skill's wind-up is over, and it takes effect."""

    type = "effect"
    skill: Annotated[str, Kind.SKILL]
    effect_type: str | None


class EffectStarted(Event):
    """A lasting effect began. Which of the last fields it has depends on its type."""

    type = "effect_started"
    effect: str
    target: OptionalTargetName = None
    duration: float = 0
    absorb: float | None = None
    changes: str | None = None
    magnitude: float | None = None
    entity: str | None = None
    count: int | None = None
    height: float | None = None
    stacks: float | None = None


class EffectEnded(Event):
    """A lasting effect ended, or a projectile did after `distance`."""

    type = "effect_ended"
    effect: str
    target: OptionalTargetName = None
    cause: Ending = "expired"
    distance: float | None = None


class KnockedBack(Event):
    """A target was pushed away, to `distance`."""

    type = "knockback"
    target: TargetName
    distance: float


class Moved(Event):
    """A skill moved the actor, to this position."""

    type = "moved"
    source: Annotated[str, Kind.SKILL]
    ahead: float
    aside: float
    up: float


class Equipped(Event):
    """A form put on a charm."""

    type = "equipped"
    charm: CharmName
    form: FormName


class Unequipped(Event):
    """A form took off a charm."""

    type = "unequipped"
    charm: CharmName
    form: FormName


class Unlocked(Event):
    """The actor gained an ability."""

    type = "unlocked"
    ability: AbilityName


EVENTS: dict[str, type[Event]] = {event.type: event for event in Event.__subclasses__()}


def json_key(field: str) -> str:
    """Python has no field called `from`."""
    return field.removesuffix("_")


def json_fields(event: type) -> tuple[str, ...]:
    """Every key that its JSON can have beside `type`."""
    special = [key for field, keys in _SPECIAL.items() if field in declared_fields(event) for key in keys]
    return *(key for _, key, _ in _own_fields(event)), *special


@cache
def fixed_words(key: str) -> tuple[str, ...]:
    """The words that a JSON field of this name can hold in any event. Empty if they are not fixed."""
    hints = [
        hint for event in EVENTS.values() for field, hint in event.__annotations__.items() if json_key(field) == key
    ]
    literals = [part for hint in hints for part in (hint, *get_args(hint)) if get_origin(part) is Literal]
    return tuple(dict.fromkeys(word for literal in literals for word in get_args(literal)))


@per_class
def _own_fields(event: type) -> list[tuple[str, str, bool]]:
    """Each with its JSON key, and whether it is optional."""
    return [
        (field, json_key(field), hasattr(event, field)) for field in declared_fields(event) if field not in _SPECIAL
    ]
