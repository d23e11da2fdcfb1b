"""A simulate script: what to play, in what world, and the timeline. "Script" alone means Aria here."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from chronos_cli.base.clock import first_tick_at
from chronos_cli.game.facts import Facts
from chronos_cli.game.space import Vector
from chronos_cli.game.targets import Target
from chronos_cli.pack.records.config import Config, ServerRules
from chronos_cli.pack.records.steps.step import TimedStep
from chronos_cli.pack.records.viewers import DetailLevel, ViewerSettings
from chronos_cli.pack.schema.section import Name

LONGEST_RUN_MS = 24 * 60 * 60 * 1000
DEFAULT_TAIL_MS = 2000
DEFAULT_REACTION_MS = 250
# The name of the player in the arena.
PLAYER = "player"
# Alone in a list of bones, it stands for every bone of the model.
ALL_BONES = "all"


class Entrant(NamedTuple):
    """How a target enters the arena, beside its distance and angle."""

    spawn: Vector | None = None
    yaw: float | None = None
    fixed: bool = False
    mob: Name | None = None
    # What the script gives a mob instead of its own.
    health: float | None = None


class Latency(NamedTuple):
    up: float = 0
    down: float = 0
    jitter: float = 0


class HandlerAnswer(NamedTuple):
    """What another plugin's handler says each time that an execute calls it."""

    handler: Name
    answer: str


class Floor(NamedTuple):
    """A script's `ground`, on which a rig plants feet."""

    slope: float = 0
    towards: float = 0
    heights: Mapping[Name, float] = {}


class Scenario(NamedTuple):
    """`file` is the name that people see. `bones` and `joints` may be empty, or the one word `all`."""

    file: str
    steps: tuple[TimedStep, ...] = ()
    until: float = DEFAULT_TAIL_MS
    pack: Name | None = None
    controller: Name | None = None
    client: Name | None = None
    form: Name | None = None
    profession: Name | None = None
    model: Name | None = None
    seed: int = 0
    facts: Facts = Facts()
    variables: Mapping[str, Any] = {}
    targets: tuple[Target, ...] = ()
    clips: Mapping[str, float] = {}
    bones: tuple[Name, ...] = ()
    joints: tuple[Name, ...] = ()
    root_bone: Name | None = None
    ground: Floor = Floor()
    viewers: tuple[ViewerSettings, ...] = ()
    lod: tuple[DetailLevel, ...] = ()
    latency: Latency = Latency()
    handlers: Mapping[str, HandlerAnswer] = {}
    # The keys of `[server]` that the script changes. None without an arena.
    arena: Mapping[str, Any] | None = None
    # Both go by the name of a target. A fighter has settings of its own, as the player has.
    entrants: Mapping[str, Entrant] = {}
    fighters: Mapping[str, "Scenario"] = {}
    # Who plays it, if not the script alone, and how many ms late that bot sees the other side.
    bot: str | None = None
    reaction: float = DEFAULT_REACTION_MS

    @property
    def last_tick(self) -> int:
        return first_tick_at(self.until)

    def server_rules(self, config: Config) -> ServerRules:
        """`[server]`, with what the script changes of it."""
        return config.server._replace(**self.arena or {})
