"""A frame as JSON. The simulator is type-checked against this, and `expect` accepts these keys."""

from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from chronos_cli.base.name_kind import Kind
from chronos_cli.game.name_fields import FormName


class FormsJson(TypedDict, total=False):
    """What forms add."""

    targets: Annotated[dict[str, dict[str, Any]], Kind.TARGET]
    form: FormName
    weapon: Annotated[str | None, Kind.WEAPON]
    resources: dict[str, float]
    effects: dict[str, Any]
    combo: int
    position: dict[str, float] | list[float]
    projectiles: list[dict[str, Any]]
    stats: dict[str, float]


class ArenaJson(FormsJson, total=False):
    """What the arena adds. There, `position` is a list."""

    velocity: list[float]
    yaw: float
    on_ground: bool
    selectors: list[dict[str, Any]]


class ExtendedJson(TypedDict, total=False):
    """What the client adds, each only where it applies."""

    params: Annotated[dict[str, float | bool | list[float]], Kind.PARAMETER]
    pose: Annotated[dict[str, Any], Kind.BONE]
    joints: Annotated[dict[str, list[float]], Kind.BONE]
    root_motion: list[float]
    rig_targets: list[dict[str, Any]]
    viewers: dict[str, dict[str, Any]]


class _EveryFrameJson(TypedDict):
    tick: int
    ms: int
    controller: Annotated[str | None, Kind.CONTROLLER]
    state: Annotated[str | None, Kind.STATE]
    state_time: float | None
    windows: list[str]
    aiming: Annotated[str | None, Kind.SKILL]
    client: Annotated[dict[str, dict[str, Any]], Kind.SUB_CONTROLLER]
    move_limit: float
    locks: list[str]
    vars: Mapping[str, Any]
    health: float
    events: list[dict[str, Any]]


class FrameJson(_EveryFrameJson, ArenaJson, ExtendedJson):
    """Any frame has `targets` if the script does."""


# Under the second, a script lists events that must not happen.
EVENT_KEYS = ("events", "no_events")
EXPECT_KEYS = tuple(each for key in FrameJson.__annotations__ for each in (EVENT_KEYS if key == "events" else [key]))
