"""Names that should be a form, a weapon, a skill, a charm or an ability, in a pack and in its scripts."""

from collections.abc import Iterable, Iterator, Sequence

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import Message, msg
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.forms import Forms
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps import Equip, Step, SwitchForm, Unequip, Unlock
from chronos_cli.pack.registry import Record, Registry
from chronos_cli.pack.schema.section import Name

_WORDING = {
    "form": (msg('there is no form "{name}"'), msg('write the "formId" of a file under "forms"')),
    "weapon": (msg('there is no weapon "{name}"'), msg('write the "weaponId" of a file under "weapons"')),
    "skill": (msg('there is no skill "{name}"'), msg('write the "skillId" of a file under "skills"')),
    "charm": (msg('there is no charm "{name}"'), msg('write the "charmId" of a file under "charms"')),
    "ability": (msg('there is no ability "{name}"'), msg('correct the name, or add it to "abilities" in forms.yml')),
}


def unknown(kind: str, names: Iterable[Name | None], known: Registry[Record]) -> Iterator[Finding]:
    message, mend = _WORDING[kind]
    for name in names:
        if name and known.lacks(name.text):
            yield Finding(name.span, Message(message.template, {"name": name.text}), mend, suggest(name.text, known))


def starting_form_faults(scenario: Scenario, pack: Pack) -> Iterator[Fault]:
    if scenario.form is None:
        return
    if pack.forms is None or not pack.forms.source.node:
        if pack.forms is None or "forms.yml" not in pack.documents or pack.documents["forms.yml"].readable:
            mend = msg("add forms.yml to the pack, or play a controller")
            yield Fault("unknown-form", Finding(scenario.form.span, msg("this pack sets up no forms"), mend))
        return
    yield from (Fault("unknown-form", finding) for finding in unknown("form", [scenario.form], pack.forms.forms))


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
        findings = unknown("ability", [Name(step.ability, step.span)], forms.abilities)
        yield from (Fault("unknown-ability", finding) for finding in findings)
    elif isinstance(step, Equip | Unequip):
        findings = unknown("charm", [Name(step.charm, step.span)], forms.charms)
        yield from (Fault("unknown-charm", finding) for finding in findings)
