"""Reads what a simulate script says about the arena, and refuses the keys that need one where there is none."""

from collections.abc import Iterator
from typing import Any

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.game.space import Vector
from chronos_cli.pack.parse.config import read_server_rules
from chronos_cli.pack.records.scenario import PLAYER
from chronos_cli.pack.records.steps.arena import BODY_FACTS, body_fact_fault
from chronos_cli.pack.schema.section import Name, Section

MOST_BODIES = 64
PLAYED_BY = ("controller", "profession", "form")
_OF_A_FIGHTER = ("player", "vars", "latency", "bot", "reaction")
_OF_THE_ARENA = (*PLAYED_BY, *_OF_A_FIGHTER, "spawn", "yaw", "fixed", "mob")


def read_arena(top: Section) -> dict[str, Any] | None:
    """The settings that the script changes, or None if it has no arena."""
    # A broken value has its own diagnostic, and the script did want an arena.
    if top.value("arena") in (None, False) and not top.is_broken("arena"):
        top.reading.faults += _faults_without_arena(top)
        return None
    top.reading.faults += _faults_in_arena(top)
    settings = top.section("arena")
    rules = read_server_rules(settings)._asdict()
    return {key: rules[key] for key in settings.written() if key in rules}


def read_spawn(target: Section) -> Vector | None:
    numbers = target.numbers("spawn")
    if len(numbers) != len(Vector._fields):
        return None
    spawn = Vector(*numbers)
    if spawn.y < 0:
        finding = Finding(target.value_span("spawn"), msg("this is below the floor"), msg("make y 0 or more"))
        target.reject("spawn", Fault("bad-value", finding))
    return spawn


def _faults_without_arena(top: Section) -> Iterator[Fault]:
    for target in (top, *top.sections("targets")):
        keys = ("bot", "reaction") if target is top else _OF_THE_ARENA
        if key := next((key for key in target.written() if key in keys), None):
            message = msg('"{key}" works only in the arena', key=key)
            yield Fault("bad-value", Finding(target.key_span(key), message, msg('add "arena: true" to the script')))


def _faults_in_arena(top: Section) -> Iterator[Fault]:
    targets = top.sections("targets")
    if len(targets) >= MOST_BODIES:
        message = msg("the arena holds {limit} bodies at most, the player included", limit=MOST_BODIES)
        yield Fault("limit-exceeded", Finding(top.key_span("targets"), message, msg("remove some targets")))
    if top.has("bot") and top.node.keys().isdisjoint(PLAYED_BY):
        mend = msg('give the script a "controller", a "profession" or a "form"')
        yield Fault("bad-value", Finding(top.key_span("bot"), msg('only a fighter has "{key}"', key="bot"), mend))
    for owner in (top, *targets):
        facts = owner.section("player")
        yield from (body_fact_fault(Name(key, facts.key_span(key))) for key in facts.written() if key in BODY_FACTS)
    for target in targets:
        if target.text("name") == PLAYER:
            message = msg('in the arena, "player" is the name of the player')
            yield Fault("bad-value", Finding(target.value_span("name"), message, msg("rename this target")))
        if target.has("mob") and (key := next(filter(target.has, PLAYED_BY), None)):
            message, mend = (
                msg("a target is a mob or a fighter, not both"),
                msg('remove "mob", or remove "{key}"', key=key),
            )
            yield Fault("bad-value", Finding(target.key_span("mob"), message, mend))
        key = next((key for key in target.written() if key in _OF_A_FIGHTER), None)
        if key and target.node.keys().isdisjoint(PLAYED_BY):
            mend = msg('give this target a "controller", a "profession" or a "form"')
            yield Fault("bad-value", Finding(target.key_span(key), msg('only a fighter has "{key}"', key=key), mend))
