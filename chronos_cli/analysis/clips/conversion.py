"""Drafts on their way into a file of either format, and what the user should know of that."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from chronos_cli.anim.editing.draft import ANIMATIONS, PROJECT, Draft, Formula
from chronos_cli.anim.editing.straighten import for_animation_file
from chronos_cli.anim.formats.writing.document import ModelDocument
from chronos_cli.anim.model import Bone
from chronos_cli.anim.molang.compiler import Molang
from chronos_cli.base.message import Message, msg


class Output(NamedTuple):
    data: bytes
    notices: list[Message]


def in_format(draft: Draft, ending: str, bones: Mapping[str, Bone], molang: Molang, notices: list[Message]) -> Draft:
    """The clip as files of this ending can hold it."""
    if ending != ANIMATIONS or draft.origin != PROJECT:
        return draft
    draft, roughened = for_animation_file(draft, bones, molang)
    if roughened:
        notices.append(
            msg(
                'in the clip "{clip}", the curves through Molang of {bones} become straight lines; '
                "write a .bbmodel to keep them",
                clip=draft.name,
                bones=list(dict.fromkeys(roughened)),
            )
        )
    return draft


def left_behind(source: ModelDocument, drafts: Iterable[Draft], placeholders: Mapping[str, str]) -> Iterator[Message]:
    """For clips that leave their file, for one that has these `placeholders`."""
    drafts = list(drafts)
    values = (
        value for draft in drafts for keys in draft.channels().values() for key in keys for value in key.pre + key.post
    )
    molang = " ".join(value.source for value in values if isinstance(value, Formula)).lower()
    if lost := [
        name
        for name, value in source.placeholders.items()
        if placeholders.get(name) != value and name.lower().rpartition(".")[2] in molang
    ]:
        yield msg("the Molang reads {names}, whose placeholders stay in {file}", names=lost, file=source.model.file)
    if unposed := [draft.name for draft in drafts if source.model.clips[draft.name].controls.unposed]:
        yield msg("only the keyframes of bones are copied, without the IK or armatures of: {clips}", clips=unposed)


def without_skeleton(document: ModelDocument, ending: str) -> Iterator[Message]:
    if ending == PROJECT and document.ending == ANIMATIONS and not document.model.complete:
        yield msg("{file} has no .geo.json beside it, so the .bbmodel has empty bones", file=document.model.file)
