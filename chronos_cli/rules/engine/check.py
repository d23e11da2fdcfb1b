"""Runs the rules, and applies what `chronos.toml` and ignore comments say of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from chronos_cli.base.diagnostic import Diagnostic, Fault, Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.suggest import at_most
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.config import Config
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.schema.section import Name
from chronos_cli.rules.catalog import RULES
from chronos_cli.rules.client import extended, models, posed
from chronos_cli.rules.controller import explored
from chronos_cli.rules.engine.ignores import Ignores, unknown_rule
from chronos_cli.rules.engine.unloaded_files import with_unloaded_files_reported_once
from chronos_cli.rules.files import reading, values
from chronos_cli.rules.files.joined_items import with_joined_items_explained
from chronos_cli.rules.forms.shared import shared_forms_faults
from chronos_cli.rules.mythic import names as mythic
from chronos_cli.rules.mythic.shared import shared_mythic_faults
from chronos_cli.rules.scenario.scenarios import own_scenario_faults, scenario_faults
from chronos_cli.semantics.meaning import Meaning

NAME_COMPARISONS = 300_000


def check_pack(pack: Pack) -> list[Diagnostic]:
    return check_meaning(Meaning(pack))


def check_meaning(meaning: Meaning, known: Mapping[str, Iterable[Finding]] | None = None) -> list[Diagnostic]:
    """`known` has the findings of rules that need not run again, by name."""
    pack, config = meaning.pack, meaning.pack.config
    running = set(filter(config.runs, RULES))
    # A mistake in chronos.toml may be the very reason why `select` leaves its rule out.
    own_file, ignored = config.source.span.file, {name.text for name in config.ignore}
    with at_most(NAME_COMPARISONS):
        faults = [
            fault
            for fault in with_joined_items_explained(
                _all_faults(meaning, running, known or {}), pack.documents.values()
            )
            if fault.rule in running or (fault.finding.span.file == own_file and fault.rule not in ignored)
        ]
    faults = with_unloaded_files_reported_once(faults, pack)
    ignores = Ignores(pack.all_documents)
    found = [each for each in _diagnostics(faults, config.severities) if not ignores.silences(each)]
    if values.unused_ignore.name in running:
        unused = [Fault(values.unused_ignore.name, each) for each in ignores.unused(RULES, _judged(pack, running))]
        found += [each for each in _diagnostics(unused, config.severities) if not ignores.silences(each)]
    return sorted(found, key=Diagnostic.order)


def check_scenario(
    scenario: Scenario, pack: Pack, faults: list[Fault], reloaded: Sequence[Pack] = ()
) -> list[Diagnostic]:
    """For a script that is about to run. The simulator relies on these checks, so nothing switches them off."""
    return sorted(_diagnostics([*faults, *scenario_faults(scenario, pack, reloaded)], {}), key=Diagnostic.order)


def check_explored(pack: Pack, fault: Fault) -> Diagnostic | None:
    """A fault that playing has shown, unless the pack switches its rule off."""
    diagnostic = next(_diagnostics([fault], pack.config.severities))
    heard = pack.config.runs(fault.rule) and not Ignores(pack.documents.values()).silences(diagnostic)
    return diagnostic if heard else None


def diagnose(faults: Iterable[Fault]) -> list[Diagnostic]:
    """Faults at their rules' own levels."""
    return sorted(_diagnostics(faults, {}), key=Diagnostic.order)


def _all_faults(meaning: Meaning, running: set[str], known: Mapping[str, Iterable[Finding]]) -> Iterator[Fault]:
    pack = meaning.pack
    yield from pack.faults
    yield from _unknown_rules(pack.config)
    yield from own_scenario_faults(pack)
    yield from shared_forms_faults(meaning)
    yield from shared_mythic_faults(meaning)
    for name, rule in RULES.items():
        if name in running:
            yield from (Fault(name, finding) for finding in (known[name] if name in known else rule.check(meaning)))


def _unknown_rules(config: Config) -> Iterator[Fault]:
    table = config.source.section("severity")
    effect = msg("this setting does not apply to any rule")
    for name in (*config.ignore, *config.select, *(Name(key, table.key_span(key)) for key in config.severities)):
        if name.text not in RULES:
            yield Fault(values.bad_value.name, unknown_rule(name.text, name.span, RULES)._replace(effect=effect))


def _judged(pack: Pack, running: set[str]) -> set[str]:
    """The rules that had all they need, so that their finding nothing means that nothing is there."""
    judged = running - {rule.name for rule in (values.unused_ignore, *explored.RULES, *posed.RULES)}
    if not all(document.readable for document in pack.documents.values()):
        judged &= {rule.name for rule in (*reading.RULES, *values.RULES)}
    if pack.mythic is None:
        judged -= {rule.name for rule in mythic.RULES}
    if not pack.models.whole:
        judged -= {rule.name for rule in (*models.RULES, extended.unknown_bone)}
    return judged


def _diagnostics(faults: Iterable[Fault], severities: Mapping[str, Severity]) -> Iterator[Diagnostic]:
    """Aliases and inheritance show one piece of text under several names: each complaint about it is made once."""
    seen = set()
    for name, finding in faults:
        complaint = (name, finding.span, finding.message.template)
        if complaint not in seen:
            seen.add(complaint)
            rule = RULES[name]
            severity = severities.get(name) or finding.severity or rule.severity
            effect = finding.effect or rule.effect
            yield Diagnostic(name, severity, finding.span, finding.message, finding.mend, finding.suggestion, effect)
