"""What the server does: with inputs, states, blows and controllers."""

from typing import Annotated, Literal

from chronos_cli.base.message import Message
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.span import Span
from chronos_cli.game.events.event import Event
from chronos_cli.game.name_fields import OptionalTargetName, StateName, TargetName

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
InputWindow = Literal["derive", "cancel"]
Defence = Literal["held", "parry", "invincible"]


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
