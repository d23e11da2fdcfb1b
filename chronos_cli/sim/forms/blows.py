"""A blow to the player, through every defence in turn."""

from chronos_cli.base.message import Message, msg
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events import Defence, Struck
from chronos_cli.pack.records.steps import Hurt
from chronos_cli.sim.forms.field import Field
from chronos_cli.sim.forms.statuses import PLAYER


def take_blow(blow: Hurt, field: Field) -> bool:
    """Whether it lands. One that a shield absorbs does; one that is parried or dodged does not."""
    stage, statuses = field.stage, field.statuses
    attacker = blow.attacker.text if blow.attacker and blow.attacker.text in stage.targets else None
    dealt = blow.amount
    if attacker is not None:
        if statuses.of(attacker, "bind", "launch"):
            _miss(blow, field, "held", msg('"{target}" is bound or in the air, and cannot strike', target=attacker))
            return False
        dealt *= statuses.factor(attacker, "attack")
    if statuses.of(PLAYER, "parry"):
        _miss(blow, field, "parry", msg("the player parries the blow"))
        _after_parry(field)
        return False
    shields = statuses.of(PLAYER, "shield")
    lands = not statuses.of(PLAYER, "invincible")
    if lands:
        _land(blow, dealt * statuses.factor(PLAYER, "damage_taken"), field)
    else:
        _miss(blow, field, "invincible", msg("the player is invincible"))
    for shield in shields:
        if attacker is not None and shield.skill and shield.skill.numbers["reflect"]:
            stage.hit(attacker, dealt * shield.skill.numbers["reflect"], source=shield.name)
    return lands


def _miss(blow: Hurt, field: Field, stopped_by: Defence, why: Message) -> None:
    field.stage.events.append(
        Struck(
            rounded(blow.amount), blow.attacker.text if blow.attacker else None, True, 0, stopped_by=stopped_by, why=why
        )
    )


def _land(blow: Hurt, damage: float, field: Field) -> None:
    stage, statuses = field.stage, field.statuses
    shields = statuses.of(PLAYER, "shield")
    absorbed = min(damage, sum(shield.details["absorb"] for shield in shields))
    stage.events.append(
        Struck(
            rounded(blow.amount),
            blow.attacker.text if blow.attacker else None,
            False,
            rounded(damage - absorbed),
            rounded(absorbed) if shields else None,
        )
    )
    stage.set_health(None, stage.facts.health - (damage - absorbed))
    for shield in shields:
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
