"""The server side of a player who has forms: the steps that reach it, and what frames show of it."""

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events import InputArrived, Refused
from chronos_cli.game.frame_json import FormsJson
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Input
from chronos_cli.pack.records.forms import Forms, clip_duration
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps import (
    CastSkill,
    Dash,
    Equip,
    FormInput,
    Hurt,
    Parry,
    SetFacts,
    Step,
    SwitchForm,
    Unequip,
    Unlock,
    WeaponAttack,
)
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.forms.fighter import Fighter
from chronos_cli.sim.forms.loadout import Loadout
from chronos_cli.sim.forms.refusals import Origin
from chronos_cli.sim.runner import Runner
from chronos_cli.sim.server import Appearance
from chronos_cli.sim.stage import Stage

UNKNOWN_DURATION_MS = 500


class FormsServer:
    controller_id = None

    def __init__(self, pack: Pack, scenario: Scenario, form: Name, stage: Stage) -> None:
        if pack.forms is None:
            raise ChronosError(msg("this pack has no forms"), form.span)
        self.scenario = scenario
        self.stage = stage
        self.appearance: Appearance | None = None
        self._dress(pack, pack.forms)
        self.fighter = self._fighter(Loadout.fresh(pack.forms, form.text), Runner(stage))
        stage.preset_variables(scenario.variables)

    def fork(self, stage: Stage) -> "FormsServer":
        twin = FormsServer.__new__(FormsServer)
        twin.__dict__.update(self.__dict__)
        twin.stage, twin.fighter = stage, self.fighter.fork(stage)
        return twin

    @property
    def runner(self) -> Runner[Origin]:
        return self.fighter.runner

    def receive(self, arriving: Input) -> None:
        why = msg('forms take no clicks or keys: use the steps "attack", "cast" and "switch_form"')
        self.stage.events.append(Refused("no_match", why))

    def perform(self, step: Step) -> None:
        fighter = self.fighter
        fighter.catch_up()
        if isinstance(step, FormInput):
            value = step.to_data()[step.key]
            self.stage.events.append(InputArrived(step.key.upper(), None if value is True else value))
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
            case Hurt():
                fighter.hurt(step)
            case Equip() | Unequip():
                fighter.wear(step.charm, on=isinstance(step, Equip))
            case Unlock():
                fighter.unlock(step.ability)
            case SetFacts() if step.facts.get("on_ground"):
                fighter.field.land()

    def reload(self, pack: Pack | None) -> None:
        """It ends the action and every effect. The player keeps form, charms, abilities, resources and place."""
        old = self.fighter
        old.runner.stop("reload")
        loadout = old.loadout
        if pack and pack.forms:
            self._dress(pack, pack.forms)
            loadout = loadout.moved_to(pack.forms)
        elif pack:
            self.stage.notice(msg("the reloaded pack has no forms, so the player keeps the old ones"))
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
            model_id = self.scenario.model.text if self.scenario.model else forms.model_id
            self.appearance = Appearance(client, pack.models.get(model_id), pack.config)

    def _fighter(self, loadout: Loadout, runner: Runner[Origin]) -> Fighter:
        appearance, written, notice = self.appearance, self.scenario.clips, self.stage.notice
        sub = appearance.client.subs.get(loadout.forms.sub_controller or "") if appearance else None
        seconds = {clip: ms / 1000 for clip, ms in written.items()}
        if appearance and appearance.model:
            seconds |= {name: clip.length for name, clip in appearance.model.clips.items()}

        def clip_length(state: str) -> float:
            length = clip_duration(sub, state, seconds.get)
            if length is None:
                notice(
                    msg(
                        'nothing gives the length of "{state}", so its action lasts {ms} ms',
                        state=state,
                        ms=UNKNOWN_DURATION_MS,
                    )
                )
            return UNKNOWN_DURATION_MS if length is None else length

        return Fighter(loadout, runner, clip_length)
