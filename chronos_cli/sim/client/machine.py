"""The client machine: every sub-controller, and their combined result. It serves both dialects."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Optional

from chronos_cli.anim.model import Model
from chronos_cli.base.message import msg
from chronos_cli.base.rounding import rounded
from chronos_cli.game.facts import Facts
from chronos_cli.game.frame_json import ExtendedJson
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.config import Config
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.sim.client.clips import ClipLibrary
from chronos_cli.sim.client.frame import ClientFrame
from chronos_cli.sim.client.parameters import Parameters, ParameterValue
from chronos_cli.sim.client.showing import drive_curves, is_suppressed, sub_frames
from chronos_cli.sim.client.sub import SubMachine
from chronos_cli.sim.client.wearer import Wearer
from chronos_cli.sim.runner import Drive
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Cache, Cosmetic, Fixed, KeyedWhen

if TYPE_CHECKING:
    from chronos_cli.sim.client.posing import Poser


@stateful
class ClientMachine:
    """Most ticks only move the clips' clocks on. Those are counted as `_owed`, and played at once when it matters."""

    client: Fixed[Client]
    library: Fixed[ClipLibrary]
    _actor: Borrowed[Wearer]
    parameters: Annotated[Parameters, KeyedWhen(lambda machine: machine._follows_transitions)]
    _subs: list[SubMachine]
    _poser: Cosmetic[Optional["Poser"]]
    _follows_transitions: Fixed[bool]
    _has_curves: Fixed[bool]
    _cannot_warp: Fixed[bool]
    _is_plain: Fixed[bool]
    _drive: Cache[Drive | None]
    _runs_on: Cache[bool]
    _follows_facts: Cache[bool]
    _owed: Cosmetic[int]
    _posed: Cache[ExtendedJson]
    _exclusive: Cache[bool]
    move_limit: Cache[float]
    locks: Cache[frozenset[str]]

    def __init__(self, client: Client, model: Model | None, scenario: Scenario, config: Config, actor: Wearer) -> None:
        library = ClipLibrary(model, scenario.clips)
        self.client, self.library, self._actor = client, library, actor
        self.parameters = Parameters(client.parameters, scenario.facts)
        self._subs = [
            SubMachine(sub, library, config.current_client, self.parameters, actor)
            for sub in client.subs.values()
            if sub.states
        ]
        self._follows_transitions = any(each.sub.follows_transitions for each in self._subs)
        self._has_curves = any(each.sub.has_curves for each in self._subs)
        self._cannot_warp = scenario.root_bone is None
        self._poser, self._posed = poser_for(client, model, scenario, actor), {}
        self._is_plain = not (self._follows_transitions or self._has_curves or self._poser or client.parameters)
        self._drive, self._owed, self.locks = None, 0, frozenset()
        self._runs_on = self._follows_facts = False
        self._combine()

    @property
    def subs(self) -> list[SubMachine]:
        if self._owed:
            for sub in self._subs:
                sub.player.run_on(self._owed)
            self._owed = 0
        return self._subs

    def take_over(self, replaced: "ClientMachine") -> None:
        """Root motion counts from tick 0, through any change of client machine."""
        if self._poser and replaced._poser:
            self._poser.travelled = replaced._poser.travelled

    def set_parameters(self, values: Mapping[str, ParameterValue]) -> None:
        self.parameters.assign(values)

    def tick(self, drive: Drive | None, facts: Facts) -> ClientFrame:
        self.advance(drive, facts)
        return self.frame()

    def reads_facts(self, drive: Drive | None) -> bool:
        """On the coming tick. While the server's clip only runs on, older facts will do."""
        return self._follows_facts or not self._runs_on or drive is not self._drive

    def advance(self, drive: Drive | None, facts: Facts) -> None:
        """`facts` are already masked by the previous frame's locks."""
        parameters, actor = self.parameters, self._actor
        same_facts, parameters.facts = facts is parameters.facts, facts
        if ran_on := self._runs_on:
            self._owed += 1
            if drive is self._drive and (same_facts or not self._follows_facts or self._states_suit(facts)):
                return
        self._drive = drive
        if parameters.declared:
            parameters.smooth()
        changed, follows_facts, runs_on = False, False, self._is_plain
        for sub in self.subs:
            before = sub.state
            if not ran_on:
                sub.player.advance(parameters, actor)
            sub.tick(drive, parameters, actor)
            changed = changed or sub.state is not before
            runs_on = runs_on and sub.state.sync_group is None and sub.player.only_runs_on
            follows_facts = follows_facts or sub.follows_facts
        self._runs_on, self._follows_facts = runs_on, follows_facts
        if changed:
            self._combine()
        if self._has_curves:
            drive_curves(self.subs, parameters)
        if self._poser:
            shown = [sub for sub in self.subs if not is_suppressed(sub.state, self._exclusive)]
            moved = self._poser.move(shown, parameters, actor)
            self._posed = self._poser.show(shown, parameters, actor) | moved

    def frame(self) -> ClientFrame:
        """What the last `advance` came to. It changes nothing, so a run that nobody watches never asks."""
        extras: ExtendedJson = {"params": self.parameters.to_json()} if self.parameters.declared else {}
        return ClientFrame(sub_frames(self.subs, self._exclusive), self.move_limit, self.locks, extras | self._posed)

    def _states_suit(self, facts: Facts) -> bool:
        """A body's speed changes on most ticks, and seldom enough to change a state."""
        return all(sub.suits(facts) for sub in self._subs)

    def _combine(self) -> None:
        self._exclusive, limit = False, 1.0
        locks: set[str] = set()
        for sub in self._subs:
            state = sub.state
            self._exclusive |= state.exclusive
            limit *= state.move_limit
            locks.update(state.locks)
            if state.warp and self._cannot_warp:
                self._actor.notice(msg('nothing is warped, because the script has no "root_bone" to move'))
        self.move_limit = rounded(limit)
        if locks != self.locks:
            self.locks = frozenset(locks)


def poser_for(client: Client, model: Model | None, scenario: Scenario, actor: Wearer) -> "Poser | None":
    if not (scenario.bones or scenario.joints or scenario.root_bone):
        return None
    if model is None:
        actor.notice(
            msg(
                'no model was found for client "{client}", so frames have no pose, joints or root motion',
                client=client.id,
            )
        )
        return None
    from chronos_cli.sim.client.posing import Poser

    return Poser(client, model, scenario, actor)
