"""A line with all its values worked out, ready to be played."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from chronos_cli.mythic import names
from chronos_cli.mythic.attributes import NotSimulatedError, number_of
from chronos_cli.mythic.conditions import Condition, inline_condition
from chronos_cli.mythic.mechanics import Mechanic, Unplayed, is_show, read_mechanic
from chronos_cli.mythic.syntax import Line
from chronos_cli.mythic.targeters import Targeter, read_targeter, unplayed_filters
from chronos_cli.mythic.values import Bounds, bounds, number

COMBAT_TRIGGERS = frozenset({"spawn", "attack", "damaged", "death"})


@dataclass(eq=False)
class MythicAction:
    """`id` tells it from every other line, and `owner` is the skill or mob that writes it. Times are in ticks.

    With a `pause` it is a `delay` line, and with `inline` it calls a list of lines; either has no `mechanic`.
    `every` is its timer's. Health that is reached `once` is that of `=400`. `skipped` has what is not simulated of it.
    """

    id: str
    owner: str
    mechanic: Mechanic | None = None
    pause: int | None = None
    inline: "tuple[MythicAction, ...] | None" = None
    targeter: Targeter | None = None
    aims_at_nobody: bool = False
    triggers: frozenset[str] = COMBAT_TRIGGERS
    every: int = 0
    conditions: tuple[Condition, ...] = ()
    health: Bounds | None = None
    once: bool = False
    chance: float = 1
    power: float = 1
    delay: int = 0
    times: int = 1
    interval: int = 0
    cooldown_seconds: float = 0
    skipped: list[str] = field(default_factory=list)


def read_actions(lines: Iterable[Line], prefix: str, owner: str) -> tuple[MythicAction, ...]:
    return tuple(_action(line, MythicAction(f"{prefix} {index}", owner)) for index, line in enumerate(lines))


def _action(line: Line, action: MythicAction) -> MythicAction:
    _read_trigger(line, action)
    try:
        if line.mechanic.key == "delay":
            action.pause = _pause(line)
            return action
        _read_gates(line, action)
        _read_timing(line, action)
        _read_deed(line, action)
    except NotSimulatedError as error:
        action.mechanic, action.inline = Unplayed(line.mechanic.name.text), None
        action.skipped.append(error.what)
    if is_show(line.mechanic):
        action.skipped.clear()
    return action


def _pause(line: Line) -> int:
    ticks = number(line.words[0].text) if line.words else number_of(line.mechanic, 0, "ticks", "t", "d")
    if ticks is None:
        raise NotSimulatedError(f"delay {line.words[0].text}")
    return max(0, int(ticks))


def _read_trigger(line: Line, action: MythicAction) -> None:
    if line.trigger is None:
        return
    name, _, argument = line.trigger.key.removeprefix("on").partition(":")
    if name != "combat":
        action.triggers = COMBAT_TRIGGERS & {name}
    if name == "timer":
        action.every = max(0, int(number(argument) or 0))
    if not action.triggers and not action.every:
        action.skipped.append(f"~{line.trigger.name.text}")


def _read_gates(line: Line, action: MythicAction) -> None:
    for part in line.conditions:
        try:
            action.conditions += (inline_condition(part, line),)
        except NotSimulatedError as error:
            action.skipped.append(error.what)
    for word in line.words:
        if (chance := number(word.text)) is not None:
            action.chance = chance
        elif health := bounds(word.text):
            action.once = health.low == health.high
            action.health = health._replace(low=0) if action.once else health
        elif word.text.lower() not in ("true", "false"):
            action.skipped.append(word.text)
    action.chance *= number_of(line.mechanic, 1, "chance")


def _read_timing(line: Line, action: MythicAction) -> None:
    part = line.mechanic
    action.delay = max(0, int(number_of(part, 0, "delay")))
    action.interval = max(0, int(number_of(part, 0, "repeatinterval", "repeati")))
    # With no interval, Mythic takes `repeat` for the whole number of runs.
    action.times = max(1, int(number_of(part, 0, "repeat")) + (action.interval > 0))
    action.cooldown_seconds = number_of(part, 0, "cooldown", "cd")
    action.power = number_of(part, 1, "power")


def _read_deed(line: Line, action: MythicAction) -> None:
    called = names.called_skill(line.mechanic)
    if called and called.lines is not None:
        action.inline = read_actions(called.lines, action.id, action.owner)
    else:
        action.mechanic = read_mechanic(line.mechanic)
    if line.targeter is None:
        return
    try:
        action.targeter = read_targeter(line.targeter)
    except NotSimulatedError as error:
        if called is None:
            raise
        # Most are places. The skill still runs, for its lines that have targeters of their own.
        action.aims_at_nobody = True
        action.skipped.append(error.what)
    else:
        action.skipped += unplayed_filters(line.targeter)
