"""`chronos reload`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg, tr
from chronos_cli.base.system_names import for_system
from chronos_cli.cli import shared
from chronos_cli.cli.formats import ResultFormat

if TYPE_CHECKING:
    from chronos_cli.pack.pack import Pack
    from chronos_cli.report.reload import Rehearsal

HELP = tr("preview the plugin's reload: what it would register, and what has changed")
EXAMPLES = (
    ("chronos reload", tr("show what has changed since the last git commit")),
    ("chronos reload --against ../live", tr("compare with another pack folder")),
    ("chronos reload --rcon localhost:25575", tr("if the pack has no errors, reload it on your server")),
)
_SERVER_COMMAND = "chronos reload"


def command(
    path: Annotated[Path, typer.Argument(metavar="PACK", help=tr("the pack's folder; by default, here"))] = Path(),
    against: Annotated[
        str | None,
        typer.Option(metavar="REVISION|FOLDER", help=tr("what to compare with; by default, the last git commit")),
    ] = None,
    output: Annotated[ResultFormat, typer.Option("--format", help=tr("how to print the result"))] = ResultFormat.TEXT,
    rcon: Annotated[
        str | None,
        typer.Option(
            metavar="HOST:PORT",
            help=tr("if the pack has no errors, reload it on this server, with the password in CHRONOS_RCON_PASSWORD"),
        ),
    ] = None,
) -> None:
    from chronos_cli import api
    from chronos_cli.report.diagnostics.text import texts_of
    from chronos_cli.report.reload import render_json, render_reply, render_text
    from chronos_cli.report.terminal import paint_for

    server = None
    if rcon is not None:
        from chronos_cli.workspace.rcon import send, server_at

        server = server_at(rcon)
    pack = api.load(path, with_scripts=False)
    rehearsal = _rehearse(pack, against)
    if output is ResultFormat.TEXT:
        print(render_text(rehearsal, texts_of(pack), paint_for(sys.stdout)), flush=True)
    reply = send(server, _SERVER_COMMAND) if server and rehearsal.ok else None
    if output is ResultFormat.JSON:
        print(render_json(rehearsal, reply))
        if rehearsal.restart_needed:
            shared.notice(msg("a reload cannot read the old form of setting.yml: restart the server"))
    elif reply is not None:
        print(render_reply(str(server), _SERVER_COMMAND, reply))
    if not rehearsal.ok:
        if server:
            shared.notice(msg("nothing was sent to {server}, because the pack has errors", server=str(server)))
        raise typer.Exit(1)


def _rehearse(pack: "Pack", against: str | None) -> "Rehearsal":
    from chronos_cli import api
    from chronos_cli.analysis.changes import changes_between, registered
    from chronos_cli.report.reload import Rehearsal

    old = _last_commit(pack) if against is None else _earlier(pack, against)
    changes = changes_between(old.documents, pack.documents) if old else []
    label = (against or "HEAD") if old else None
    return Rehearsal(registered(pack), label, changes, api.validate(pack), pack.setting.old_form)


def _last_commit(pack: "Pack") -> "Pack | None":
    try:
        old = _at_revision(pack, "HEAD")
        if old.documents:
            return old
        cause = msg("the last git commit does not hold this pack")
    except ChronosError as error:
        cause = error.message
    shared.notice(msg("no changes are listed: {cause}; --against can name a folder to compare with", cause=cause))
    return None


def _earlier(pack: "Pack", against: str) -> "Pack":
    from chronos_cli import api

    if os.path.isdir(for_system(against)):  # noqa: PTH112 - it never raises.
        return api.load(shared.pack_to_compare(pack.root, against), with_scripts=False)
    try:
        return _at_revision(pack, against)
    except ChronosError as error:
        raise shared.cannot_compare(against, error, msg("give a pack's folder, or a commit, branch or tag")) from None


def _at_revision(pack: "Pack", revision: str) -> "Pack":
    from chronos_cli.loader import PackLoader
    from chronos_cli.source.decoding import FILE_LIMIT_BYTES
    from chronos_cli.workspace.git import read_revision

    return PackLoader(pack.root, with_scripts=False).load_files(read_revision(pack.root, revision, FILE_LIMIT_BYTES))
