"""`api.Session` for a fight without end: a pack reloads from memory, and no step piles up."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any, NamedTuple, Self

from chronos_cli import api
from chronos_cli.loader import PackLoader
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import PLAYER, Scenario
from chronos_cli.pack.records.script_values import plain_data
from chronos_cli.pack.records.steps.general import Expect, Reload
from chronos_cli.pack.records.steps.step import NOWHERE, Step, TimedStep
from chronos_cli.pack.schema.section import Name
from chronos_cli.report.timeline.takes import with_every_bone
from chronos_cli.scenario.playback import Playback
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.frame import Frame
from chronos_cli.sim.setup import start_world
from chronos_cli.sim.state.copying import copy_of
from chronos_cli.sim.timeline import Timeline
from chronos_cli.sim.world import World

# No script can have this path.
_IN_MEMORY = "\0"


class Replay(NamedTuple):
    """A simulate script to watch. `settings` are its keys as written, but for its pack and its timeline."""

    settings: Mapping[str, Any]
    scenario: Scenario
    reloads: Mapping[str, Pack]

    @classmethod
    def of(cls, playback: Playback, written: Mapping[str, Any]) -> "Replay":
        settings = {
            key: plain_data(value) for key, value in written.items() if key not in ("pack", "timeline", "until")
        }
        return cls(settings, playback.scenario, playback.session.world.reloads)


class LiveSession(api.Session):
    """`posed` is a second world, which takes the same steps and poses every bone.

    So the session's own frames are those of `simulate`, and a bot that looks ahead on it pays for no pose.
    """

    def __init__(self, settings: Mapping[str, Any], pack: Pack, replay: Replay | None = None) -> None:
        super().__init__({**settings, "timeline": []}, pack)
        self.world.reloads = replay.reloads if replay else {}
        self.posed = start_world(self._remote.pack, with_every_bone(self.player.settings), self.world.reloads)
        steps = replay.scenario.steps if replay else ()
        self._script = Timeline(timed for timed in steps if not isinstance(timed.step, Expect))
        self._pack, self._taken_over = pack, False

    @property
    def world(self) -> World:
        return self._session.world

    @property
    def player(self) -> Actor:
        return self.world.player

    def copy(self) -> Self:
        twin = copy(self)
        twin._session, twin.posed, twin._script = self._session.copy(), self.posed.copy(), copy_of(self._script)
        return twin

    def _take_over(self) -> None:
        """From now on the script and its bots play only the others."""
        if self.player.settings.bot and not self._taken_over:
            del self._session.pilots[0]
        self._taken_over = True

    def _reloading(self, pack: Pack) -> list[Step]:
        """The steps that bring every fighter to this pack, if they have another."""
        if pack is self._pack:
            return []
        self._pack = pack
        if model := self.player.settings.model:
            pack, _ = PackLoader(pack.root, with_scripts=False).with_model(pack, model.text)
        self.world.reloads = self.posed.reloads = {**self.world.reloads, _IN_MEMORY: pack}
        return [Reload(_IN_MEMORY, by=None if each.is_main else Name(each.name, NOWHERE)) for each in self.world.played]

    def play(self, pack: Pack, steps: Iterable[Step] | None) -> tuple[Frame, list[TimedStep]]:
        """One tick, and every step that was taken on it, as a script would have it. `steps` take the player over."""
        if steps is not None:
            self._take_over()
        session, now = self._session, self.world.now
        scripted = [step for step in self._script.due(self.world.tick) if not (self._taken_over and _is_own(step))]
        for step in (*self._reloading(pack), *scripted, *(steps or ())):
            session.send(TimedStep(now, step))
        session.piloted = []
        frame = self.advance()
        taken = [timed.step for timed in (*session.take_sent(), *session.piloted)]
        self.posed.step(taken)
        return frame, [TimedStep(now, _as_written(step)) for step in taken]


def _is_own(step: Step) -> bool:
    return step.by is None or step.by.text == PLAYER


def _as_written(step: Step) -> Step:
    return Reload(by=step.by) if isinstance(step, Reload) and step.path == _IN_MEMORY else step
