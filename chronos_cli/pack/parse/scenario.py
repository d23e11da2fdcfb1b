"""Reads a simulate script."""

import math

from chronos_cli.base.clock import first_tick_at
from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.game.facts import Facts
from chronos_cli.game.targets import Target
from chronos_cli.pack.parse.arena import PLAYED_BY, read_arena, read_spawn
from chronos_cli.pack.records.scenario import (
    DEFAULT_TAIL_MS,
    LONGEST_RUN_MS,
    Entrant,
    Floor,
    HandlerAnswer,
    Latency,
    Scenario,
)
from chronos_cli.pack.records.script_values import read_facts, read_time
from chronos_cli.pack.records.steps.catalog import STEPS
from chronos_cli.pack.records.steps.general import Expect
from chronos_cli.pack.records.steps.step import TimedStep
from chronos_cli.pack.records.viewers import DetailLevel, ViewerSettings, read_viewer
from chronos_cli.pack.schema.section import Name, Section

_STEP_OPTIONS = ("at", "every", "times", "by", "within", "throughout")


def read_scenario(top: Section) -> Scenario:
    steps = tuple(step for entry in top.sections("timeline") for step in _steps(entry))
    clips = top.section("clips")
    arena = read_arena(top)
    entering = {} if arena is None else {target.text("name"): target for target in top.sections("targets")}
    scenario = Scenario(
        file=top.span.file,
        steps=steps,
        until=_until(top, steps),
        pack=top.name("pack"),
        controller=top.name("controller"),
        client=top.name("client"),
        form=top.name("form"),
        profession=top.name("profession"),
        model=top.name("model"),
        seed=top.integer("seed"),
        facts=Facts(**read_facts(top.section("player"))),
        variables=top.value("vars") or {},
        targets=_targets(top),
        clips={clip: read_time(clips, clip) for clip in clips.written()},
        bones=top.names("bones"),
        joints=top.names("joints"),
        root_bone=top.name("root_bone"),
        ground=_floor(top.section("ground")),
        viewers=_viewers(top),
        lod=_detail_levels(top),
        latency=_latency(top),
        handlers=_handlers(top.section("handlers")),
        arena=arena,
        bot=top.text("bot") or None,
        reaction=read_time(top, "reaction"),
        entrants={name: _entrant(target) for name, target in entering.items()},
    )
    fighters = {name: _fighter(target, scenario) for name, target in entering.items() if _fights(target)}
    return scenario._replace(fighters=fighters)


def _entrant(target: Section) -> Entrant:
    health = target.number("health") if target.has("health") and target.has("mob") else None
    return Entrant(read_spawn(target), target.optional_number("yaw"), target.flag("fixed"), target.name("mob"), health)


def _fights(target: Section) -> bool:
    return not target.node.keys().isdisjoint(PLAYED_BY)


def _fighter(target: Section, scenario: Scenario) -> Scenario:
    return Scenario(
        file=scenario.file,
        controller=target.name("controller"),
        form=target.name("form"),
        profession=target.name("profession"),
        seed=scenario.seed,
        facts=_fighter_facts(target),
        variables=target.value("vars") or {},
        clips=scenario.clips,
        latency=_latency(target),
        handlers=scenario.handlers,
        arena=scenario.arena,
        bot=target.text("bot") or None,
        reaction=read_time(target, "reaction"),
    )


def _fighter_facts(target: Section) -> Facts:
    written = read_facts(target.section("player"))
    health = target.number("health") if target.has("health") else written.get("health", Facts().health)
    return Facts(**{"max_health": health or Facts().max_health, **written, "health": health})


def _until(top: Section, steps: tuple[TimedStep, ...]) -> float:
    ends = [(timed.last_at + (timed.step.length if isinstance(timed.step, Expect) else 0), timed) for timed in steps]
    if top.has("until"):
        until, span = read_time(top, "until"), top.value_span("until")
    else:
        until, span = max(
            ((end + DEFAULT_TAIL_MS, timed.step.span) for end, timed in ends), default=(DEFAULT_TAIL_MS, top.span)
        )
    if until > LONGEST_RUN_MS:
        message = msg("this run is longer than {limit} hours of game time", limit=LONGEST_RUN_MS // 3_600_000)
        top.reject("until", Fault("limit-exceeded", Finding(span, message, msg("shorten it"))))
        return 0
    for end, timed in ends:
        step = timed.step
        if isinstance(step, Expect) and first_tick_at(timed.last_at if step.mode == "within" else end) > first_tick_at(
            until
        ):
            message = msg(
                'this expectation reaches {end} ms, but "until" ends the run at {until} ms', end=end, until=until
            )
            finding = Finding(
                step.span, message, msg('raise "until", or remove it'), effect=msg("it could never be checked")
            )
            top.reading.faults.append(Fault("bad-value", finding))
    return until


def _steps(entry: Section) -> list[TimedStep]:
    if all(key in _STEP_OPTIONS for key in entry.node):
        finding = Finding(entry.span, msg("this step does nothing"), msg('add what happens, such as "click: LEFT"'))
        entry.reading.faults.append(Fault("missing-key", finding))
    at, every = read_time(entry, "at"), read_time(entry, "every")
    if entry.has("every") and every < 1:
        message = msg("a step can repeat once a millisecond at most")
        entry.reject(
            "every", Fault("bad-value", Finding(entry.value_span("every"), message, msg("repeat it less often")))
        )
    times = (entry.integer("times") or None) if entry.has("every") else 1
    kinds = [key for key in entry.written() if key in STEPS]
    return [TimedStep(at, STEPS[kind].read(entry), every, times) for kind in kinds]


def _targets(top: Section) -> tuple[Target, ...]:
    targets: dict[str, Target] = {}
    for target in top.sections("targets"):
        name, health = target.text("name"), target.number("health")
        if name in targets and target.has("name"):
            finding = Finding(
                target.value_span("name"), msg('two targets are named "{name}"', name=name), msg("rename one")
            )
            top.reading.faults.append(Fault("duplicate-id", finding))
        targets[name] = Target(
            name, target.number("distance"), math.remainder(target.number("angle"), 360), health, health
        )
    return tuple(targets.values())


def _handlers(written: Section) -> dict[str, HandlerAnswer]:
    return {key: HandlerAnswer(Name(key, written.key_span(key)), written.text(key)) for key in written.written()}


def _floor(ground: Section) -> Floor:
    heights = ground.section("heights")
    steps = {Name(foot, heights.key_span(foot)): heights.number(foot) for foot in heights.written()}
    return Floor(ground.number("slope"), ground.number("towards"), steps)


def _viewers(top: Section) -> tuple[ViewerSettings, ...]:
    viewers: dict[str, ViewerSettings] = {}
    for written in top.sections("viewers"):
        viewer = read_viewer(written)
        if viewer.name in viewers and written.has("name"):
            message = msg('two viewers are named "{name}"', name=viewer.name)
            written.reject(
                "name", Fault("duplicate-id", Finding(written.value_span("name"), message, msg("rename one")))
            )
        viewers[viewer.name] = viewer
    return tuple(viewers.values())


def _detail_levels(top: Section) -> tuple[DetailLevel, ...]:
    levels: list[DetailLevel] = []
    for level in top.sections("lod"):
        within = level.number("within") if level.has("within") else math.inf
        if levels and within <= levels[-1].within and not level.is_broken("within"):
            message = msg("this level is never used, since the one above reaches as far")
            finding = Finding(level.value_span("within"), message, msg("list the levels from near to far"))
            level.reject("within", Fault("bad-value", finding))
        if not level.is_broken("within"):
            levels.append(
                DetailLevel(within, level.integer("depth") if level.has("depth") else None, level.integer("every"))
            )
    return tuple(levels)


def _latency(top: Section) -> Latency:
    if isinstance(top.value("latency"), dict):
        latency = top.section("latency")
        return Latency(latency.number("up"), latency.number("down"), latency.number("jitter"))
    return Latency(top.number("latency") / 2, top.number("latency") / 2)
