"""Mistakes in the files of forms that fall under the rules that controllers have too."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Fault, Finding, Severity
from chronos_cli.base.message import Message, msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.span import Span
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import SubController
from chronos_cli.pack.records.forms import Forms
from chronos_cli.pack.records.weapon import Attack
from chronos_cli.pack.schema.section import Name, Section
from chronos_cli.rules.client.models import no_such_model
from chronos_cli.rules.controller.references import no_such_client_state
from chronos_cli.rules.forms.names import unknown_in_forms
from chronos_cli.semantics.follow_on import in_doubt
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.occurrence import Within


def shared_forms_faults(meaning: Meaning) -> Iterator[Fault]:
    pack, forms = meaning.pack, meaning.pack.forms
    if forms is None:
        return
    yield from _client_faults(meaning, forms)
    yield from _setup_faults(pack, forms)
    for name, first in forms.repeated:
        message = msg('the id "{name}" is also taken by {file}', name=name.text, file=first.span.file)
        yield Fault("duplicate-id", Finding(name.span, message, msg("give one of them another id")))
    for finding in unknown_in_forms(meaning, Kind.SKILL):
        yield Fault("unknown-skill", finding._replace(effect=msg("the skill's key does nothing")))
    for attack in forms.attacks():
        yield from _box_faults(attack)


def _client_faults(meaning: Meaning, forms: Forms) -> Iterator[Fault]:
    pack, sub_name = meaning.pack, forms.source.name("controller")
    client = None if forms.client_id is None else pack.clients.get(forms.client_id)
    if client and sub_name and (sub := client.subs.get(sub_name.text)):
        lost = [use.written for use in meaning.names.unknown(Kind.CLIENT_STATE, Within.FORMS)]
        # If none fits and another sub-controller has them all, the one mistake is `controller`.
        home = next((each for each in client.subs.values() if all(each.leaf(name.text) for name in lost)), None)
        if home and lost and len(lost) == len(forms.animations()):
            message = msg('the states that the forms name are under "{sub}"', sub=home.name)
            yield Fault("unknown-client-state", Finding(sub_name.span, message, suggestion=home.name))
        else:
            yield from (Fault("unknown-client-state", no_such_client_state(client, sub.name, name)) for name in lost)
        yield from _missing_durations(pack, forms, sub)


def _setup_faults(pack: Pack, forms: Forms) -> Iterator[Fault]:
    model = forms.source.name("model")
    if model and model.text and pack.models.complete and model.text not in pack.models.files:
        yield Fault("unknown-model", no_such_model(model, pack))
    for name, resource in forms.resources.items():
        if resource.source.has("max") and resource.source.number("start") > resource.max:
            message = msg('{resource} starts above its "max" of {limit}', resource=name, limit=resource.max)
            finding = Finding(resource.source.value_span("start"), message, msg('lower "start", or raise "max"'))
            yield Fault("bad-value", finding._replace(effect=msg('it starts at "max"'), severity=Severity.WARNING))


def _missing_durations(pack: Pack, forms: Forms, sub: SubController) -> Iterator[Fault]:
    model = pack.models.get(forms.model_id)
    if forms.model_id and model is None:
        return
    if not forms.model_id and (in_doubt(forms.source, "model") or not pack.controllers.whole):
        return

    def lacks(duration: float | None, animation: Name | None, owner: Section, *path: str) -> bool:
        if duration is not None or animation is None or in_doubt(owner, *path):
            return False
        state = sub.leaf(animation.text)
        # A state or a clip that is not there has its own diagnostic.
        return state is not None and (model is None or all(clip.text in model.clips for clip in state.clip_names()))

    effect, severity = msg("nothing says when the action ends"), None
    if not pack.models.complete:
        # With no folder of models the clips cannot be seen, and may well give it.
        effect, severity = msg('a simulate script must give the length under "clips"'), Severity.INFO

    def fault(span: Span, message: Message, mend: Message) -> Fault:
        return Fault("missing-key", Finding(span, message, mend, effect=effect, severity=severity))

    for weapon in forms.weapons.values():
        top = weapon.source
        kinds = [
            kind
            for kind, each in weapon.attacks.items()
            if lacks(each.duration, each.animation, top, "durations", kind)
        ]
        if kinds:
            message = msg("no duration is written for {attacks}, and no clip gives one", attacks=kinds)
            mend = msg('write the ms under "durations", or name a "model" in forms.yml whose clips have lengths')
            yield fault(top.key_span("durations"), message, mend)
    for form in forms.forms.values():
        if lacks(form.switch_duration, form.switch_animation, form.source, "switchDuration"):
            message = msg('"switchAnimation" has no "switchDuration", and no clip gives one')
            mend = msg('add "switchDuration" in ms, or name a "model" in forms.yml whose clips have lengths')
            yield fault(form.source.key_span("switchAnimation"), message, mend)


def _box_faults(attack: Attack) -> Iterator[Fault]:
    effect = msg("the hit box never hits")
    for box in attack.boxes:
        if box.start > box.end:
            message = msg("this hit box starts at {start} ms, after its end at {end} ms", start=box.start, end=box.end)
            mend = msg('count both from the start of the attack: "end" is not a length')
            yield Fault("window-order", Finding(box.source.span, message, mend, effect=effect))
        elif attack.duration is not None and box.start > attack.duration:
            message = msg(
                'this hit box starts at {start} ms, but "{attack}" ends at {duration} ms',
                start=box.start,
                attack=attack.type,
                duration=attack.duration,
            )
            mend = msg("start it earlier, or make the attack longer")
            yield Fault("window-after-end", Finding(box.source.span, message, mend, effect=effect))
