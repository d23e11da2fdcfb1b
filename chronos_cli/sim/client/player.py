"""One sub-controller's playback: it runs the planned parts, and reports their events."""

import math
from collections.abc import Hashable, Mapping, Sequence
from operator import attrgetter
from typing import cast

from chronos_cli.anim.clips.curve import SLACK
from chronos_cli.anim.clips.sample import clip_time, crossed_events
from chronos_cli.base.clock import TICK_SECONDS
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.client import ClipEnded, ClipMarkPassed, MarkKind
from chronos_cli.sim.client.blend import Blend, PlayingPart
from chronos_cli.sim.client.clips import END, ClipLibrary
from chronos_cli.sim.client.matching import Matcher
from chronos_cli.sim.client.motion import Leaf, Motion, build_mix
from chronos_cli.sim.client.parameters import Parameters
from chronos_cli.sim.client.plan import OUT, PLAY, Part
from chronos_cli.sim.client.wearer import Wearer
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Cache, Fixed

_IS_PLAIN = attrgetter("is_plain")


@stateful
class Player:
    """`pace` is the speed of the server state that drives the present state."""

    blend: Blend
    _name: Fixed[str]
    _library: Fixed[ClipLibrary]
    pace: float
    _played: float
    _fresh: bool
    _matcher: Matcher | None
    _settled: Cache[Mapping[str, float] | None]

    def __init__(
        self, name: str, library: ClipLibrary, parts: Sequence[Part], parameters: Parameters, actor: Wearer
    ) -> None:
        self._name = name
        self._library = library
        self.pace = 1.0
        self._played = -math.inf
        self._fresh = True
        self._settled = None
        self._matcher = None
        self.blend = Blend(self._build(parts, self.pace, parameters, actor))

    @property
    def segment(self) -> str:
        return self.blend.newest.part.segment

    def advance(self, parameters: Parameters, actor: Wearer) -> None:
        """Move every clip and the blend on by a tick. What has not been shown yet waits at its start."""
        blend = self.blend
        if self._fresh:
            if self._matcher is None and blend.newest.part.state.match:
                # The initial state's search waits until now, so that it sees the steps of the first tick.
                self.blend = Blend(self._begin([blend.newest.part], self.pace, None, parameters, actor))
                self._settled = None
            self.blend.newest.motion.steer(parameters)
            return
        if blend.fading:
            blend.advance()
        for playing in blend.playings:
            motion = playing.motion
            if type(motion) is not Leaf:
                motion.steer(parameters)
            motion.advance(playing.step, actor)
        if blend.newest.has_events:
            self._tell_events(actor, first=False)

    @property
    def only_runs_on(self) -> bool:
        """Until the state changes, a tick does nothing but move its clocks, and so `run_on` can stand for many."""
        newest = self.blend.newest
        if newest.following or newest.has_events or self._matcher:
            return False
        return all(map(_IS_PLAIN, self.blend.playings))

    def run_on(self, ticks: int) -> None:
        blend = self.blend
        if blend.fading:
            blend.advance(ticks)
        for playing in blend.playings:
            playing.motion.lead().run_on(playing.step, ticks)

    def play(self, parts: Sequence[Part], pace: float, parameters: Parameters, actor: Wearer) -> None:
        """Drop what is left to play, and begin a new state's parts."""
        old_pace, self.pace, self._played = self.pace, pace, -math.inf
        part = parts[0]
        showing = not part.fade.mode.endswith("from_start") and [
            each
            for each in self.blend.playings
            if each.part.state is part.state and each.part.segment == part.segment == PLAY and each.weight > 0
        ]
        if showing:
            self._resume(showing[-1], part, sum(each.weight for each in showing), actor)
        else:
            self._start(parts, old_pace if part.segment == OUT else pace, parameters, actor)

    def carry_on(self, parameters: Parameters, actor: Wearer) -> None:
        """Begin the next part once this one is over. A part shows for one tick at least."""
        newest = self.blend.newest
        if newest.following and not self._fresh:
            leaf = newest.motion.lead()
            if leaf.time >= leaf.length - SLACK:
                self._start(newest.following, self.pace, parameters, actor)
        elif self._matcher and not self._fresh and (match := newest.part.state.match):
            jump = self._matcher.follow(match, newest.part, newest.motion.lead(), parameters, actor)
            if jump:
                self._fade_to(self._build([jump], self.pace, parameters, actor), jump, 0.0, actor)
                self._fresh = True
        if self._fresh:
            self._fresh = False
            if self.blend.newest.has_events:
                self._tell_events(actor, first=True)

    def release(self) -> None:
        """The server has let go of a state that stays."""
        self.pace = 1.0
        if self.segment != OUT:
            self.blend.newest.pace = 1.0

    def played(self, actor: Wearer) -> float:
        """The greatest fraction of the state's last clip that has played since entry."""
        newest = self.blend.newest
        if not newest.following:
            leaf = newest.motion.lead()
            length = leaf.state_clip.needed_length(actor)
            self._played = max(self._played, (leaf.time - leaf.entered + SLACK) / length if length else math.inf)
        return self._played

    def progress_key(self, horizon: float) -> Hashable:
        """What decides when `played` reaches each fraction up to `horizon`."""
        if self._played >= horizon:
            return None
        newest = self.blend.newest
        times = tuple(round(leaf.time - leaf.entered, 9) for leaf, _ in newest.motion.leaves())
        return newest.part.animation, len(newest.following), newest.pace, self.pace, self._fresh, self._played, times

    def time(self) -> float:
        leaf = self.blend.newest.motion.lead()
        state_clip = leaf.state_clip
        return rounded(clip_time(state_clip.clip, leaf.time) if state_clip.known else leaf.time)

    def clips(self) -> Mapping[str, float]:
        if self._settled is not None:
            return self._settled
        weights: dict[str, float] = {}
        for playing in self.blend.playings:
            for leaf, weight in playing.motion.leaves():
                name = leaf.state_clip.clip.name
                weights[name] = weights.get(name, 0.0) + weight * playing.weight
        clips = {name: shown for name, weight in weights.items() if name and (shown := rounded(weight))}
        if not self.blend.fading and isinstance(self.blend.newest.motion, Leaf):
            self._settled = clips
        return clips

    def _begin(
        self, parts: Sequence[Part], pace: float, before: Leaf | None, parameters: Parameters, actor: Wearer
    ) -> PlayingPart:
        if parts[0].segment == PLAY and (match := parts[0].state.match):
            self._matcher = Matcher(self._name, self._library)
            parts = [self._matcher.enter(match, parts[0], before, parameters, actor)]
        return self._build(parts, pace, parameters, actor)

    def _build(self, parts: Sequence[Part], pace: float, parameters: Parameters, actor: Wearer) -> PlayingPart:
        part, following = parts[0], parts[1:]
        named = part.state.events if part.segment == PLAY else {}
        motion: Motion
        if part.segment == PLAY and part.state.mixer and not part.state.sequence:
            motion = build_mix(part.state.mixer, self._library, named, parameters, actor)
        else:
            state_clip = self._library.state_clip(part.animation, named, once=bool(following))
            # A transition clip that is fading out holds its last frame, even if it was made to loop.
            motion = Leaf(state_clip if part.segment == PLAY else state_clip._replace(clip=state_clip.marks))
        for leaf, _ in motion.leaves():
            leaf.state_clip.tell_what_differs(actor)
            if following or named or part.start or part.state.curves:
                leaf.seek(part.start * leaf.state_clip.needed_length(actor))
        return PlayingPart(part, following, motion, pace)

    def _start(self, parts: Sequence[Part], pace: float, parameters: Parameters, actor: Wearer) -> None:
        before = self.blend.newest.motion.lead()
        self._fade_to(self._begin(parts, pace, before, parameters, actor), parts[0], 0.0, actor)
        self._fresh = True

    def _resume(self, playing: PlayingPart, part: Part, weight: float, actor: Wearer) -> None:
        playing.pace = self.pace
        for leaf, _ in playing.motion.leaves():
            leaf.entered = leaf.time
        self._fade_to(playing, part, weight, actor)

    def _fade_to(self, playing: PlayingPart, part: Part, weight: float, actor: Wearer) -> None:
        mode, ticks = part.fade.mode, part.fade.length or 0.0
        if ticks and mode.startswith("normalized"):
            ticks *= playing.motion.lead().state_clip.needed_length(actor) / TICK_SECONDS
        if mode.endswith("speed"):
            ticks *= 1 - weight
        self.blend.fade_to(playing, ticks, part.fade.easing)
        self._settled = None

    def _tell_events(self, actor: Wearer, *, first: bool) -> None:
        newest = self.blend.newest
        leaf = newest.motion.lead()
        marks = leaf.state_clip.marks
        if not marks.events or (leaf.previous > marks.length and not marks.loops):
            return
        for _, kind, name in crossed_events(marks, leaf.previous, leaf.time, first=first):
            state = newest.part.state
            if kind == END:
                actor.events.append(ClipEnded(self._name, marks.name, subject=state))
            else:
                actor.events.append(ClipMarkPassed(self._name, marks.name, cast(MarkKind, kind), name, subject=state))
