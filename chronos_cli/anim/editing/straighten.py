"""Curves as straight lines, for what an `.animation.json` cannot hold: steps, Bézier curves and shortest arcs."""

from collections.abc import Mapping

import numpy as np

from chronos_cli.anim.editing.draft import Draft, Key, Keys, plain_key
from chronos_cli.anim.editing.sampling import INSTANT, Channel, channel_of
from chronos_cli.anim.editing.thinning import Thinner
from chronos_cli.anim.model import Bone
from chronos_cli.anim.molang.compiler import Molang
from chronos_cli.anim.pose.skeleton import Array

# How far a line may stray from its curve: about 0.0005 of a block, a block from the pivot.
FINE = {"rotation": 0.03, "position": 0.008, "scale": 0.0005}
_LINES_A_SECOND = 480
_MOST_LINES = 960


def for_animation_file(draft: Draft, bones: Mapping[str, Bone], molang: Molang) -> tuple[Draft, list[str]]:
    """Also gives the bones that have a curve through Molang, which becomes one straight line."""
    changed, roughened = {}, []
    for (bone, name), keys in draft.channels().items():
        channel = channel_of(draft, bone, name, bones, molang)
        modes = {key.interpolation for key in keys}
        if channel.slerp_rest is not None or modes & {"step", "bezier"}:
            changed[bone, name] = _straightened(keys, channel, FINE[name])
            if any(_is_curved(keys, end, channel) and _has_molang(keys, end) for end in range(1, len(keys))):
                roughened.append(bone)
    draft = draft.with_channels(changed)
    return draft._replace(tracks={bone: each._replace(slerp=False) for bone, each in draft.tracks.items()}), roughened


def _straightened(keys: Keys, channel: Channel, limit: float) -> Keys:
    """Linear keys that follow the same path."""
    lines = [keys[0]._replace(interpolation="linear", easing={})]
    for end in range(1, len(keys)):
        start, key = keys[end - 1], keys[end]._replace(interpolation="linear", easing={})
        if start.interpolation == "step":
            key = key._replace(pre=start.post)
        elif _is_curved(keys, end, channel) and not _has_molang(keys, end) and key.time > start.time:
            times = _line_times(start.time, key.time)
            values = channel.values(keys, np.minimum(times, key.time - INSTANT))
            between = thinned_lines(times, values, limit)
            lines += between[1:-1]
            if channel.slerp_rest is not None:
                # The shortest arc may leave and arrive whole turns away from what is written.
                lines[-len(between) + 1] = lines[-len(between) + 1]._replace(post=between[0].post)
                key = key._replace(pre=between[-1].pre)
        lines.append(key)
    return tuple(lines)


def _line_times(start: float, end: float) -> Array:
    count = min(max(8, round((end - start) * _LINES_A_SECOND)), _MOST_LINES)
    return np.unique(np.clip(np.linspace(start, end, count + 1).round(5), start, end))


def thinned_lines(times: Array, values: Array, limit: float) -> list[Key]:
    """Few linear keys that stay within `limit` of the values."""
    keys = tuple(map(plain_key, times.tolist(), values.round(4).tolist()))
    return list(Thinner(Channel("", False, Molang({})), times, values).thinned(keys, limit))


def _is_curved(keys: Keys, end: int, channel: Channel) -> bool:
    start, key = keys[end - 1], keys[end]
    bent = {start.interpolation, key.interpolation} & {"catmullrom", "bezier"}
    return start.interpolation != "step" and bool(bent or key.is_eased or channel.slerp_rest is not None)


def _has_molang(keys: Keys, end: int) -> bool:
    return keys[end - 1].has_molang or keys[end].has_molang
