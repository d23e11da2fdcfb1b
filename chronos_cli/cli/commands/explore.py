"""`chronos explore`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chronos_cli.base.diagnostic import ChronosError, Severity
from chronos_cli.base.message import counted, msg, tr
from chronos_cli.cli import shared
from chronos_cli.cli.formats import ResultFormat
from chronos_cli.cli.subject import choose

if TYPE_CHECKING:
    from chronos_cli.explore.explorer import Exploration
    from chronos_cli.pack.pack import Pack
    from chronos_cli.pack.records.controller import Controller

HELP = tr("find out which states a player can really reach, and how")
EXAMPLES = (
    ("chronos explore", tr("explore each controller of the pack in this folder")),
    ("chronos explore --controller sword --budget 2000000", tr("search one controller for longer")),
    ("chronos explore --write scripts/explored", tr("save a test script for each state")),
)

BUDGET = 200_000
CHECK_BUDGET = 40_000


def command(
    path: Annotated[Path, typer.Argument(metavar="PACK", help=tr("the pack; by default, here"))] = Path(),
    controller: Annotated[
        str | None, typer.Option("--controller", metavar="ID", help=tr("the controller to explore; by default, each"))
    ] = None,
    output: Annotated[ResultFormat, typer.Option("--format", help=tr("how to print the result"))] = ResultFormat.TEXT,
    write: Annotated[
        Path | None, typer.Option("--write", metavar="DIR", help=tr("save the scripts there, with expectations"))
    ] = None,
    budget: Annotated[
        int, typer.Option("--budget", metavar="STEPS", min=1, help=tr("simulator steps to spend on reaching states"))
    ] = BUDGET,
    check_budget: Annotated[
        int,
        typer.Option(
            "--check-budget", metavar="STEPS", min=1, help=tr("simulator steps to spend on the further checks")
        ),
    ] = CHECK_BUDGET,
    strict: Annotated[bool, typer.Option("--strict", help=tr("fail on warnings and unreachable states too"))] = False,
    force: Annotated[bool, typer.Option("--force", help=tr("continue even if the pack has errors"))] = False,
) -> None:
    from chronos_cli.scenario.script_folder import check_folder

    pack = shared.load_sound_pack(path, force)
    chosen = _chosen(pack, controller)
    if write:
        check_folder(pack, write)
    explorations = [_explore(pack, each, budget, check_budget) for each in chosen]
    sys.stdout.write(_render(pack, explorations, output))
    for each in explorations:
        if not each.checked:
            text = msg(
                'the further checks of "{name}" ran out of their budget; raise --check-budget', name=each.controller
            )
            shared.notice(text)
    if write:
        _write(pack, explorations, write)
    severities = [problem.diagnostic.severity for each in explorations for problem in each.problems]
    dead = any(verdict.reachable is False for each in explorations for verdict in each.states.values())
    if Severity.ERROR in severities or (strict and (severities or dead)):
        raise typer.Exit(1)


def _chosen(pack: "Pack", wanted: str | None) -> "list[Controller]":
    if not pack.controllers:
        raise ChronosError(msg("this pack has no controller to explore"))
    if wanted is None:
        return list(pack.controllers.values())
    _, name = choose({"controller": wanted}, {"controller": pack.controllers})
    return [pack.controllers[name]]


def _explore(pack: "Pack", controller: "Controller", budget: int, check_budget: int) -> "Exploration":
    from chronos_cli.explore.explorer import explore

    if not sys.stderr.isatty():
        return explore(pack, controller, budget, check_budget)
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    from chronos_cli.report.terminal import safe

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(safe(msg('exploring "{name}"', name=controller.id)), total=budget + check_budget)
        return explore(pack, controller, budget, check_budget, lambda spent: progress.update(task, completed=spent))


def _render(pack: "Pack", explorations: "list[Exploration]", output: ResultFormat) -> str:
    from chronos_cli.report.diagnostics.text import texts_of
    from chronos_cli.report.exploration import exploration_data, render_exploration
    from chronos_cli.report.terminal import json_text, paint_for

    if output is ResultFormat.TEXT:
        return "\n".join(render_exploration(each, texts_of(pack), paint_for(sys.stdout)) for each in explorations)
    if len(explorations) == 1:
        return json_text(exploration_data(explorations[0])) + "\n"
    complete = all(each.complete for each in explorations)
    return (
        json_text(
            {"complete": complete, "controllers": {each.controller: exploration_data(each) for each in explorations}}
        )
        + "\n"
    )


def _write(pack: "Pack", explorations: "list[Exploration]", folder: Path) -> None:
    from chronos_cli.explore.suite import write_suite
    from chronos_cli.workspace.files import shown

    written, failing = write_suite(pack, explorations, folder)
    shared.notice(
        counted(
            'wrote {count} script to "{path}"', 'wrote {count} scripts to "{path}"', len(written), path=shown(folder)
        )
    )
    if failing:
        shared.notice(
            msg("no script was written for {states}, because a script fails on the way there", states=failing)
        )
