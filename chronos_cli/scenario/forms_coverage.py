"""The forms, attacks and skills that scripts can reach, and those that a frame shows."""

from collections.abc import Iterator

from chronos_cli.base.span import Span
from chronos_cli.game.events.forms import FormChanged, SkillFired
from chronos_cli.game.events.server import Entered
from chronos_cli.pack.records.forms import Forms
from chronos_cli.pack.records.weapon import ANIMATION_KEYS, Attack
from chronos_cli.sim.frame import Frame


def coverable(forms: Forms) -> list[tuple[str, str, Span]]:
    """The kind, name and place of each."""
    return [
        *(("form", form.id, form.source.value_span("formId")) for form in forms.forms.values()),
        *(("attack", attack.name, attack.source.key_span(ANIMATION_KEYS[attack.type])) for attack in forms.attacks()),
        *(("skill", skill.id, skill.source.value_span("skillId")) for skill in forms.skills.values()),
    ]


def covered_by(frame: Frame) -> Iterator[tuple[str, str]]:
    """A skill counts once its effect fires, so a cast that is always broken is not covered."""
    if "form" not in frame.extras:
        return
    yield "form", frame.extras["form"]
    for event in frame.events:
        if isinstance(event, FormChanged):
            yield "form", event.form
        elif isinstance(event, SkillFired):
            yield "skill", event.skill
        elif isinstance(event, Entered) and isinstance(event.subject, Attack):
            yield "attack", event.subject.name
