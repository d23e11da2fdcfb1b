"""The server side of a player who has forms: the steps that reach it, and what frames show of it."""

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.server import InputArrived, Refused
from chronos_cli.game.frame_json import FormsJson
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Input
from chronos_cli.pack.records.forms import Forms, clip_duration
from chronos_cli.pack.records.steps.forms import (
    CastSkill,
    Dash,
    Equip,
    FormInput,
    Parry,
    SwitchForm,
    Unequip,
    Unlock,
    WeaponAttack,
)
from chronos_cli.pack.records.steps.general import SetFacts
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.actor.server import Appearance, Blow, Impact
from chronos_cli.sim.forms import defences
from chronos_cli.sim.forms.fighter import Fighter
from chronos_cli.sim.forms.loadout import Loadout
from chronos_cli.sim.forms.refusals import Origin
from chronos_cli.sim.forms.statuses import Statuses
from chronos_cli.sim.runner import Runner
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed


@stateful
class FormsServer:
    actor: Borrowed[Actor]
    appearance: Appearance | None
    fighter: Fighter

    def __init__(self, pack: Pack, form: Name, actor: Actor) -> None:
        if pack.forms is None:
            raise ChronosError(msg("this pack has no forms"), form.span)
        self.actor = actor
        self.appearance = None
        self._dress(pack, pack.forms)
        self.fighter = self._fighter(Loadout.fresh(pack.forms, form.text), Runner(actor))

    def start(self) -> None:
        """Becomes the actor's server."""
        self.actor.server = self
        self.actor.scripts.preset_variables(self.actor.settings.variables)

    @property
    def controller_id(self) -> None:
        return None

    @property
    def states(self) -> None:
        return None

    @property
    def runner(self) -> Runner[Origin]:
        return self.fighter.runner

    @property
    def aiming(self) -> None:
        return None

    @property
    def statuses(self) -> Statuses:
        return self.fighter.field.statuses

    def receive(self, arriving: Input) -> None:
        why = msg('forms take no clicks or keys: use the steps "attack", "cast" and "switch_form"')
        self.actor.events.append(Refused("no_match", why))

    def perform(self, step: Step) -> None:
        fighter = self.fighter
        fighter.catch_up()
        if isinstance(step, FormInput):
            value = step.to_data()[step.key]
            self.actor.events.append(InputArrived(step.key.upper(), None if value is True else value))
        match step:
            case WeaponAttack():
                fighter.attack(step.direction)
            case CastSkill():
                fighter.cast(step.slot)
            case SwitchForm():
                fighter.switch(step.slot)
            case Dash():
                fighter.break_wind_up("dash")
            case Parry():
                fighter.parry()
            case Equip() | Unequip():
                fighter.wear(step.charm, on=isinstance(step, Equip))
            case Unlock():
                fighter.unlock(step.ability)
            case SetFacts() if step.facts.get("on_ground"):
                fighter.field.land()

    def defend(self, blow: Blow) -> Impact:
        self.fighter.catch_up()
        return defences.defend(blow, self.fighter.field)

    def after_blow(self, blow: Blow, impact: Impact) -> None:
        defences.after_blow(blow, impact, self.fighter.field)
        if not impact.event.dodged:
            self.fighter.break_wind_up("hurt")

    def after_death(self) -> None:
        self.fighter.die()

    def reload(self, pack: Pack | None) -> None:
        """It ends the action and every effect. The player keeps form, charms, abilities, resources and place."""
        old = self.fighter
        old.runner.stop("reload")
        loadout = old.loadout
        if pack and pack.forms:
            self._dress(pack, pack.forms)
            loadout = loadout.moved_to(pack.forms)
        elif pack:
            self.actor.notice(msg("the reloaded pack has no forms, so the player keeps the old ones"))
        self.fighter = self._fighter(loadout, old.runner)
        self.fighter.field.position = old.field.position

    def advance(self) -> None:
        self.fighter.catch_up()
        self.fighter.advance()

    def extras(self) -> FormsJson:
        fighter, loadout = self.fighter, self.fighter.loadout
        weapon = loadout.weapon
        return {
            "form": loadout.form_id,
            "weapon": weapon.id if weapon else None,
            "resources": {name: rounded(amount) for name, amount in loadout.resources.items()},
            "combo": fighter.combo,
            "projectiles": fighter.effects.to_json(),
            **fighter.field.to_json(),
        }

    def _dress(self, pack: Pack, forms: Forms) -> None:
        if client := pack.clients.get(forms.client_id or ""):
            model_id = self.actor.settings.model.text if self.actor.settings.model else forms.model_id
            self.appearance = Appearance(client, pack.models.get(model_id), pack.config)

    def _fighter(self, loadout: Loadout, runner: Runner[Origin]) -> Fighter:
        appearance, written = self.appearance, self.actor.settings.clips
        sub = appearance.client.subs.get(loadout.forms.sub_controller or "") if appearance else None
        seconds = {clip: ms / 1000 for clip, ms in written.items()}
        if appearance and appearance.model:
            seconds |= {name: clip.length for name, clip in appearance.model.clips.items()}
        return Fighter(self.actor, loadout, runner, lambda state: clip_duration(sub, state, seconds.get))
