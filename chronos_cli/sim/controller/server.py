"""The server side of a player who has controllers: which one they have, and the steps that reach it."""

from typing import Literal

from chronos_cli.base.message import msg
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.server import (
    ControllerChanged,
    OverrideEnded,
    OverrideEnding,
    OverrideStarted,
    ProfessionChanged,
    Refused,
)
from chronos_cli.game.frame_json import FormsJson
from chronos_cli.game.placeholders import filled_in
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Input
from chronos_cli.pack.records.profession import Profession
from chronos_cli.pack.records.steps.controller import (
    CancelAim,
    Control,
    EndOverride,
    Override,
    RemoveController,
    SetController,
    SetProfession,
    TryState,
)
from chronos_cli.pack.records.steps.general import SetFacts
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.actor.server import Appearance, Blow, Impact
from chronos_cli.sim.controller.choosing import take_combo_input
from chronos_cli.sim.controller.combat import Combat, Move
from chronos_cli.sim.controller.overrides import OverrideLayer, Saved, first_run_out, take_out
from chronos_cli.sim.controller.routing import own_placeholders_asked, routed_controller
from chronos_cli.sim.controller.skills import SkillCaster
from chronos_cli.sim.runner import Runner
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Shared


@stateful
class ControllerServer:
    """`wanted` is the controller to change to once no state runs and no override covers it, if `changing`."""

    pack: Shared[Pack]
    actor: Borrowed[Actor]
    runner: Runner[Move]
    combat: Combat | None
    appearance: Appearance | None
    caster: SkillCaster
    overrides: list[OverrideLayer]
    profession_id: str | None
    wanted: str | None
    changing: bool

    def __init__(self, pack: Pack, actor: Actor) -> None:
        self.pack = pack
        self.actor = actor
        self.runner = Runner(actor)
        self.combat = None
        self.appearance = None
        self.caster, self.overrides = SkillCaster(actor), []
        self.profession_id = actor.settings.profession.text if actor.settings.profession else None
        self.wanted = actor.settings.controller.text if actor.settings.controller else self._routed()
        self.changing = False

    def start(self) -> None:
        """Becomes the actor's server, and then runs `init`, which may call on it."""
        self.actor.server = self
        self._bind(self.wanted)
        self.actor.scripts.preset_variables(self.actor.settings.variables)

    @property
    def states(self) -> Combat | None:
        return self.combat

    @property
    def controller_id(self) -> str | None:
        return self.combat.controller.id if self.combat else None

    @property
    def profession(self) -> Profession | None:
        """The one that the script names. Only it routes, and limits the controllers."""
        return self.pack.professions.get(self.profession_id) if self.profession_id else None

    @property
    def aiming(self) -> str | None:
        return self.caster.aim.skill.id if self.caster.aim else None

    def receive(self, arriving: Input) -> None:
        self._run_out()
        if self.combat is None:
            self._refuse_without_controller()
        elif not arriving.type.startswith("KEY_") or all(
            slot.text != arriving.value for slot in self.pack.keybinding.skill_slots
        ):
            take_combo_input(self.combat, arriving)
        elif profession := self.profession or self.pack.professions.get(self.pack.setting.default_profession or ""):
            self.caster.take(self.combat, profession, arriving)
        else:
            why = msg('"{key}" is a skill slot, and the player has no profession', key=arriving.value)
            self.actor.events.append(Refused("no_match", why, self.pack.keybinding.source.key_span("skill_slots")))

    def perform(self, step: Step) -> None:
        self._run_out()
        match step:
            case SetFacts() if self.profession and self.profession.routed:
                self.wanted = self._routed()
                self.changing = self.wanted != self.controller_id
            case SetController() if self._allows(step.controller):
                self.wanted, self.changing = step.controller, True
            case SetProfession():
                self._set_profession(step.profession)
            case Override() if step.controller:
                self._override(step.controller.text, step)
            case EndOverride() if self.overrides:
                self._end_override(self.overrides[-1], "cancelled")
            case CancelAim() if self.aiming:
                self.caster.stop_aiming("cancelled")
            case EndOverride() | CancelAim():
                self.actor.notice(msg('{place}: "{step}" finds nothing to end', place=step.span, step=step.key))
            case RemoveController():
                self.wanted, self.changing = None, True
            case TryState() if self.combat:
                self.combat.try_enter(step.state, "try_state")
            case Control() if self.combat and step.state:
                self.combat.control(step.state.text, step.duration, "control")
            case TryState() | Control():
                self._refuse_without_controller()
        self._change_when_idle()

    def defend(self, blow: Blow) -> Impact | None:
        self._run_out()
        return self.combat.defend(blow) if self.combat else None

    def after_blow(self, blow: Blow, impact: Impact) -> None:
        if self.combat:
            self.combat.after_blow(impact)
        self._change_when_idle()

    def after_death(self) -> None:
        self._interrupt("death")

    def reload(self, pack: Pack | None) -> None:
        self._interrupt("reload")
        self._drop_overrides("reload")
        self.pack = pack or self.pack
        self.actor.scripts.declare(self.pack.config.functions)
        profession = self.profession
        if profession and (profession.routed or self.wanted not in profession.allowed):
            self.wanted = self._routed()
        self._bind(self.wanted)

    def advance(self) -> None:
        if self.overrides or self.caster.aim:
            self._run_out()
        if self.combat:
            self.combat.advance()
        if self.changing:
            self._change_when_idle()

    def extras(self) -> FormsJson:
        return {}

    def _routed(self) -> str | None:
        profession, facts = self.profession, self.actor.facts
        if profession is None:
            return None
        for text in own_placeholders_asked(profession):
            self.actor.notice(msg("the router reads {text} only when the facts change, not each second", text=text))
            answer, _ = filled_in(text, facts.papi, self.actor.standing())
            facts = facts._replace(papi={**(facts.papi or {}), text: answer})
        return routed_controller(profession, facts)

    def _rerouted(self) -> str | None:
        """With no router, the controller that was last asked for."""
        return self._routed() if self.profession and self.profession.routed else self.wanted

    def _allows(self, controller: str) -> bool:
        """If not, the refusal is told."""
        profession = self.profession
        if profession is None or controller in profession.allowed:
            return True
        why = msg(
            'profession "{profession}" does not allow "{controller}"', profession=profession.id, controller=controller
        )
        span = profession.source.section("controllers").key_span("allowed")
        self.actor.events.append(Refused("not_allowed", why, span))
        return False

    def _run_out(self) -> None:
        """Before anything else on a tick, since a span does not include its end."""
        now = self.actor.world.now
        if self.caster.aim and self.caster.aim.until <= now:
            self.caster.stop_aiming("timeout")
        while self.overrides and (layer := first_run_out(self.overrides, now)):
            self._end_override(layer, "expired")

    def _interrupt(self, cause: Literal["override", "profession", "reload", "death"]) -> None:
        self.caster.stop_aiming(cause)
        if self.combat:
            self.combat.leave(cause)

    def _set_profession(self, profession: str) -> None:
        """A state of the player's own controller plays to its end. One of an override does not."""
        self.caster.stop_aiming("profession")
        covered = bool(self.overrides)
        if covered:
            self._interrupt("profession")
        self._drop_overrides("profession")
        self.profession_id = profession
        self.actor.events.append(ProfessionChanged(profession))
        if self.profession and (self.profession.routed or self.wanted not in self.profession.allowed):
            self.wanted = self._routed()
        self.changing = covered or self.wanted != self.controller_id

    def _override(self, controller: str, step: Override) -> None:
        if not self._allows(controller) or (step.to and not self._allows(step.to.text)):
            return
        self._interrupt("override")
        beneath = Saved(self.controller_id, self.actor.scripts.scope, self.combat.ready_at if self.combat else {})
        self.overrides.append(OverrideLayer(controller, step, self.actor.world.now, beneath))
        self.actor.events.append(OverrideStarted(controller, rounded(step.duration)))
        self._change_to(controller)

    def _end_override(self, layer: OverrideLayer, cause: OverrideEnding) -> None:
        self.actor.events.append(OverrideEnded(layer.controller, cause))
        if not take_out(self.overrides, layer):
            return
        if self.combat:
            self.combat.leave("override")
        saved = layer.beneath
        if self.overrides:
            self._change_to(saved.controller, saved)
            return
        if layer.restore == "PREVIOUS_EFFECTIVE":
            self.wanted = saved.controller
        else:
            self.wanted = layer.to if layer.restore == "EXPLICIT" else self._rerouted()
        keeps = layer.restore in ("AUTO", "PREVIOUS_EFFECTIVE") and self.wanted == saved.controller
        self._change_to(self.wanted, saved if keeps else None)

    def _drop_overrides(self, cause: OverrideEnding) -> None:
        self.actor.events += [OverrideEnded(layer.controller, cause) for layer in reversed(self.overrides)]
        self.overrides = []

    def _change_when_idle(self) -> None:
        if self.changing and self.runner.action is None and not self.overrides:
            self._change_to(self.wanted)

    def _change_to(self, name: str | None, saved: Saved | None = None) -> None:
        self._bind(name, saved)
        self.actor.events.append(ControllerChanged(self.controller_id))

    def _bind(self, name: str | None, saved: Saved | None = None) -> None:
        """With a fresh context, unless one was saved."""
        controller = None if name is None else self.pack.controllers.get(name)
        if controller is None and name is not None:
            self.actor.notice(msg('there is no controller "{controller}", so the player has none', controller=name))
        self.changing = False
        self.combat = Combat(controller, self.actor, self.runner) if controller else None
        self._dress()
        if self.combat is None:
            self.caster.stop_aiming("cancelled")
        if saved and self.combat:
            self.actor.scripts.restore_variables(saved.variables)
            self.combat.ready_at = saved.ready_at
        else:
            self.actor.scripts.reset_variables()
            if controller and controller.on_init:
                self.actor.scripts.run_server(controller.on_init)

    def _dress(self) -> None:
        """With no controller the client machine stays, and so does the model where the controller names none."""
        pack, scenario = self.pack, self.actor.settings
        client, wearers = None, []
        if scenario.client:
            client, wearers = pack.clients.get(scenario.client.text), list(pack.users_of(scenario.client.text))
        elif self.combat:
            client, wearers = pack.client_of(self.combat.controller), [self.combat.controller]
        model_ids = [scenario.model.text] if scenario.model else [wearer.model_id for wearer in wearers]
        kept = self.appearance.model if self.appearance and not any(model_ids) else None
        if client:
            self.appearance = Appearance(
                client, next((pack.models[name] for name in model_ids if name in pack.models), kept), pack.config
            )

    def _refuse_without_controller(self) -> None:
        span = self.profession.source.key_span("controllers") if self.profession else None
        self.actor.events.append(Refused("no_match", msg("the player has no controller"), span))
