"""Level of detail: which bones a viewer moves at a distance, and how often."""

import math
from collections.abc import Mapping, Sequence

from chronos_cli.anim.model import Bone
from chronos_cli.pack.records.viewers import DetailLevel

# The first two end just short of their distance.
DEFAULT_LEVELS = (
    DetailLevel(math.nextafter(10, 0), None, 1),
    DetailLevel(math.nextafter(30, 0), None, 2, leaves=False),
    DetailLevel(100, 2, 4),
    DetailLevel(math.inf, 0, 8),
)
FIRST_WITHOUT_SPRINGS = 2


def level_at(levels: Sequence[DetailLevel], distance: float) -> int:
    """The last level also serves beyond its own distance."""
    return next((index for index, level in enumerate(levels) if distance <= level.within), len(levels) - 1)


def left_out(level: DetailLevel, skeleton: Mapping[str, Bone]) -> frozenset[str]:
    depths: dict[str | None, int] = {None: -1}
    for bone in skeleton.values():
        depths[bone.name] = depths[bone.parent] + 1
    parents, deepest = {bone.parent for bone in skeleton.values()}, math.inf if level.depth is None else level.depth
    return frozenset(bone for bone in skeleton if depths[bone] > deepest or not (level.leaves or bone in parents))
