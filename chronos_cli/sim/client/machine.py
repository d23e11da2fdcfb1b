"""The client machine: every sub-controller, and their combined result. It serves both dialects."""

import math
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
from chronos_cli.sim.client.showing import drive_curves, sub_frames
from chronos_cli.sim.client.sub import SubMachine
from chronos_cli.sim.client.wearer import Wearer
from chronos_cli.sim.runner import Drive
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Cache, Cosmetic, Fixed, KeyedWhen

if TYPE_CHECKING:
    from chronos_cli.sim.client.posing import Poser


@stateful
class ClientMachine:
    client: Fixed[Client]
    library: Fixed[ClipLibrary]
    _actor: Borrowed[Wearer]
    parameters: Annotated[Parameters, KeyedWhen(lambda machine: machine._follows_transitions)]
    subs: list[SubMachine]
    _poser: Cosmetic[Optional["Poser"]]
    _follows_transitions: Fixed[bool]
    _has_curves: Fixed[bool]
    _cannot_warp: Fixed[bool]
    _exclusive: Cache[bool]
    _move_limit: Cache[float]
    _locks: Cache[frozenset[str]]

    def __init__(self, client: Client, model: Model | None, scenario: Scenario, config: Config, actor: Wearer) -> None:
        library = ClipLibrary(model, scenario.clips)
        self.client, self.library, self._actor = client, library, actor
        self.parameters = Parameters(client.parameters, scenario.facts)
        self.subs = [
            SubMachine(sub, library, config.current_client, self.parameters, actor)
            for sub in client.subs.values()
            if sub.states
        ]
        self._follows_transitions = any(each.sub.follows_transitions for each in self.subs)
        self._has_curves = any(each.sub.has_curves for each in self.subs)
        self._cannot_warp = scenario.root_bone is None
        self._poser = poser_for(client, model, scenario, actor)
        self._combine()

    def take_over(self, replaced: "ClientMachine") -> None:
        """Root motion counts from tick 0, through any change of client machine."""
        if self._poser and replaced._poser:
            self._poser.travelled = replaced._poser.travelled

    def set_parameters(self, values: Mapping[str, ParameterValue]) -> None:
        self.parameters.assign(values)

    def tick(self, drive: Drive | None, facts: Facts) -> ClientFrame:
        """`facts` are already masked by the previous frame's locks."""
        parameters, actor = self.parameters, self._actor
        parameters.facts = facts
        if parameters.declared:
            parameters.smooth()
        changed = False
        for sub in self.subs:
            before = sub.state
            sub.tick(drive, parameters, actor)
            changed = changed or sub.state is not before
        if changed:
            self._combine()
        if self._has_curves:
            drive_curves(self.subs, parameters)
        subs = sub_frames(self.subs, self._exclusive)
        extras: ExtendedJson = {"params": parameters.to_json()} if parameters.declared else {}
        if self._poser:
            shown = [sub for sub in self.subs if not subs[sub.name].suppressed]
            moved = self._poser.move(shown, parameters, actor)
            extras |= self._poser.show(shown, parameters, actor)
            extras |= moved
        return ClientFrame(subs, self._move_limit, self._locks, extras)

    def _combine(self) -> None:
        states = [sub.state for sub in self.subs]
        self._exclusive = any(state.exclusive for state in states)
        self._move_limit = rounded(math.prod(state.move_limit for state in states))
        self._locks = frozenset(lock for state in states for lock in state.locks)
        if self._cannot_warp and any(state.warp for state in states):
            self._actor.notice(msg('nothing is warped, because the script has no "root_bone" to move'))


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
