"""Steps that need the arena, or that name somebody who is not in it."""

from collections.abc import Iterator, Sequence

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.records.scenario import PLAYER, Scenario
from chronos_cli.pack.records.steps.arena import BODY_FACTS, Face, Walk, body_fact_fault
from chronos_cli.pack.records.steps.general import Expect, Hurt, SetFacts
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.pack.schema.section import Name


def arena_step_faults(step: Step, scenario: Scenario) -> Iterator[Fault]:
    if scenario.arena is None:
        if step.by or isinstance(step, Walk | Face):
            key, span = ("by", step.by.span) if step.by else (step.key, step.span)
            message = msg('"{key}" works only in the arena', key=key)
            yield Fault("bad-value", Finding(span, message, msg('add "arena: true" to the script')))
        return
    if step.by:
        yield from _taker_faults(step, step.by, scenario)
    if isinstance(step, Face) and step.target:
        yield from unknown_body(step.target, scenario)
    elif isinstance(step, SetFacts):
        yield from (body_fact_fault(Name(fact, step.span)) for fact in step.facts if fact in BODY_FACTS)


def unknown_body(name: Name, scenario: Scenario) -> Iterator[Fault]:
    names = _bodies(scenario)
    # A target without a name has its own diagnostic.
    if name.text not in names and "" not in names:
        message = msg('there is no target "{name}"', name=name.text)
        mend = msg('name one of the script\'s "targets", or add this one there')
        yield Fault("bad-value", Finding(name.span, message, mend, suggest(name.text, names)))


def _bodies(scenario: Scenario) -> Sequence[str]:
    return [*([] if scenario.arena is None else [PLAYER]), *(target.name for target in scenario.targets)]


def _taker_faults(step: Step, by: Name, scenario: Scenario) -> Iterator[Fault]:
    if isinstance(step, Expect):
        mend = msg('expect it under "targets", as in "expect: {example}"', example="{targets: {rival: {state: cut}}}")
        yield Fault("bad-value", Finding(by.span, msg('"by" does not go with "expect"'), mend))
    elif by.text not in _bodies(scenario):
        yield from unknown_body(by, scenario)
    elif by.text != PLAYER and by.text not in scenario.fighters and not isinstance(step, Walk | Face | Hurt):
        message = msg('"{name}" is not a fighter, so it cannot take the step "{step}"', name=by.text, step=step.key)
        mend = msg('give this target a "controller", a "profession" or a "form"')
        yield Fault("bad-value", Finding(by.span, message, mend))
