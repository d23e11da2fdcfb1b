"""Why a switch or a cast cannot be made, with the place of what refuses it."""

from chronos_cli.base.message import msg
from chronos_cli.base.rounding import rounded
from chronos_cli.base.span import Span
from chronos_cli.game.events.server import Refused
from chronos_cli.game.facts import Facts
from chronos_cli.pack.records.forms import Form
from chronos_cli.pack.records.skill import Skill
from chronos_cli.pack.records.weapon import Attack
from chronos_cli.sim.forms.loadout import Loadout
from chronos_cli.sim.runner import Runner

# What a running action came from: an attack, a cast's skill, or the form that is being switched to.
Origin = Attack | Skill | Form


def against_switch(form: Form, loadout: Loadout) -> Refused | None:
    if form.id == loadout.form_id:
        why = msg('the player is already in form "{form}"', form=form.id)
        return Refused("same_form", why, form.source.value_span("formId"), form=form.id)
    if form.unlock and form.unlock.text not in loadout.abilities:
        why = msg('form "{form}" needs the ability "{ability}"', form=form.id, ability=form.unlock.text)
        return Refused("locked", why, form.unlock.span, form=form.id)
    return None


def against_cast(skill: Skill, loadout: Loadout, runner: Runner[Origin], facts: Facts) -> Refused | None:
    if busy := against_busy(runner, skill.id, may_interrupt=True):
        return busy
    if not facts.on_ground and not skill.airborne:
        why = msg('"{skill}" cannot be cast in the air', skill=skill.id)
        return Refused("airborne", why, skill.source.key_span("canCastAirborne"), skill.id)
    if loadout.amount_for(skill) < skill.cost:
        why = msg(
            '"{skill}" costs {cost} {resource}, and the player has {amount}',
            skill=skill.id,
            cost=skill.cost,
            resource=skill.resource,
            amount=rounded(loadout.amount_for(skill)),
        )
        return Refused("resource", why, skill.source.value_span("resourceCost"), skill.id)
    return None


def against_busy(runner: Runner[Origin], candidate: str | None, may_interrupt: bool) -> Refused | None:
    action = runner.action
    if action is None or (may_interrupt and isinstance(action.origin, Skill) and action.origin.interruptible):
        return None
    left = rounded(max(0, action.duration - runner.state_time) / action.speed)
    if left:
        why = msg('"{state}" runs for another {left} ms', state=action.name, left=left)
    else:
        why = msg('"{state}" ends on this tick, after the input', state=action.name)
    return Refused("busy", why, duration_span(action.origin), candidate)


def duration_span(origin: Origin) -> Span:
    if isinstance(origin, Attack):
        return origin.source.section("durations").key_span(origin.type)
    return origin.source.key_span("castDuration" if isinstance(origin, Skill) else "switchDuration")
