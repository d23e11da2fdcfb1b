"""Everything that one sub-controller shows, and the weight of each."""

from collections.abc import Callable, Sequence

from chronos_cli.anim.clips.easing import EASINGS
from chronos_cli.anim.clips.sample import clip_time
from chronos_cli.base.clock import EPSILON, TICK_SECONDS
from chronos_cli.sim.client.motion import Leaf, Motion
from chronos_cli.sim.client.plan import OUT, PLAY, Part
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Fixed, Shared

# Past this many, an old playing is folded into a newer one of the same clip.
MOST_PLAYINGS = 16
_UNSEEN = 1e-9


@stateful
class PlayingPart:
    """A part under way. `pace` is the server's speed, and `base` its weight when the fade began."""

    part: Part
    following: Sequence[Part]
    motion: Motion
    # Whether it may have any, and whether it is one clip whose time runs evenly.
    has_events: Fixed[bool]
    is_plain: Fixed[bool]
    pace: float
    weight: float
    base: float

    def __init__(self, part: Part, following: Sequence[Part], motion: Motion, pace: float) -> None:
        self.part = part
        self.following = following
        self.motion = motion
        if isinstance(motion, Leaf):
            self.has_events = bool(motion.state_clip.marks.events)
            self.is_plain = not motion.state_clip.clip.controls.time_update
        else:
            self.has_events, self.is_plain = True, False
        self.pace = pace
        self.weight = self.base = 0.0

    @property
    def step(self) -> float:
        """The seconds of it that play in a tick."""
        return TICK_SECONDS * self.part.speed * self.pace

    def fraction(self) -> float:
        """How far its state's own clip has got: 0 during a clip that leads in, and 1 during one that leads out."""
        if self.part.segment != PLAY:
            return float(self.part.segment == OUT)
        leaf = self.motion.lead()
        return clip_time(leaf.state_clip.clip, leaf.time) / leaf.length if leaf.length else 0.0

    def repeats(self, other: "PlayingPart") -> bool:
        mine, theirs = self.part, other.part
        return mine.state is theirs.state and (mine.segment, mine.animation) == (theirs.segment, theirs.animation)


@stateful
class Blend:
    """A fade moves the weights in a straight line from where they stood to all on the `newest`, so none can jump."""

    playings: list[PlayingPart]
    newest: Borrowed[PlayingPart]
    fading: bool
    _ticks: float
    _age: int
    _ease: Shared[Callable[[float], float]]

    def __init__(self, first: PlayingPart) -> None:
        self.playings = []
        self.fade_to(first, 0, "linear")

    def fade_to(self, newest: PlayingPart, ticks: float, easing: str) -> None:
        """`newest` may be one that is still showing."""
        self.newest = newest
        self._ticks, self._age, self._ease = ticks, 0, EASINGS[easing]
        self.playings = [each for each in self.playings if each.weight > _UNSEEN and each is not newest]
        self.playings.append(newest)
        if len(self.playings) > MOST_PLAYINGS:
            self._fold_lightest()
        total = sum([each.weight for each in self.playings]) or 1.0
        for each in self.playings:
            each.base = each.weight / total
        self._weigh()

    def advance(self, ticks: int = 1) -> None:
        """Only while it is `fading`."""
        self._age += ticks
        self._weigh()

    def _weigh(self) -> None:
        self.fading = self._age < self._ticks - EPSILON
        if not self.fading:
            self.playings, self.newest.weight, self._ticks, self._age = [self.newest], 1.0, 0, 0
            return
        progress = self._ease(self._age / self._ticks)
        for each in self.playings:
            each.weight = each.base * (1 - progress)
        self.newest.weight += progress

    def _fold_lightest(self) -> None:
        older = self.playings[:-1]
        for light in sorted(older, key=lambda each: each.weight):
            heir = next((each for each in reversed(older) if each is not light and each.repeats(light)), None)
            if heir:
                heir.weight += light.weight
                self.playings.remove(light)
                return
