"""What a client's rig, warps and matches name, and whether a skeleton can carry them."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from chronos_cli.anim.model import Bone
from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.pack.records.client import SubController
from chronos_cli.pack.records.rig import Number, Point, RigEntry
from chronos_cli.pack.schema.section import Name

LIMB_BONES = 3


def named_bones(sub: SubController) -> Iterator[Name]:
    """Points are not among them, since one may be a parameter."""
    for entry in sub.rig:
        yield from entry.bone_names()
    for state in sub.states.values():
        if state.match:
            yield from (state.match.root, *state.match.bones)


def named_points(sub: SubController) -> Iterator[Name]:
    return (point for point in _points(sub) if isinstance(point, Name))


def named_numbers(sub: SubController) -> Iterator[Name]:
    numbers: list[Number] = [number for entry in sub.rig for number in entry.numbers.values()]
    numbers += [number for point in _points(sub) if not isinstance(point, Name) for number in point]
    for state in sub.states.values():
        numbers += (state.warp.start, state.warp.end) if state.warp else ()
        numbers += state.match.velocity if state.match else ()
    return (number for number in numbers if isinstance(number, Name))


def lineage(bone: str, skeleton: Mapping[str, Bone]) -> list[str]:
    """From its root down to itself."""
    line = [bone]
    while (parent := skeleton[line[-1]].parent) is not None:
        line.append(parent)
    return line[::-1]


def broken_chains(entry: RigEntry, skeleton: Mapping[str, Bone]) -> Iterator[Finding]:
    """Nothing is said of a bone that the skeleton lacks."""
    bones = entry.bones
    for tip in bones["tip"] if entry.type == "two_bone" else bones.get("feet", ()):
        if tip.text in skeleton and len(lineage(tip.text, skeleton)) < LIMB_BONES:
            message = msg('"{bone}" does not have two bones above it, so there is no limb to bend', bone=tip.text)
            yield Finding(tip.span, message, msg("name the end of the limb, such as a hand or a foot"))
    chain = (*bones["root"], *bones["tip"]) if "root" in bones else ()
    if "spine" in bones:
        chain = (*bones["hips"], *bones["spine"])
    for upper, lower in pairwise(chain):
        if upper.text in skeleton and lower.text in skeleton and upper.text not in lineage(lower.text, skeleton)[:-1]:
            message = msg(
                '"{lower}" is not below "{upper}", so they are not a chain', lower=lower.text, upper=upper.text
            )
            yield Finding(lower.span, message, msg("name a bone that is inside the other in Blockbench's outliner"))


def _points(sub: SubController) -> Iterator[Point]:
    for entry in sub.rig:
        yield from entry.points.values()
    yield from (state.warp.to for state in sub.states.values() if state.warp)
