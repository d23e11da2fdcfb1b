"""Moves the clips of one model file to the skeleton of another."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from chronos_cli.analysis.clips.conversion import Output, exported, in_format, without_skeleton
from chronos_cli.anim.editing.draft import PROJECT
from chronos_cli.anim.editing.retarget import Retargeting, pair_bones
from chronos_cli.anim.formats.writing.document import ModelDocument
from chronos_cli.anim.molang.compiler import Molang
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg


class Retargeted(NamedTuple):
    """`unpaired` are the source's bones, and `unused` the target's. `lost` are the unpaired ones that a clip moves."""

    clips: list[str]
    replaced: list[str]
    pairs: dict[str, str]
    unpaired: list[str]
    lost: list[str]
    unused: list[str]
    scale: float
    output: Output


def retarget_file(
    source: ModelDocument, target: ModelDocument, names: Sequence[str], given: Mapping[str, str | None], ending: str
) -> Retargeted:
    pairs, molang = pair_bones(source.model, target.model, given), Molang(source.placeholders)
    if not pairs:
        message = msg(
            "no bone of {source} has a partner in {target}", source=source.model.file, target=target.model.file
        )
        raise ChronosError(
            message, mend=msg('pair them in a file of lines such as "arm: right_arm", and give it to --map')
        )
    notices = list(without_skeleton(target, ending))
    notices += [
        msg(
            "{file} does not say where its bones are, so rest rotations and height are not made up for; "
            "put the .geo.json beside it",
            file=file,
        )
        for file in dict.fromkeys(each.model.file for each in (source, target) if not each.model.complete)
    ]
    retargeting = Retargeting(source.model, target.model, pairs, molang)
    placeholders = target.placeholders if ending == PROJECT else {}
    originals = [exported(source, source.draft(name), placeholders, notices) for name in names]
    drafts = [in_format(retargeting.moved(each), ending, target.model.bones, molang, notices) for each in originals]
    if retargeting.sampled:
        bones = sorted(retargeting.sampled)
        notices.append(
            msg("the Molang of {bones} becomes numbers, because their partners have other axes", bones=bones)
        )
    moved = dict.fromkeys(bone for draft in originals for bone in draft.tracks)
    unpaired = [bone for bone in {**source.model.bones, **moved} if bone not in pairs]
    return Retargeted(
        list(names),
        [name for name in names if name in target.model.clips and ending == PROJECT],
        pairs,
        unpaired,
        [bone for bone in unpaired if bone in moved],
        [bone for bone in target.model.bones if bone not in pairs.values()],
        retargeting.scale,
        Output(target.write(drafts, ending, alone=True), notices),
    )
