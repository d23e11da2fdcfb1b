"""A simulate script: what to play, in what world, and the timeline. "Script" alone means Aria here."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from chronos_cli.base.clock import TICK_MS, first_tick_at
from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.game.facts import Facts, Hand
from chronos_cli.game.targets import Target
from chronos_cli.pack.schema.section import Name, Section

LONGEST_RUN_MS = 24 * 60 * 60 * 1000
DEFAULT_TAIL_MS = 2000
_UNITS = (("ms", 1), ("s", 1000), ("t", TICK_MS), ("", 1))
_STEP_OPTIONS = ("at", "every", "times", "within", "throughout")


class Hurt(NamedTuple):
    amount: float
    attacker: Name | None


class Control(NamedTuple):
    state: Name | None
    duration: float


class Expectation(NamedTuple):
    """`mode` is `at`, `within` or `throughout`; `length` is the span's ms."""

    wanted: Mapping[str, Any]
    mode: str
    length: float


class Step(NamedTuple):
    """`kind` is the step's key. `times` is None for a step that repeats until the end. `span` is the value's."""

    at: float
    kind: str
    value: Any
    span: Span
    every: float = 0
    times: int | None = 1

    @property
    def last_at(self) -> float:
        return self.at + self.every * ((self.times or 1) - 1)


class Latency(NamedTuple):
    up: float = 0
    down: float = 0
    jitter: float = 0


class Scenario(NamedTuple):
    """`file` is the name that people see. `bones` is empty for no pose, and may be the one word `all`."""

    file: str
    steps: tuple[Step, ...] = ()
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
    root_bone: Name | None = None
    latency: Latency = Latency()

    @property
    def last_tick(self) -> int:
        return first_tick_at(self.until)


def read_scenario(top: Section) -> Scenario:
    steps = tuple(step for entry in top.sections("timeline") for step in _steps(entry))
    clips = top.section("clips")
    return Scenario(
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
        facts=Facts(**_facts(top.section("player"))),
        variables=top.value("vars") or {},
        targets=_targets(top),
        clips={clip: _time(clips, clip) for clip in clips.written()},
        bones=top.names("bones"),
        root_bone=top.name("root_bone"),
        latency=_latency(top),
    )


def _time(owner: Section, key: str) -> float:
    written = owner.value(key)
    if not isinstance(written, str):
        return owner.number(key)
    unit, scale = next(pair for pair in _UNITS if written.rstrip().endswith(pair[0]))
    return round(float(written.rstrip().removesuffix(unit)) * scale, 6)


def _until(top: Section, steps: tuple[Step, ...]) -> float:
    ends = [(step.last_at + (step.value.length if step.kind == "expect" else 0), step) for step in steps]
    if top.has("until"):
        until, span = _time(top, "until"), top.value_span("until")
    else:
        until, span = max(
            ((end + DEFAULT_TAIL_MS, step.span) for end, step in ends), default=(DEFAULT_TAIL_MS, top.span)
        )
    if until > LONGEST_RUN_MS:
        message = msg("this run is longer than {limit} hours of game time", limit=LONGEST_RUN_MS // 3_600_000)
        top.reject("until", Fault("limit-exceeded", Finding(span, message, msg("shorten it"))))
        return 0
    for end, step in ends:
        if step.kind == "expect" and first_tick_at(
            step.last_at if step.value.mode == "within" else end
        ) > first_tick_at(until):
            message = msg(
                'this expectation reaches {end} ms, but "until" ends the run at {until} ms', end=end, until=until
            )
            finding = Finding(
                step.span, message, msg('raise "until", or remove it'), effect=msg("it could never be checked")
            )
            top.reading.faults.append(Fault("bad-value", finding))
    return until


def _steps(entry: Section) -> list[Step]:
    if all(key in _STEP_OPTIONS for key in entry.node):
        finding = Finding(entry.span, msg("this step does nothing"), msg('add what happens, such as "click: LEFT"'))
        entry.reading.faults.append(Fault("missing-key", finding))
    at, every = _time(entry, "at"), _time(entry, "every")
    if entry.has("every") and every < 1:
        message = msg("a step can repeat once a millisecond at most")
        entry.reject(
            "every", Fault("bad-value", Finding(entry.value_span("every"), message, msg("repeat it less often")))
        )
    times = (entry.integer("times") or None) if entry.has("every") else 1
    kinds = [key for key in entry.written() if key not in _STEP_OPTIONS]
    return [Step(at, kind, _step_value(entry, kind), entry.value_span(kind), every, times) for kind in kinds]


def _step_value(entry: Section, kind: str) -> Any:
    inner = entry.section(kind)
    match kind:
        case "set":
            return _facts(inner)
        case "hurt":
            return (
                Hurt(inner.number("amount"), inner.name("from"))
                if isinstance(entry.value(kind), dict)
                else Hurt(entry.number(kind), None)
            )
        case "control":
            return Control(inner.name("state"), _time(inner, "for"))
        case "param":
            return {Name(key, inner.key_span(key)): _parameter_value(inner, key) for key in inner.written()}
        case "expect":
            mode = next((mode for mode in ("within", "throughout") if entry.has(mode)), "at")
            return Expectation(inner.node, mode, 0 if mode == "at" else _time(entry, mode))
        case "switch_form":
            return entry.integer(kind)
        case "reload" | "remove_controller" | "dash" | "parry":
            return entry.value(kind)
    return entry.text(kind)


def _parameter_value(values: Section, key: str) -> float | bool:
    return values.flag(key) if isinstance(values.value(key), bool) else values.number(key)


def _facts(written: Section) -> dict[str, Any]:
    return {key: _fact(written, key) for key in written.written()}


def _fact(facts: Section, key: str) -> Any:
    value = facts.value(key)
    if key in ("swing", "using"):
        hand = facts.section(key)
        return Hand(hand.text("hand"), hand.optional_text("item")) if isinstance(value, dict) else None
    if key in ("ladder", "riding"):
        return facts.text(key) if value else None
    if key == "permissions":
        return facts.texts(key)
    return facts.number(key) if type(value) in (int, float) else value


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


def _latency(top: Section) -> Latency:
    if isinstance(top.value("latency"), dict):
        latency = top.section("latency")
        return Latency(latency.number("up"), latency.number("down"), latency.number("jitter"))
    return Latency(top.number("latency") / 2, top.number("latency") / 2)
