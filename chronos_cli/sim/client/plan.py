"""What a change of state plays, in order, and how each part blends in."""

from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.pack.records.client import ANY_STATE, ClientState
from chronos_cli.pack.records.playback import Fade

OUT, IN, PLAY = "out", "in", "play"
_PLAIN_MODES = {
    "normalized_from_start": "from_start",
    "normalized_duration": "fixed_duration",
    "normalized_speed": "fixed_speed",
}


def linear_fade(ticks: float) -> Fade:
    return Fade("from_start", ticks, "linear")


CUT = linear_fade(0)


class Part(NamedTuple):
    """One clip of `state`, or its mixer. `speed` leaves out the server's; `start` is a fraction of the clip."""

    state: ClientState
    segment: str
    animation: str
    speed: float
    fade: Fade = CUT
    start: float = 0


def own_parts(state: ClientState, start: float = 0) -> list[Part]:
    """The `play` segment."""
    if not state.sequence:
        return [Part(state, PLAY, state.animation, state.speed, CUT, start)]
    first, *rest = (
        Part(state, PLAY, clip.animation, state.speed * clip.speed, linear_fade(clip.in_tick))
        for clip in state.sequence
    )
    return [first._replace(fade=CUT, start=start), *rest]


def plan_change(
    old: ClientState, new: ClientState, fade: Fade | None, start: float, *, played: bool, current_client: bool
) -> list[Part]:
    """`fade` and `start` are the transition's. `played`: the old state had reached its `play` segment."""
    leaving = _clip_for(old.to_clips, new) if played else ""
    entering = _clip_for(new.in_clips, old)
    parts = own_parts(new, start)
    if entering:
        parts.insert(0, Part(new, IN, entering, new.speed))
    if current_client or not (leaving or entering):
        state, segment, animation, speed, _, begin = parts[0]
        parts[0] = Part(state, segment, animation, speed, _with_length(fade or new.fade, old, new), begin)
    if leaving:
        parts.insert(0, Part(old, OUT, leaving, old.speed))
    return parts


def _clip_for(clips: Mapping[str, str], other: ClientState) -> str:
    if not clips:
        return ""
    return next((clips[name] for name in (other.name, *reversed(other.groups), ANY_STATE) if name in clips), "")


def _with_length(fade: Fade | None, old: ClientState, new: ClientState) -> Fade:
    ticks = old.out_tick if old.out_tick >= 0 else new.in_tick
    if fade is None:
        return linear_fade(ticks)
    if fade.length is not None:
        return fade
    # `inTick` and `outTick` are ticks already, so a normalized mode has nothing to scale.
    return Fade(_PLAIN_MODES.get(fade.mode, fade.mode), ticks, fade.easing)
