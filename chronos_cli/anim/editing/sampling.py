"""The values of drafts at many times at once."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from chronos_cli.anim.clips.curve import SLACK, Curve, Keyframe, Point
from chronos_cli.anim.clips.easing import keyframe_easing
from chronos_cli.anim.editing.draft import Draft, Formula, Key, Values
from chronos_cli.anim.formats.json_file import as_number
from chronos_cli.anim.model import Bone
from chronos_cli.anim.molang.compiler import Molang
from chronos_cli.anim.molang.runtime import MolangContext
from chronos_cli.anim.pose.skeleton import Array
from chronos_cli.anim.rotations import swap_signs
from chronos_cli.anim.vectors import ZERO, Vector

# In seconds: long enough before a keyframe to show the value that arrives at it.
INSTANT = 1e-6
_SAMPLES_A_SECOND = 160
_MOST_SAMPLES_A_GAP = 48


class Channel(NamedTuple):
    """What decides a channel's values, besides its keys. `name` seeds its random Molang."""

    name: str
    loops: bool
    molang: Molang
    slerp_rest: Vector | None = None

    def is_straight(self, keys: Sequence[Key]) -> bool:
        """Whether the keys are numbers that are joined by straight lines."""
        return (
            self.slerp_rest is None
            and all(key.interpolation == "linear" and not (key.jumps or key.is_eased or key.has_molang) for key in keys)
            and all(first.time + SLACK < second.time for first, second in pairwise(keys))
        )

    def values(self, keys: Sequence[Key], times: Array) -> Array:
        """(time, axis)."""
        still = all(key.pre == key.post == keys[0].pre and key.interpolation != "bezier" for key in keys)
        if still and not keys[0].has_molang:
            return np.tile(np.array(keys[0].pre), (len(times), 1))
        if self.is_straight(keys):
            return interpolated(np.array([key.time for key in keys]), np.array([key.post for key in keys]), times)
        curve = self.curve(keys)
        return np.array([curve.at(self.context(time)) for time in times.tolist()]).reshape(-1, 3)

    def context(self, time: float) -> MolangContext:
        return MolangContext(time, time, set(), self.name)

    def curve(self, keys: Iterable[Key]) -> Curve:
        return Curve(map(self._compiled, keys), loops=self.loops, slerp_rest=self.slerp_rest)

    def _compiled(self, key: Key) -> Keyframe:
        mode, easing = key.interpolation, None
        if key.is_eased:
            name, arguments = key.easing["easing"].lower(), key.easing.get("easingArgs")
            argument = arguments[0] if isinstance(arguments, list) and arguments else arguments
            mode = name if name == "catmullrom" else mode
            easing = keyframe_easing(name, as_number(str(argument)))
        return Keyframe(key.time, self._point(key.pre), self._point(key.post), mode, easing, key.left, key.right)

    def _point(self, values: Values) -> Point:
        return tuple(self.molang.compile(each.text()).code if isinstance(each, Formula) else each for each in values)


def channel_of(draft: Draft, bone: str, name: str, bones: Mapping[str, Bone], molang: Molang) -> Channel:
    rest = swap_signs(bones[bone].rotation) if bone in bones else ZERO
    slerps = name == "rotation" and draft.tracks[bone].slerp
    return Channel(f"{bone} {name}", draft.loop == "loop", molang, rest if slerps else None)


def interpolated(known: Array, values: Array, times: Array) -> Array:
    return np.stack([np.interp(times, known, values[:, axis]) for axis in range(3)], axis=-1)


def moments(channels: Iterable[Sequence[Key]], length: float, fewest: int = 4) -> Array:
    """Every keyframe's time, the instant before each jump, and at least `fewest` times in each gap."""
    marks, jumps = {0.0, length}, {length}
    for keys in channels:
        marks.update(key.time for key in keys)
        jumps.update(key.time for key in keys if key.jumps)
        jumps.update(b.time for a, b in pairwise(keys) if a.interpolation == "step" or a.time == b.time or b.is_eased)
    times = [np.array([*marks, *(time - INSTANT for time in jumps)])]
    for start, end in pairwise(sorted(marks)):
        count = min(max(fewest, int((end - start) * _SAMPLES_A_SECOND) + 1), _MOST_SAMPLES_A_GAP)
        times.append(start + (end - start) * np.arange(1, count) / count)
    found = np.unique(np.concatenate(times))
    return found[found >= 0]
