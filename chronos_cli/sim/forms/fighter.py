"""The player's attacks, casts and switches, on the action runner."""

from collections.abc import Callable
from typing import Annotated

from chronos_cli.base.message import msg
from chronos_cli.game.events.forms import Equipped, FormChanged, Unequipped, Unlocked
from chronos_cli.game.events.server import Buffered, Cause, Refused
from chronos_cli.pack.records.forms import Form
from chronos_cli.pack.records.skill import Skill
from chronos_cli.pack.records.weapon import GROUND_COMBO, Attack
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.forms.effects import Effects
from chronos_cli.sim.forms.field import Field
from chronos_cli.sim.forms.loadout import Loadout
from chronos_cli.sim.forms.refusals import Origin, against_busy, against_cast, against_switch
from chronos_cli.sim.forms.statuses import PLAYER
from chronos_cli.sim.forms.swing import Swing, sweep
from chronos_cli.sim.runner import Action, Runner
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Fixed, KeyedWhen, Since

# However far a negative buff takes it, an attack still ends.
_SLOWEST = 0.1
UNKNOWN_DURATION_MS = 500


@stateful
class Fighter:
    """`combo` counts the ground attacks so far. `kept` and `next_form` wait for the running action to end.

    `clip_length` gives the ms of a client state, for an action whose record has no duration.
    """

    actor: Borrowed[Actor]
    loadout: Loadout
    runner: Runner[Origin]
    clip_length: Fixed[Callable[[str], float | None]]
    field: Field
    effects: Effects
    swing: Swing | None
    combo: int
    idle_since: Annotated[Since[int], KeyedWhen(lambda fighter: fighter.combo)]
    kept: str | None
    next_form: Form | None

    def __init__(
        self, actor: Actor, loadout: Loadout, runner: Runner[Origin], clip_length: Callable[[str], float | None]
    ) -> None:
        self.loadout = loadout
        self.runner = runner
        self.clip_length = clip_length
        self.actor = actor
        self.field = Field(self.actor)
        self.effects = Effects(self.field)
        self.swing = None
        self.combo = 0
        self.idle_since = 0
        self.kept = None
        self.next_form = None

    def catch_up(self) -> None:
        """Ends what has run out by now. It comes before anything else on a tick, and may come more than once."""
        self.field.statuses.expire()
        if self.combo and self.runner.action is None:
            weapon = self.loadout.weapon
            if weapon is None or self.actor.world.now - self.idle_since > weapon.combo_window:
                self.combo = 0

    def attack(self, direction: str) -> None:
        self.kept = direction
        origin = self.runner.action.origin if self.runner.action else None
        if isinstance(origin, Skill) and origin.interruptible:
            self._stop("attack")
        self._start_what_waits("input")
        if self.kept:
            self.actor.events.append(Buffered(self._attack_type(direction)))

    def cast(self, slot: str) -> None:
        skill = self.loadout.skill(slot)
        if skill is None:
            self._refuse_unloaded()
        elif refused := against_cast(skill, self.loadout, self.runner, self.actor.facts):
            self.actor.events.append(refused)
        else:
            self.loadout = self.loadout.paying(skill)
            self._stop("cast")
            self._start(skill.id, skill, skill.animation, skill.duration, "input")

    def switch(self, slot: int) -> None:
        forms = self.loadout.forms
        form = forms.forms.get(forms.slots[slot].text) if slot < len(forms.slots) else None
        if form is None:
            why = msg("there is no form in slot {slot}", slot=slot)
            self.actor.events.append(Refused("no_match", why, forms.source.key_span("slots")))
        elif refused := against_switch(form, self.loadout):
            self.actor.events.append(refused)
        elif form.switch_animation is None:
            self.next_form = None
            self._become(form)
        else:
            self.next_form = form
            self._start_what_waits("input")
            if self.next_form:
                self.actor.events.append(Buffered("switch", form.id))

    def wear(self, charm_id: str, on: bool) -> None:
        """A form wears one charm, so a second takes the place of the first."""
        charm = self.loadout.forms.charms.get(charm_id)
        if charm is None or charm.form is None:
            self._refuse_unloaded()
            return
        form_id, charms = charm.form.text, dict(self.loadout.charms)
        if on == (charms.get(form_id) is charm):
            why = msg('charm "{charm}" is already worn', charm=charm_id)
            why = why if on else msg('charm "{charm}" is not worn', charm=charm_id)
            self.actor.events.append(Refused("no_match", why, charm.source.value_span("charmId")))
            return
        if on:
            charms[form_id] = charm
        else:
            del charms[form_id]
        self.loadout = self.loadout._replace(charms=charms)
        self.actor.events.append((Equipped if on else Unequipped)(charm_id, form_id))
        if form_id == self.loadout.form_id:
            self.combo = 0

    def unlock(self, ability: str) -> None:
        self.loadout = self.loadout._replace(abilities=self.loadout.abilities | {ability})
        self.actor.events.append(Unlocked(ability))

    def parry(self) -> None:
        statuses = self.field.statuses
        if refused := against_busy(self.runner, None, may_interrupt=False):
            self.actor.events.append(refused)
        else:
            statuses.start(PLAYER, statuses.new("parry", "parry", self.loadout.forms.parry_window))

    def break_wind_up(self, cause: Cause) -> None:
        if self.runner.action and isinstance(self.runner.action.origin, Skill):
            self._stop(cause)
            self._start_what_waits("pre_input")

    def die(self) -> None:
        """Its projectiles fly on."""
        self.kept, self.next_form, self.effects.waiting = None, None, ()
        self._stop("death")
        for summon in self.field.statuses.of(PLAYER, "summon"):
            self.field.statuses.end(PLAYER, summon, "spent")

    def advance(self) -> None:
        runner, action = self.runner, self.runner.action
        if self.actor.world.tick:
            self.loadout = self.loadout.after_tick(self.field.statuses.factor(PLAYER, "regen"))
        if action and self.swing:
            before, self.swing = self.swing, sweep(self.swing, min(runner.state_time, action.duration), self.field)
            self.loadout = self.loadout.after_hits(len(self.swing.struck) - len(before.struck))
        if action and runner.is_over:
            self._stop("end")
            if isinstance(action.origin, Skill):
                self.effects.schedule(action.origin)
            elif isinstance(action.origin, Form) and action.origin.id != self.loadout.form_id:
                self._become(action.origin)
        self.effects.advance()
        self._start_what_waits("pre_input")

    def _start_what_waits(self, cause: Cause) -> None:
        if self.runner.action:
            return
        form, self.next_form = self.next_form, None
        if form and (refused := against_switch(form, self.loadout)):
            self.actor.events.append(refused)
        elif form:
            self._start("switch", form, form.switch_animation, form.switch_duration, cause)
            return
        direction, self.kept = self.kept, None
        if direction:
            self._start_attack(self._attack_type(direction), cause)

    def _attack_type(self, direction: str) -> str:
        if direction != "normal":
            return direction
        return GROUND_COMBO[self.combo % len(GROUND_COMBO)] if self.actor.facts.on_ground else "air"

    def _start_attack(self, kind: str, cause: Cause) -> None:
        weapon = self.loadout.weapon
        if weapon is None:
            self._refuse_unloaded()
            return
        if kind != "air":
            self.combo = GROUND_COMBO.index(kind) + 1 if kind in GROUND_COMBO else 0
        attack = weapon.attacks[kind]
        self._start(kind, attack, attack.animation, attack.duration, cause)
        self.swing = Swing(attack)

    def _start(self, name: str, origin: Origin, animation: Name | None, duration: float | None, cause: Cause) -> None:
        client_state = animation.text if animation else ""
        action = Action(
            name=name,
            origin=origin,
            sub_controller=self.loadout.forms.sub_controller or "",
            client_state=client_state,
            duration=self._clip_length(client_state) if duration is None else duration,
        )
        if isinstance(origin, Attack):
            speed = max(_SLOWEST, self.field.statuses.factor(PLAYER, "speed"))
            action = action._replace(speed=speed, windows={"hit": origin.boxes})
        self.runner.start(action, cause, origin)

    def _clip_length(self, state: str) -> float:
        length = self.clip_length(state)
        if length is None:
            self.actor.notice(
                msg(
                    'nothing gives the length of "{state}", so its action lasts {ms} ms',
                    state=state,
                    ms=UNKNOWN_DURATION_MS,
                )
            )
        return UNKNOWN_DURATION_MS if length is None else length

    def _stop(self, cause: Cause) -> None:
        self.runner.stop(cause)
        self.swing, self.idle_since = None, self.actor.world.now

    def _become(self, form: Form) -> None:
        self.loadout, self.combo = self.loadout._replace(form_id=form.id), 0
        weapon = self.loadout.weapon
        self.actor.events.append(FormChanged(form.id, weapon.id if weapon else None, subject=form))

    def _refuse_unloaded(self) -> None:
        self.actor.events.append(Refused("no_match", msg("what this needs is not in the pack, or did not load")))
