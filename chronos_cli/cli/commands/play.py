"""`chronos play`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg, tr
from chronos_cli.cli import shared

if TYPE_CHECKING:
    from chronos_cli.play.match import Match
    from chronos_cli.play.workbench import Workbench

HELP = tr("fight with a weapon in the browser, and tune its timing as you play")
EXAMPLES = (
    ("chronos play my-pack", tr("choose the weapon and the opponent in the page")),
    ("chronos play my-pack --controller katana", tr("start with this weapon")),
    ("chronos play --script my-pack/scripts/combo.yml", tr("watch a script, and take over at any tick")),
)


def command(
    path: Annotated[Path | None, typer.Argument(metavar="PACK", help=tr("the pack; by default, here"))] = None,
    controller: Annotated[str | None, typer.Option(metavar="ID", help=tr("play with this controller"))] = None,
    profession: Annotated[str | None, typer.Option(metavar="ID", help=tr("play with this profession"))] = None,
    form: Annotated[str | None, typer.Option(metavar="ID", help=tr("play with this form"))] = None,
    script: Annotated[Path | None, typer.Option(metavar="FILE", help=tr("replay this simulate script"))] = None,
    port: Annotated[
        int,
        typer.Option(metavar="N", min=0, max=65535, show_default=False, help=tr("the port; by default, a free one")),
    ] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help=tr("only print the address"))] = False,
) -> None:
    import asyncio
    import threading
    import webbrowser
    from contextlib import suppress

    from chronos_cli.web.clock import Clock, collect_in_small_bites
    from chronos_cli.web.server import Server, listen

    asked = {"controller": controller, "profession": profession, "form": form}
    if sum(value is not None for value in (*asked.values(), script)) > 1:
        raise ChronosError(msg("give only one of {options}", options=[f"--{option}" for option in (*asked, "script")]))
    match = _replaying(script, path) if script else _playing(path or Path(), asked)

    def ready(address: str) -> None:
        print(address, flush=True)
        shared.notice(msg("open that address to play; press Ctrl-C here to stop"))
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with listen(port) as listener, suppress(KeyboardInterrupt):
        server = Server(match, listener, lambda pack: [pack.root, *shared.named_folders(pack)], Clock())
        collect_in_small_bites()
        asyncio.run(server.run(ready))


def _playing(path: Path, asked: dict[str, str | None]) -> "Match":
    from chronos_cli.cli.subject import choose
    from chronos_cli.play.lineup import Choice, players
    from chronos_cli.play.match import Match

    bench = _sound_bench(path)
    known = {kind: [each.name for each in players(bench.pack) if each.kind == kind] for kind in asked}
    return Match(bench, Choice(*choose(asked, known)) if any(name is not None for name in asked.values()) else None)


def _replaying(script: Path, path: Path | None) -> "Match":
    import sys

    from chronos_cli.play.live_session import Replay
    from chronos_cli.play.match import Match
    from chronos_cli.report.diagnostics.text import render_diagnostics
    from chronos_cli.report.terminal import paint_for
    from chronos_cli.scenario.staging import Staging, UnsoundError
    from chronos_cli.workspace.discovery import find_pack

    if path and not script.exists() and (find_pack(path) / script).exists():
        script = find_pack(path) / script
    staging = Staging(force=True)
    try:
        playback = staging.from_file(script)
    except UnsoundError as error:
        sys.stderr.write(render_diagnostics(error.diagnostics, staging.texts, paint_for(sys.stderr)))
        raise
    if path and not find_pack(path).samefile(playback.pack.root):
        raise ChronosError(msg("this script plays another pack"), mend=msg("leave out PACK"))
    return Match(_sound_bench(playback.pack.root), replay=Replay.of(playback, staging.last_script))


def _sound_bench(path: Path) -> "Workbench":
    import sys

    from chronos_cli.play.workbench import Workbench
    from chronos_cli.report.diagnostics.text import render_diagnostics, texts_of
    from chronos_cli.report.terminal import paint_for
    from chronos_cli.workspace.discovery import find_pack

    bench = Workbench(find_pack(path))
    if bench.errors:
        sys.stderr.write(render_diagnostics(bench.errors, texts_of(bench.pack), paint_for(sys.stderr)))
        shared.notice(msg("fix these errors first"))
        raise typer.Exit(1)
    return bench
