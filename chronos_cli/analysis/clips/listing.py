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
    """The bones whose position is the body's travel: those that carry most of it, and top ones with no cubes below."""
    if not model.complete:
        return [name for name in model.bones if name.lower() in _ROOT_NAMES]
    tops = {name for name, bone in model.bones.items() if bone.parent is None}
    parts = [name for name, bone in model.bones.items() if bone.cubes] or list(model.bones)
    lines: dict[str, list[set[str]]] = {top: [] for top in tops}
    for line in (with_ancestors([name], model.bones) for name in parts):
        lines[min(line & tops)].append(line)
    carriers = {top for top, own in lines.items() if not own or len(own) * 2 > len(parts)}
    # One limb alone is not a body.
    carriers.update(*(set.intersection(*lines[top]) for top in carriers if len(lines[top]) > 2))
    return [name for name in model.bones if name in carriers]


def _speed(clip: Clip, bone: str) -> float:
    if not clip.length:
        return 0.0
    x, _, z = displacement(clip, bone, 0.0, clip.length)
    return math.hypot(x, z) / UNITS_PER_BLOCK / clip.length
