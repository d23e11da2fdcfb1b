"""The results of `chronos clip`, as text and as JSON values."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from chronos_cli.base.message import Message, msg, show_number, tr
from chronos_cli.base.rounding import rounded
from chronos_cli.report.terminal import Paint, pad, safe, width

if TYPE_CHECKING:
    from chronos_cli.analysis.clips.compression import Compression
    from chronos_cli.analysis.clips.listing import ClipSummary
    from chronos_cli.analysis.clips.retargeting import Retargeted
    from chronos_cli.anim.editing.draft import Draft


def list_json(file: str, clips: Iterable["ClipSummary"]) -> dict[str, Any]:
    rows = [
        clip._asdict() | {"loop": clip.loop == "loop", "root_speed": clip.root_speed and rounded(clip.root_speed)}
        for clip in clips
    ]
    return {"model": file, "clips": rows}


def list_text(clips: Sequence["ClipSummary"], paint: Paint) -> str:
    if not clips:
        return _lines(msg("this model has no clips"))
    loops = {"loop": tr("loops"), "hold": tr("holds"), "once": tr("plays once")}
    headings = [tr("clip"), tr("seconds"), tr("ending"), tr("bones"), tr("keyframes"), tr("bytes"), tr("root blocks/s")]
    rows = [
        [name, f"{length:.2f}", loops[loop], bones, keyframes, size, "-" if speed is None else f"{speed:.2f}"]
        for name, length, loop, bones, keyframes, size, speed in clips
    ]
    return _table(headings, rows, paint)


def compression_json(result: "Compression", file: str) -> dict[str, Any]:
    return {
        "output": file,
        "keyframes": result.keyframes._asdict(),
        "bytes": result.size._asdict(),
        "error": round(result.error, 6),
        "clips": [
            {"name": name, "keyframes": keyframes._asdict(), "error": round(error, 6), "laps": laps}
            for name, keyframes, error, laps in result.clips
        ],
    }


def compression_text(result: "Compression", file: str, paint: Paint) -> str:
    rows = [[name, *keyframes, show_number(error)] for name, keyframes, error, _ in result.clips if keyframes.before]
    table = _table([tr("clip"), tr("keyframes"), tr("kept"), tr("error in blocks")], rows, paint) if rows else ""
    return table + _lines(
        *(
            msg('"{clip}" repeated itself {laps} times, and is now one lap long', clip=clip.name, laps=clip.laps)
            for clip in result.clips
            if clip.laps > 1
        ),
        msg(
            "wrote {file}: keyframes {keyframes} → {kept}, bytes {before} → {after}, largest error {error} blocks",
            file=file,
            keyframes=result.keyframes.before,
            kept=result.keyframes.after,
            before=result.size.before,
            after=result.size.after,
            error=result.error,
        ),
    )


def retarget_json(result: "Retargeted", file: str) -> dict[str, Any]:
    return {"output": file} | {name: value for name, value in result._asdict().items() if name != "output"}


def retarget_text(result: "Retargeted", file: str) -> str:
    still = [bone for bone in result.unpaired if bone not in result.lost]
    return _lines(
        msg("paired bones: {pairs}; positions are multiplied by {scale}", pairs=len(result.pairs), scale=result.scale),
        msg("no partner, so their motion is lost: {bones}", bones=result.lost) if result.lost else None,
        msg("no partner, and no motion to lose: {bones}", bones=still) if still else None,
        msg("no partner in the new model, so they rest: {bones}", bones=result.unused) if result.unused else None,
        msg("replaced: {clips}", clips=result.replaced) if result.replaced else None,
        msg("wrote {file}, with: {clips}", file=file, clips=result.clips),
    )


def bake_json(draft: "Draft", file: str, size: int) -> dict[str, Any]:
    return {
        "output": file,
        "name": draft.name,
        "length": rounded(draft.length),
        "loop": draft.loop == "loop",
        "bones": len(draft.tracks),
        "keyframes": draft.keyframes,
        "bytes": size,
    }


def bake_text(draft: "Draft", file: str) -> str:
    return _lines(
        msg(
            'wrote {file}, with the clip "{clip}": length {length} s, bones {bones}, keyframes {keyframes}',
            file=file,
            clip=draft.name,
            length=draft.length,
            bones=len(draft.tracks),
            keyframes=draft.keyframes,
        )
    )


def _lines(*messages: Message | None) -> str:
    return "".join(f"{safe(message)}\n" for message in messages if message)


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]], paint: Paint) -> str:
    cells = [[safe(cell) for cell in row] for row in (headings, *rows)]
    first, *sizes = (max(map(width, column)) for column in zip(*cells, strict=True))
    heading, *lines = (
        pad(name, first)
        + "".join(" " * (size + 2 - width(cell)) + cell for size, cell in zip(sizes, rest, strict=True))
        for name, *rest in cells
    )
    return "\n".join([paint(heading, "bold"), *lines, ""])
