"""The server side of a player who has controllers: which one they have, and the steps that reach it."""

from chronos_cli.base.message import msg
from chronos_cli.game.events import ControllerChanged, Refused
from chronos_cli.game.frame_json import FormsJson
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Input
from chronos_cli.pack.records.profession import Profession
from chronos_cli.pack.records.steps import Control, RemoveController, SetController, SetFacts, Step, TryState
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.actor.server import Appearance, Blow, Impact
from chronos_cli.sim.controller.choosing import take_combo_input, take_skill_input
from chronos_cli.sim.controller.combat import Combat, Move
from chronos_cli.sim.controller.routing import routed_controller
from chronos_cli.sim.runner import Runner
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Shared


@stateful
class ControllerServer:
    """`wanted` is the controller to change to once no state runs, if `changing`."""

    pack: Shared[Pack]
    actor: Borrowed[Actor]
    runner: Runner[Move]
    combat: Combat | None
    appearance: Appearance | None
    wanted: str | None
    changing: bool

    def __init__(self, pack: Pack, actor: Actor) -> None:
        self.pack = pack
        self.actor = actor
        self.runner = Runner(actor)
        self.combat = None
        self.appearance = None
        self.wanted = actor.settings.controller.text if actor.settings.controller else self._routed()
        self.changing = False

    def start(self) -> None:
        """Becomes the actor's server, and then runs `init`, which may call on it."""
        self.actor.server = self
        self._bind()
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
        name = self.actor.settings.profession
        return self.pack.professions.get(name.text) if name else None

    def receive(self, arriving: Input) -> None:
        if self.combat is None:
            self._refuse_without_controller()
        elif not arriving.type.startswith("KEY_") or all(
            slot.text != arriving.value for slot in self.pack.keybinding.skill_slots
        ):
            take_combo_input(self.combat, arriving)
        elif profession := self.profession or self.pack.professions.get(self.pack.setting.default_profession or ""):
            take_skill_input(self.combat, profession, arriving)
        else:
            why = msg('"{key}" is a skill slot, and the player has no profession', key=arriving.value)
            self.actor.events.append(Refused("no_match", why, self.pack.keybinding.source.key_span("skill_slots")))

    def perform(self, step: Step) -> None:
        match step:
            case SetFacts() if self.profession and self.profession.routed:
                self.wanted = self._routed()
                self.changing = self.wanted != self.controller_id
            case SetController():
                self._set_controller(step.controller)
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
        return self.combat.defend(blow) if self.combat else None

    def after_blow(self, blow: Blow, impact: Impact) -> None:
        if self.combat:
            self.combat.after_blow(impact)
        self._change_when_idle()

    def reload(self, pack: Pack | None) -> None:
        if self.combat:
            self.combat.leave("reload")
        self.pack = pack or self.pack
        self.actor.scripts.declare(self.pack.config.functions)
        profession = self.profession
        if profession and (profession.routed or self.wanted not in profession.allowed):
            self.wanted = self._routed()
        self._bind()

    def advance(self) -> None:
        if self.combat:
            self.combat.advance()
        self._change_when_idle()

    def extras(self) -> FormsJson:
        return {}

    def _routed(self) -> str | None:
        return routed_controller(self.profession, self.actor.facts) if self.profession else None

    def _set_controller(self, controller: str) -> None:
        profession = self.profession
        if profession and controller not in profession.allowed:
            why = msg(
                'profession "{profession}" does not allow "{controller}"',
                profession=profession.id,
                controller=controller,
            )
            self.actor.events.append(
                Refused("not_allowed", why, profession.source.section("controllers").key_span("allowed"))
            )
        else:
            self.wanted, self.changing = controller, True

    def _change_when_idle(self) -> None:
        if self.changing and self.runner.action is None:
            self._bind()
            self.actor.events.append(ControllerChanged(self.controller_id))

    def _bind(self) -> None:
        controller = None if self.wanted is None else self.pack.controllers.get(self.wanted)
        if controller is None and self.wanted is not None:
            self.actor.notice(
                msg('there is no controller "{controller}", so the player has none', controller=self.wanted)
            )
        self.changing = False
        self.actor.scripts.reset_variables()
        self.combat = Combat(controller, self.actor, self.runner) if controller else None
        self._dress()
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
