"""What a mechanic does to one target."""

from chronos_cli.base.rounding import rounded
from chronos_cli.game.potions import canonical_potion
from chronos_cli.game.space import along
from chronos_cli.mythic.mechanics import Damage, EnterState, Heal, Mechanic, Potion, Push
from chronos_cli.sim.arena.blows import Strike
from chronos_cli.sim.arena.presence import ArenaPresence


def apply(mechanic: Mechanic, caster: ArenaPresence, target: ArenaPresence, power: float, skill: str) -> None:
    facts = target.actor.facts
    match mechanic:
        case Damage(amount, times, leaves_immunity, knocks_back):
            scales = {"power": power, "damage": caster.actor.facts.attack_damage}
            amount *= scales[times] if times in scales else getattr(facts, times)
            if amount > 0:
                knocks_back = knocks_back and target is not caster
                deal(caster, target, Strike(amount, None, True, leaves_immunity, knocks_back, skill=skill))
        case Heal(amount) if amount > 0:
            target.actor.set_health(max(facts.health, min(facts.health + amount, facts.max_health)))
        case Potion(name, ticks, amplifier) if known := canonical_potion(name):
            target.potions.add(known, ticks, amplifier)
        case Push(ahead, up, lunge):
            pushed = caster if lunge else target
            pushed.set_velocity(along(caster.body.yaw_towards(target.body.position), ahead, 0, up))
        case EnterState(state, None) if states := target.actor.states:
            states.try_enter(state, "try_state")
        case EnterState(state, duration) if duration is not None and (states := target.actor.states):
            states.control(state, duration, "control")


def deal(caster: ArenaPresence, target: ArenaPresence, strike: Strike) -> None:
    """A blow at full strength, which resets nobody's."""
    caster.arena.blows.strike(caster, target, strike._replace(strength=1, nominal=rounded(strike.amount)))
