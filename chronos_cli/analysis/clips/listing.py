"""What each clip of a model holds and costs."""

import math
from typing import NamedTuple

from chronos_cli.anim.clips.sample import displacement
from chronos_cli.anim.formats.writing.document import ModelDocument
from chronos_cli.anim.model import Clip, Model, with_ancestors
from chronos_cli.anim.pose.layers import UNITS_PER_BLOCK

_ROOT_NAMES = ("root", "travel")


class ClipSummary(NamedTuple):
    """`length` is in seconds. `root_speed` is blocks a second over the ground, and None if no bone is known as root."""

    name: str
    length: float
    loop: str
    bones: int
    keyframes: int
    bytes: int
    root_speed: float | None


def summarize(document: ModelDocument) -> list[ClipSummary]:
    model, summaries = document.model, []
    roots = body_carriers(model)
    for name, clip in model.clips.items():
        draft = document.draft(name)
        speed = max((_speed(clip, root) for root in roots), default=None)
        summaries.append(
            ClipSummary(
                name, clip.length, draft.loop, len(clip.tracks), draft.keyframes, document.bytes_of(name), speed
            )
        )
    return summaries


def body_carriers(model: Model) -> list[str]:
    """The bones whose position moves the whole body: the top ones, and those below which all the cubes hang."""
    if not model.complete:
        return [name for name in model.bones if name.lower() in _ROOT_NAMES]
    carriers = {name for name, bone in model.bones.items() if bone.parent is None}
    lines: dict[str, list[set[str]]] = {}
    for name, bone in model.bones.items():
        if bone.cubes:
            line = with_ancestors([name], model.bones)
            lines.setdefault(min(line & carriers), []).append(line)
    # One limb alone is not a body.
    carriers.update(*(set.intersection(*each) for each in lines.values() if len(each) > 2))
    return [name for name in model.bones if name in carriers]


def _speed(clip: Clip, bone: str) -> float:
    if not clip.length:
        return 0.0
    x, _, z = displacement(clip, bone, 0.0, clip.length)
    return math.hypot(x, z) / UNITS_PER_BLOCK / clip.length
