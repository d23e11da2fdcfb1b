"""Names that should be a form, a weapon, a skill, a charm or an ability, in a pack and in its scripts."""

from collections.abc import Iterable, Iterator, Sequence

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import Message, msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.forms import Forms
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.forms import Equip, SwitchForm, Unequip, Unlock
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.pack.registry import Record, Registry
from chronos_cli.pack.schema.section import Name
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.occurrence import Within

_WORDING = {
    Kind.FORM: (msg('there is no form "{name}"'), msg('write the "formId" of a file under "forms"')),
    Kind.WEAPON: (msg('there is no weapon "{name}"'), msg('write the "weaponId" of a file under "weapons"')),
    Kind.SKILL: (msg('there is no skill "{name}"'), msg('write the "skillId" of a file under "skills"')),
    Kind.CHARM: (msg('there is no charm "{name}"'), msg('write the "charmId" of a file under "charms"')),
    Kind.ABILITY: (msg('there is no ability "{name}"'), msg('correct the name, or add it to "abilities" in forms.yml')),
}


def unknown_in_forms(meaning: Meaning, kind: Kind) -> Iterator[Finding]:
    for use in meaning.names.unknown(kind, Within.FORMS):
        yield _no_such(kind, use.written, meaning.names.candidates(use))


def _no_such(kind: Kind, name: Name, known: Iterable[str]) -> Finding:
    message, mend = _WORDING[kind]
    return Finding(name.span, Message(message.template, {"name": name.text}), mend, suggest(name.text, known))


def _unless_known(kind: Kind, name: Name, known: Registry[Record]) -> Iterator[Fault]:
    if known.lacks(name.text):
        yield Fault(f"unknown-{kind}", _no_such(kind, name, known))


def starting_form_faults(scenario: Scenario, pack: Pack) -> Iterator[Fault]:
    if scenario.form is None:
        return
    if pack.forms is None or not pack.forms.source.node:
        if pack.forms is None or "forms.yml" not in pack.documents or pack.documents["forms.yml"].readable:
            mend = msg("add forms.yml to the pack, or play a controller")
            yield Fault("unknown-form", Finding(scenario.form.span, msg("this pack sets up no forms"), mend))
        return
    yield from _unless_known(Kind.FORM, scenario.form, pack.forms.forms)


def form_step_faults(step: Step, packs: Sequence[Pack]) -> list[Fault]:
    """A step is wrong only if it is wrong in each of the packs that may be in play."""
    faults = [list(_step_faults(step, pack.forms)) for pack in packs if pack.forms]
    return faults[0] if faults and all(faults) else []


def _step_faults(step: Step, forms: Forms) -> Iterator[Fault]:
    if isinstance(step, SwitchForm):
        if 0 < len(forms.source.value("slots") or ()) <= step.slot:
            mend = msg(
                "slots count from 0: {slots}", slots=[f"{at} = {name.text}" for at, name in enumerate(forms.slots)]
            )
            yield Fault(
                "unknown-form", Finding(step.span, msg("there is no form in slot {slot}", slot=step.slot), mend)
            )
    elif isinstance(step, Unlock):
        yield from _unless_known(Kind.ABILITY, Name(step.ability, step.span), forms.abilities)
    elif isinstance(step, Equip | Unequip):
        yield from _unless_known(Kind.CHARM, Name(step.charm, step.span), forms.charms)
