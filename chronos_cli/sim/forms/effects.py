"""What a skill does once its wind-up is over: the seven types of effect."""

from typing import Any, NamedTuple

from chronos_cli.base.clock import EPSILON, TICK_MS
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.forms import SkillFired
from chronos_cli.pack.records.skill import DIRECTIONS, Skill
from chronos_cli.sim.forms.field import Field
from chronos_cli.sim.forms.projectiles import Projectile, fly
from chronos_cli.sim.forms.statuses import PLAYER, Status
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Deadline

# The stat that each type changes, and which way a buff moves it. A debuff moves it the other way.
_STATS = {
    "attack": ("attack", 1),
    "defense": ("damage_taken", -1),
    "speed": ("speed", 1),
    "slow": ("speed", 1),
    "regen": ("regen", 1),
}


class Waiting(NamedTuple):
    fires: Deadline[float]
    skill: Skill


@stateful
class Effects:
    """`waiting` has the skills whose effect is still to come, each with its time."""

    field: Borrowed[Field]
    waiting: tuple[Waiting, ...]
    projectiles: tuple[Projectile, ...]

    def __init__(self, field: Field) -> None:
        self.field = field
        self.waiting = ()
        self.projectiles = ()

    def schedule(self, skill: Skill) -> None:
        self.waiting += (Waiting(self.field.actor.world.now + skill.delay, skill),)

    def advance(self) -> None:
        """What fires on this tick first flies or strikes on the next."""
        flying = [fly(projectile, self.field) for projectile in self.projectiles]
        self.projectiles = tuple(projectile for projectile in flying if projectile)
        for summon in self.field.statuses.of(PLAYER, "summon"):
            if summon.skill:
                self._strike(summon.skill, self.field.actor.world.now - summon.since)
        now = self.field.actor.world.now + EPSILON
        due = [skill for time, skill in self.waiting if time <= now]
        self.waiting = tuple(entry for entry in self.waiting if entry.fires > now)
        for skill in due:
            self._fire(skill)

    def to_json(self) -> list[dict[str, Any]]:
        return [{"skill": each.skill.id, "distance": rounded(each.flown)} for each in self.projectiles]

    def _fire(self, skill: Skill) -> None:
        field, numbers, statuses = self.field, skill.numbers, self.field.statuses
        word = skill.word.text if skill.word else ""
        field.actor.events.append(SkillFired(skill.id, skill.effect_type, subject=skill))
        if numbers["lunge"]:
            field.move_player(numbers["lunge"], 0, 0, skill.id)
        invincible = statuses.new("invincible", "invincible", numbers["invincible"])
        if all(earlier.until < invincible.until for earlier in statuses.of(PLAYER, "invincible")):
            statuses.start(PLAYER, invincible)
        match skill.effect_type:
            case "Projectile":
                self.projectiles += (Projectile(skill, field.stance),)
            case "Melee":
                for target in field.living_within(numbers["radius"]):
                    field.damage(target.name, numbers["damage"], skill.id)
                    field.push(target.name, numbers["knockback"])
            case "Shield":
                statuses.start(PLAYER, self._status(skill, "shield", absorb=rounded(numbers["absorbAmount"])))
            case "Buff":
                statuses.start(PLAYER, self._modifier(skill, "buff", word, 1))
            case "Debuff":
                debuff = self._binding(skill) if word == "bind" else self._modifier(skill, "debuff", word, -1)
                for target in field.living_within(numbers["radius"]):
                    statuses.start(target.name, debuff)
            case "Summon":
                self._summon(skill, word)
            case "Mobility" if word in DIRECTIONS:
                ahead, aside, up = (numbers["distance"] * step for step in DIRECTIONS[word])
                field.move_player(ahead, aside, up, skill.id)

    def _status(self, skill: Skill, status_type: str, **details: object) -> Status:
        status = self.field.statuses.new(skill.id, status_type, skill.numbers["duration"], **details)
        return status._replace(skill=skill)

    def _modifier(self, skill: Skill, status_type: str, word: str, sign: int) -> Status:
        magnitude = skill.numbers["magnitude"]
        status = self._status(skill, status_type, changes=word, magnitude=rounded(magnitude))
        if word not in _STATS:
            return status
        stat, way = _STATS[word]
        return status._replace(stat=stat, factor=max(0, 1 + sign * way * magnitude))

    def _binding(self, skill: Skill) -> Status:
        return self._status(skill, "bind")._replace(stat="speed", factor=0)

    def _summon(self, skill: Skill, entity: str) -> None:
        count = int(skill.numbers["count"])
        self.field.statuses.start(PLAYER, self._status(skill, "summon", entity=entity, count=count))
        if skill.numbers["bind"]:
            for target in self.field.living_within(skill.numbers["radius"])[:count]:
                self.field.statuses.start(target.name, self._binding(skill))

    def _strike(self, skill: Skill, age: float) -> None:
        numbers = skill.numbers
        damage = numbers["damage"] * numbers["count"]
        if damage and age // numbers["interval"] > (age - TICK_MS) // numbers["interval"]:
            for target in self.field.living_within(numbers["radius"])[:1]:
                self.field.damage(target.name, damage, skill.id)
