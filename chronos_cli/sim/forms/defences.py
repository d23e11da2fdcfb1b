"""The defences of a player with forms, each in turn, and what they do once a blow has come."""

from chronos_cli.base.message import Message, msg
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.server import Defence, Struck
from chronos_cli.sim.actor.server import Blow, Impact
from chronos_cli.sim.forms.field import Field
from chronos_cli.sim.forms.statuses import PLAYER


def defend(blow: Blow, field: Field) -> Impact:
    """A blow that a shield absorbs lands; one that is parried or dodged does not."""
    statuses = field.statuses
    if blow.attacker is not None and statuses.holds(blow.attacker):
        return _miss(blow, "held", msg('"{target}" is bound or in the air, and cannot strike', target=blow.attacker))
    if statuses.of(PLAYER, "parry"):
        return _miss(blow, "parry", msg("the player parries the blow"))
    if statuses.of(PLAYER, "invincible"):
        return _miss(blow, "invincible", msg("the player is invincible"))
    damage, shields = _dealt(blow, field) * statuses.factor(PLAYER, "damage_taken"), statuses.of(PLAYER, "shield")
    absorbed = min(damage, sum(shield.details["absorb"] for shield in shields))
    shown = rounded(damage - absorbed), rounded(absorbed) if shields else None
    return Impact(Struck(rounded(blow.amount), blow.attacker, False, *shown), damage - absorbed, absorbed)


def after_blow(blow: Blow, impact: Impact, field: Field) -> None:
    if impact.event.stopped_by == "parry":
        _after_parry(field)
    elif impact.event.stopped_by != "held":
        shields = field.statuses.of(PLAYER, "shield")
        if not impact.event.dodged:
            _wear_shields(impact.absorbed, field)
        for shield in shields:
            if blow.attacker in field.actor.world.actors and shield.skill and shield.skill.numbers["reflect"]:
                damage = _dealt(blow, field) * shield.skill.numbers["reflect"]
                field.actor.hit(blow.attacker, damage, shield.name, reflected=True)


def _dealt(blow: Blow, field: Field) -> float:
    return blow.amount if blow.attacker is None else blow.amount * field.statuses.factor(blow.attacker, "attack")


def _miss(blow: Blow, stopped_by: Defence, why: Message) -> Impact:
    return Impact(Struck(rounded(blow.amount), blow.attacker, True, 0, stopped_by=stopped_by, why=why))


def _wear_shields(absorbed: float, field: Field) -> None:
    statuses = field.statuses
    for shield in statuses.of(PLAYER, "shield"):
        share = min(absorbed, shield.details["absorb"])
        absorbed -= share
        if left := rounded(shield.details["absorb"] - share):
            statuses.change(PLAYER, shield, absorb=left)
        else:
            statuses.end(PLAYER, shield, "spent")


def _after_parry(field: Field) -> None:
    statuses = field.statuses
    for parry in statuses.of(PLAYER, "parry"):
        statuses.end(PLAYER, parry, "spent")
    for buff in statuses.of(PLAYER, "buff"):
        if buff.skill and buff.details["changes"] == "parry_blast":
            statuses.end(PLAYER, buff, "spent")
            for target in field.living_within(buff.skill.numbers["radius"]):
                field.damage(target.name, max(0, buff.skill.numbers["magnitude"]), buff.name)
