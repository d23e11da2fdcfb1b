"""Compresses the clips of a model file."""

from collections.abc import Sequence
from typing import NamedTuple

from chronos_cli.analysis.clips.conversion import Output, exported, in_format, without_skeleton
from chronos_cli.anim.editing.compress import compress
from chronos_cli.anim.editing.deviation import UNKNOWN_REACH
from chronos_cli.anim.editing.draft import ANIMATIONS, Draft
from chronos_cli.anim.formats.writing.document import ModelDocument
from chronos_cli.anim.molang.compiler import Molang
from chronos_cli.base.message import msg


class Change(NamedTuple):
    before: int
    after: int


class CompressedClip(NamedTuple):
    name: str
    keyframes: Change
    error: float
    laps: int


class Compression(NamedTuple):
    """`size` is the file's, in bytes."""

    clips: list[CompressedClip]
    size: Change
    output: Output

    @property
    def keyframes(self) -> Change:
        return Change(
            sum(each.keyframes.before for each in self.clips), sum(each.keyframes.after for each in self.clips)
        )

    @property
    def error(self) -> float:
        return max((each.error for each in self.clips), default=0.0)


def compress_file(
    document: ModelDocument, names: Sequence[str], ending: str, tolerance: float, rate: float | None = None
) -> Compression:
    model, molang = document.model, Molang(document.placeholders)
    notices = list(without_skeleton(document, ending))
    if not model.complete:
        notices.append(
            msg(
                "{file} does not say where its bones are, so each is measured alone, as if it were {reach} blocks "
                "long; put the .geo.json beside it to measure the whole model",
                file=model.file,
                reach=UNKNOWN_REACH,
            )
        )
    originals = [document.draft(name) for name in names]
    drafts, clips = [], []
    for name, original in zip(names, originals, strict=True):
        start = exported(document, original, {}, notices) if ending == ANIMATIONS != document.ending else original
        start = in_format(start, ending, model.bones, molang, notices)
        draft, error, laps = compress(original, model, molang, tolerance, rate, start)
        drafts.append(draft)
        clips.append(CompressedClip(name, Change(original.keyframes, draft.keyframes), error, laps))
    if rate and (finer := [draft.name for draft in drafts if not _keeps_to(draft, rate)]):
        notices.append(
            msg("to stay within the tolerance, these keep keyframes that --rate would drop: {clips}", clips=finer)
        )
    data = document.write(drafts, ending)
    if len(data) > len(document.data) and ending == document.ending:
        data = document.data
        clips = [CompressedClip(name, Change(before, before), 0.0, 1) for name, (before, _), _, _ in clips]
    elif len(data) > len(document.data):
        notices.append(msg("the new file is larger, because its format takes more room"))
    return Compression(clips, Change(len(document.data), len(data)), Output(data, notices))


def _keeps_to(draft: Draft, rate: float) -> bool:
    times = (key.time for keys in draft.channels().values() for key in keys[1:-1])
    return all(abs(time - round(time * rate) / rate) < 1e-4 for time in times)
