"""`chronos rename`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from chronos_cli.base.diagnostic import ChronosError, Severity
from chronos_cli.base.message import msg, tr
from chronos_cli.base.name_kind import RENAMED
from chronos_cli.cli import shared
from chronos_cli.cli.formats import ResultFormat

HELP = tr("rename a state, a controller or another name, everywhere that it is used")
EXAMPLES = (
    ("chronos rename state slash1 cut --diff", tr("show what would change, and write nothing")),
    ("chronos rename state dodge roll --in sword", tr("where several controllers have this name")),
    ("chronos rename controller sword blade my-pack", tr("rename its file too")),
)
_KINDS = {kind.option: kind for kind in RENAMED}
_CHOICES = msg("one of: {choices}", choices=list(_KINDS))


def command(
    kind: Annotated[str, typer.Argument(metavar="KIND", help=str(_CHOICES), autocompletion=lambda: list(_KINDS))],
    old: Annotated[str, typer.Argument(metavar="OLD", help=tr("the name that it has now"))],
    new: Annotated[str, typer.Argument(metavar="NEW", help=tr("the name to give it"))],
    path: Annotated[Path, typer.Argument(metavar="PACK", help=tr("the pack; by default, here"))] = Path(),
    owner: Annotated[
        str | None,
        typer.Option("--in", metavar="ID", help=tr("the controller, client or profession that has the name")),
    ] = None,
    diff: Annotated[bool, typer.Option("--diff", help=tr("show what would change, and write nothing"))] = False,
    style: Annotated[ResultFormat, typer.Option("--format", help=tr("how to print the result"))] = ResultFormat.TEXT,
) -> None:
    from chronos_cli import api
    from chronos_cli.analysis.rename.plan import plan_rename
    from chronos_cli.analysis.rename.refusals import check_no_new_errors
    from chronos_cli.analysis.rename.target import other_owners, target_named
    from chronos_cli.cli.changes import diff_of, print_diff, saved_bytes
    from chronos_cli.loader import PackLoader
    from chronos_cli.report.rename import render_json, render_renamed, render_unfollowed
    from chronos_cli.report.terminal import paint_for
    from chronos_cli.semantics.meaning import Meaning
    from chronos_cli.source.edits.apply import file_changes
    from chronos_cli.workspace.discovery import find_pack
    from chronos_cli.workspace.overlay import overlay_of
    from chronos_cli.workspace.transaction import write_changes

    if kind not in _KINDS:
        raise ChronosError(msg('"{kind}" is not a kind of name that can be renamed', kind=kind), None, _CHOICES)
    loader = PackLoader(find_pack(path))
    meaning = Meaning(loader.load())
    target = target_named(meaning, _KINDS[kind], old, owner)
    rename = plan_rename(meaning, target, new)
    changes = file_changes(saved_bytes(rename.texts.values()), rename.edits, rename.moves)
    renamed = loader.load(overlay_of(loader.root, changes), reread=False)
    diagnostics = api.validate(meaning.pack)
    check_no_new_errors(diagnostics, api.validate(renamed))
    if any(each.severity is Severity.ERROR for each in diagnostics):
        shared.notice(msg('this pack has errors, which may hide uses of the name; "chronos validate" shows them'))
    if owner is not None and (others := other_owners(meaning, target, owner)):
        why = msg("a parent, an anchor, a script or a MythicMobs line uses one name for them all")
        shared.notice(msg("the name changes in {names} too: {why}", names=others, why=why))
    if not diff:
        write_changes(loader.root, changes)
    if style is ResultFormat.JSON:
        print(render_json(target, new, rename, diff_of(changes) if diff else None))
        return
    if diff:
        print_diff(changes)
    else:
        print(render_renamed(target, new, rename, changes, paint_for(sys.stdout)))
    if rename.unfollowed:
        stream = sys.stderr if diff else sys.stdout
        print(render_unfollowed(rename, paint_for(stream)), file=stream)
