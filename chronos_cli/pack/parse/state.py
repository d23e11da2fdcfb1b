"""Reads a controller's state."""

from chronos_cli.pack.records.state import Cooldown, Execute, Range, State, client_state_key_of
from chronos_cli.pack.schema.section import Section


def read_state(state_id: str, owner: str, state: Section) -> State:
    conditions, windows = state.section("conditions"), state.section("windows")
    return State(
        id=state_id,
        owner=owner,
        sub_controller=state.optional_text("controller"),
        client_state=state.optional_text(client_state_key_of(state)),
        duration=state.script("duration"),
        speed=state.script("speed"),
        buffer_at=state.integer("buffer_at"),
        move_cancel=state.integer("move_cancel"),
        move_cancel_fresh_input=state.flag("move_cancel_fresh_input"),
        charge=state.flag("charge"),
        group=state.text("group"),
        condition=conditions.script("expression"),
        blocked_groups=conditions.texts("blocked_group"),
        cooldown=_cooldown(state.section("cooldown")),
        windows={kind: _ranges(window) for kind, window in windows.entries()},
        invincible_tag_duration=windows.section("invincible").integer("invincible_tag_duration"),
        executes=tuple(_execute(name, step) for name, step in state.section("execute").entries()),
        source=state,
    )


def _cooldown(cooldown: Section) -> Cooldown | None:
    return Cooldown(cooldown.script("time"), cooldown.text("group"), cooldown) if cooldown.flag("enable") else None


def _ranges(window: Section) -> tuple[Range, ...]:
    parts = window.sections("ranges") if "ranges" in window.node else [window]
    ends = [(part.optional_number("start"), part.optional_number("end"), part) for part in parts]
    return tuple(Range(start, end, part) for start, end, part in ends if start is not None and end is not None)


def _execute(name: str, step: Section) -> Execute:
    loop = step.section("loop")
    return Execute(
        name=name,
        at=step.integer("at"),
        expression=step.script("expression"),
        handler=step.optional_text("handler"),
        runs=loop.integer("count") or 1,
        interval=loop.integer("interval"),
        real_time=loop.text("time_domain") == "REAL",
        max_per_tick=loop.integer("max_per_tick"),
        catch_up=loop.text("catch_up"),
        on_error=loop.text("on_error"),
        source=step,
    )
