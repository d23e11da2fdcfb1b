"""What a rename has changed, and what it could not follow."""

from collections import Counter
from collections.abc import Sequence

from chronos_cli.analysis.rename.plan import Rename
from chronos_cli.analysis.rename.target import Target
from chronos_cli.base.edit import FileChange
from chronos_cli.base.message import counted, tr
from chronos_cli.report.terminal import Paint, json_text, safe


def render_renamed(target: Target, new: str, rename: Rename, changes: Sequence[FileChange], paint: Paint) -> str:
    counts, lines = Counter(edit.span.file for edit in rename.edits), []
    for change in changes:
        name = f"{change.file} → {change.new_file}" if change.new_file else change.file
        places = counted("{count} place", "{count} places", counts[change.file])
        lines.append(f"  {safe(name)}" + (paint(f"  {places}", "dim") if counts[change.file] else ""))
    heading = counted(
        'renamed "{old}" to "{new}" in {count} file',
        'renamed "{old}" to "{new}" in {count} files',
        len(changes),
        old=target.name,
        new=new,
    )
    return "\n".join([paint(safe(heading), "bold green"), *lines])


def render_unfollowed(rename: Rename, paint: Paint) -> str:
    lines = [f"  {safe(span)}: {safe(reason)}" for span, reason in rename.unfollowed]
    return "\n".join([paint(tr("not changed; check these yourself:"), "bold yellow"), *lines])


def render_json(target: Target, new: str, rename: Rename, diff: bytes | None) -> str:
    data = {
        "kind": target.kind.option,
        "old": target.name,
        "new": new,
        "written": diff is None,
        "edits": [{**edit.span._asdict(), "text": edit.text} for edit in rename.edits],
        "renamed_files": [{"from": old, "to": moved} for old, moved in sorted(rename.moves.items())],
        "unfollowed": [{**span._asdict(), "message": str(reason)} for span, reason in rename.unfollowed],
        "diff": None if diff is None else diff.decode("utf-8", "surrogateescape"),
    }
    return json_text(data, indent=2)
