"""Mistakes in a simulate script. Each is reported under the rule that a pack gets for the same mistake."""

from collections.abc import Iterator, Sequence

from chronos_cli.base.clock import first_tick_at
from chronos_cli.base.diagnostic import Fault, Finding, Severity
from chronos_cli.base.message import Message, msg
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import PLAYER, Scenario
from chronos_cli.pack.records.steps.arena import is_jump
from chronos_cli.pack.records.steps.general import Expect, Hurt, Reload
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.rules.scenario.arena import arena_step_faults, unknown_body
from chronos_cli.rules.scenario.expectations import expectation_faults
from chronos_cli.rules.scenario.expected_names import ExpectedNames
from chronos_cli.rules.scenario.mobs import mob_faults
from chronos_cli.rules.scenario.names import Cast, handler_faults, opening_faults
from chronos_cli.semantics.follow_on import setting_in_doubt
from chronos_cli.semantics.in_play import plays_own_pack


def own_scenario_faults(pack: Pack) -> Iterator[Fault]:
    """For the scripts that lie in the pack, some of which may play another."""
    for scenario in pack.scenarios:
        for fault in scenario_faults(scenario, pack if plays_own_pack(scenario) else None):
            if fault.rule != "unknown-mythic-mob" or not setting_in_doubt(pack.config, "mythic"):
                yield fault


def scenario_faults(scenario: Scenario, pack: Pack | None, reloaded: Sequence[Pack] = ()) -> Iterator[Fault]:
    """Without a pack, only what is wrong whichever pack it plays."""
    for name, finding in _faults(scenario, pack, reloaded):
        yield Fault(name, finding._replace(effect=msg("the script is not run"), severity=Severity.ERROR))


def _faults(scenario: Scenario, pack: Pack | None, reloaded: Sequence[Pack]) -> Iterator[Fault]:
    players = {**scenario.fighters, PLAYER: scenario}
    for settings in players.values():
        yield from opening_faults(settings, pack) if pack else ()
    stages = {name: Cast(settings, [pack] if pack else []) for name, settings in players.items()}
    if pack and (reloaded or not any(isinstance(timed.step, Reload) and timed.step.path for timed in scenario.steps)):
        yield from handler_faults(scenario, [pack, *reloaded])
    yield from mob_faults(scenario, pack) if pack else ()
    reloads_another = any(isinstance(timed.step, Reload) and timed.step.path is not None for timed in scenario.steps)
    expected = ExpectedNames(scenario, pack) if pack and not reloads_another else None
    for _, step, _, _ in sorted(scenario.steps, key=lambda timed: first_tick_at(timed.at)):
        taker = step.by.text if step.by and step.by.text in players else PLAYER
        stage = stages[taker]
        if faults := list(arena_step_faults(step, scenario)):
            yield from faults
        elif misplaced := _misplaced(step, players[taker]):
            yield Fault("bad-value", Finding(step.span, *misplaced))
        elif isinstance(step, Expect):
            yield from expectation_faults(step.wanted, scenario.arena is not None)
            yield from expected.faults(step.wanted) if expected else ()
        elif isinstance(step, Hurt):
            yield from unknown_body(step.attacker, scenario) if step.attacker else ()
        elif isinstance(step, Reload) and step.path is not None:
            stage.packs = reloaded
        else:
            yield from stage.take(step)


def _misplaced(step: Step, scenario: Scenario) -> tuple[Message, Message] | None:
    has_controller = scenario.controller or scenario.profession
    kinds = [kind for kind in (has_controller, scenario.client, scenario.form) if kind]
    # With no kind or with several, the script already has a diagnostic.
    if step.needs is None or len(kinds) != 1 or (scenario.arena is not None and is_jump(step)):
        return None
    if step.needs == "form" and not scenario.form:
        return (
            msg('"{step}" works only in a script that plays a form', step=step.key),
            msg('start the script with "form", or remove this step'),
        )
    if step.needs == "controller" and not has_controller:
        return (
            msg('"{step}" works only in a script that plays a controller', step=step.key),
            msg('start the script with "controller" or "profession", or remove this step'),
        )
    return None
