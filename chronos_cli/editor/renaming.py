"""`chronos rename`, for a name under the cursor and for a file that is moved."""

from pathlib import Path

from chronos_cli.analysis.rename.plan import Rename, plan_rename
from chronos_cli.analysis.rename.refusals import check_no_new_errors
from chronos_cli.analysis.rename.target import Target, target_at, target_named
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.span import Span
from chronos_cli.editor.live_pack import LivePack, encoded
from chronos_cli.editor.view import View
from chronos_cli.rules.engine.check import check_meaning
from chronos_cli.source.edits.apply import file_changes
from chronos_cli.workspace.layout import id_of, kind_of
from chronos_cli.workspace.overlay import overlay_of


def name_to_rename(view: View, offset: int) -> tuple[str, Span] | None:
    target = target_at(view.meaning, *view.text.span(offset, offset)[:3])
    here = [each for each in view.names_at(offset) if target and each in target.occurrences]
    return (here[0].name, here[0].name_span) if here else None


def rename_at(view: View, offset: int, new: str) -> Rename:
    """Raises `ChronosError` if it is refused."""
    view.live.disk_changed()  # The edits must fit files that are not open as they are now.
    if view.meaning is not view.live.meaning:
        raise ChronosError(msg("this file has a YAML mistake, which must be fixed first"))
    target = target_at(view.meaning, *view.text.span(offset, offset)[:3])
    if target is None:
        raise ChronosError(msg("there is no name here that can be renamed"))
    return _plan(view.live, target, new)


def follow_move(live: LivePack, old: Path, new: Path) -> Rename | None:
    """A controller's or a client's id is its file's name. Raises `ChronosError` if its uses cannot follow."""
    before, after = live.inside(old), live.inside(new)
    kind = kind_of(before)
    if kind not in ("controller", "client") or kind_of(after) != kind:
        return None
    live.disk_changed()
    return _plan(live, target_named(live.meaning, Kind(kind), id_of(before)), id_of(after))


def _plan(live: LivePack, target: Target, new: str) -> Rename:
    rename = plan_rename(live.meaning, target, new)
    sources = {file: encoded(text.content) for file, text in rename.texts.items()}
    renamed = live.supposing(overlay_of(live.root, file_changes(sources, rename.edits, rename.moves)))
    check_no_new_errors(check_meaning(live.meaning), check_meaning(renamed))
    return rename
