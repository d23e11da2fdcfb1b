"""`chronos simulate`."""

import gc
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg, tr

HELP = tr("play scripts tick by tick, and check their expectations")
EXAMPLES = (
    ("chronos simulate scripts/combo.yml", tr("show the trace of one script")),
    ('chronos simulate --controller sword --input "click:LEFT@0 click:LEFT@480"', tr("ask a quick question")),
    ("chronos simulate scripts/combo.yml --html combo.html", tr("see a script as a timeline, in a browser")),
    ("chronos simulate . --coverage --junit report.xml", tr("run every script of a pack as a test")),
)


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="SCRIPT...", help=tr("a script, a folder of scripts, or a pack; by default, here")),
    ] = None,
    output: Annotated[
        Format, typer.Option("--format", help=tr("a trace for people, or a JSON frame for each tick"))
    ] = Format.TEXT,
    steps: Annotated[
        str | None, typer.Option("--input", metavar="STEPS", help=tr("play these steps in place of a script"))
    ] = None,
    controller: Annotated[str | None, typer.Option(metavar="ID", help=tr("with --input: the controller"))] = None,
    client: Annotated[str | None, typer.Option(metavar="ID", help=tr("with --input: a client machine alone"))] = None,
    form: Annotated[str | None, typer.Option(metavar="ID", help=tr("with --input: the form to start in"))] = None,
    profession: Annotated[str | None, typer.Option(metavar="ID", help=tr("with --input: the profession"))] = None,
    until: Annotated[str | None, typer.Option(metavar="TIME", help=tr("with --input: the last tick"))] = None,
    arena: Annotated[bool, typer.Option("--arena", help=tr("with --input: play in the arena"))] = False,
    dummy: Annotated[
        str | None, typer.Option(metavar="DISTANCE", help=tr("with --input: a target; 3@30 gives an angle too"))
    ] = None,
    rival: Annotated[
        str | None, typer.Option(metavar="ID", help=tr("with --input: a second fighter with this controller"))
    ] = None,
    bot: Annotated[
        str | None, typer.Option(metavar="NAME", help=tr("with --rival: who plays it: mash, pressure or react"))
    ] = None,
    trace: Annotated[
        bool | None,
        typer.Option(
            "--trace/--quiet", help=tr("show or hide the trace; by default it is shown only when one script is played")
        ),
    ] = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help=tr("write a JUnit report"))] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help=tr("write a timeline page"))] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help=tr("write the run, with the steps of its bots, as a script"))
    ] = None,
    coverage: Annotated[bool, typer.Option("--coverage", help=tr("list what no script reached"))] = False,
    fail_under: Annotated[
        float | None, typer.Option(metavar="PERCENT", min=0, max=100, help=tr("fail if coverage is below this"))
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help=tr("play the parts that load, even if the pack has errors"))
    ] = False,
    watch: Annotated[bool, typer.Option("--watch", help=tr("play again whenever a file is saved"))] = False,
) -> None:
    from chronos_cli.cli import shared
    from chronos_cli.cli.simulate_run import Request, SimulateRun
    from chronos_cli.workspace.output import check_outputs, check_recording

    gc.freeze()  # The modules stay, and looking through them for garbage costs a tenth of a short run.
    paths = paths or [Path()]
    check_outputs([junit, html], paths)
    named = {"controller": controller, "client": client, "form": form, "profession": profession, "until": until}
    named |= {"arena": "" if arena else None, "dummy": dummy, "rival": rival, "bot": bot}
    options = {key: value for key, value in named.items() if value is not None}
    if options and steps is None:
        mend = msg('add steps, such as --input "click:LEFT@0"; a script file names its own')
        raise ChronosError(msg("--{option} goes with --input", option=next(iter(options))), mend=mend)
    if bot is not None and rival is None:
        raise ChronosError(msg("--bot goes with --rival"), mend=msg("add --rival and the ID of a controller"))
    if record:
        check_recording(record, [junit, html, *paths])
    if steps is not None and any("@" in path.name and not path.exists() for path in paths):
        mend = msg('put them all inside one pair of double quotes: --input "click:LEFT@0 click:LEFT@300"')
        raise ChronosError(msg("only the first step reached --input"), mend=mend)
    if steps is not None and len(paths) > 1:
        raise ChronosError(msg("--input plays one pack, so give one path at most"))
    request = Request(
        paths=paths,
        steps=steps,
        options=options,
        jsonl=output is Format.JSONL,
        trace=trace,
        junit=junit,
        html=html,
        record=record,
        coverage=coverage or fail_under is not None,
        fail_under=fail_under or 0,
        force=force,
    )
    if watch and record:
        raise ChronosError(msg("--record writes one run, so it does not go with --watch"))
    if watch:
        new_run = partial(SimulateRun, request, loaders={})
        shared.watch(lambda: new_run().folders(), lambda: new_run().run())
    raise typer.Exit(SimulateRun(request).run())
