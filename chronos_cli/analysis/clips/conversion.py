"""Drafts on their way into a file of either format, and what the user should know of that."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chronos_cli.anim.editing.draft import ANIMATIONS, PROJECT, Draft, Formula, Values
from chronos_cli.anim.editing.straighten import for_animation_file
from chronos_cli.anim.formats.writing.document import ModelDocument
from chronos_cli.anim.model import Bone
from chronos_cli.anim.molang.compiler import LENGTH_LIMIT, Molang
from chronos_cli.base.message import Message, msg

_NAME = re.compile(r"'[^']*'|[\w.]+")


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


def exported(source: ModelDocument, draft: Draft, placeholders: Mapping[str, str], notices: list[Message]) -> Draft:
    """The clip for another file, which has these `placeholders`.

    A placeholder such as `degrees` means nothing there, so its value is written out. One such as `query.health` only
    stands in for what the game supplies, so its name stays.
    """
    missing = {name.lower(): value for name, value in source.placeholders.items() if placeholders.get(name) != value}
    supplied = {name.partition(".")[2]: name for name in missing if "." in name}
    read: set[str] = set()

    def written_out(text: str) -> str:
        def value(found: re.Match[str]) -> str:
            name = found[0].lower()
            if name.partition(".")[2] in supplied:
                read.add(supplied[name.partition(".")[2]])
            return f"({missing[name]})" if name in missing and "." not in name else found[0]

        for _ in range(len(missing)):
            text = _NAME.sub(value, text) if len(text) < LENGTH_LIMIT else text
        return text

    def point(values: Values) -> Values:
        return tuple(
            each._replace(source=written_out(each.source)) if isinstance(each, Formula) else each for each in values
        )

    changed = {
        place: tuple(key._replace(pre=point(key.pre), post=point(key.post)) for key in keys)
        for place, keys in draft.channels().items()
    }
    settings = {name: written_out(each) if isinstance(each, str) else each for name, each in draft.settings.items()}
    written = {name: settings.get(name, each) for name, each in draft.written.items()}
    file = source.model.file
    if read:
        notices.append(
            msg("the Molang reads {names}, whose placeholders stay in {file}", names=sorted(read), file=file)
        )
    if source.model.clips[draft.name].controls.unposed:
        notices.append(msg("only the keyframes of bones are copied, without the IK or armatures of {file}", file=file))
    return draft.with_channels(changed)._replace(settings=settings, written=written)


def without_skeleton(document: ModelDocument, ending: str) -> Iterator[Message]:
    if ending == PROJECT and document.ending == ANIMATIONS and not document.model.complete:
        yield msg("{file} has no .geo.json beside it, so the .bbmodel has empty bones", file=document.model.file)
