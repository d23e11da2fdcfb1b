"""`chronos balance`."""

import os
import shutil
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import counted, msg, tr
from chronos_cli.base.system_names import for_system
from chronos_cli.cli import shared
from chronos_cli.cli.formats import TableFormat
from chronos_cli.cli.subject import choose
from chronos_cli.report.terminal import Paint

if TYPE_CHECKING:
    from chronos_cli.analysis.balance.settings import WeaponName
    from chronos_cli.analysis.balance.study import Study
    from chronos_cli.pack.pack import Pack

HELP = tr("find out whether the weapons are fair: damage, reach, frame advantage and duels")
EXAMPLES = (
    ("chronos balance", tr("best rotation, reach and frame advantage of each weapon")),
    ("chronos balance --duels 200", tr("let bots fight 200 duels for each pair of weapons")),
    ("chronos balance --mob Ogre", tr("fight a MythicMobs boss, and try to dodge its skills")),
    ("chronos balance --duels 200 --html fight.html", tr("make a page to send to your staff or players")),
    ("chronos balance --against HEAD", tr("what has changed since the last git commit")),
    ('chronos balance --sweep "katana.state.slash1.duration=500..800:50"', tr("try several values of one setting")),
)

LONGEST_SECONDS = 600
MOST_DUELS = 1_000_000
_LARGEST_FACT = 10_000


def command(
    path: Annotated[Path, typer.Argument(metavar="PACK", help=tr("the pack; by default, here"))] = Path(),
    controller: Annotated[
        list[str] | None, typer.Option(metavar="ID", help=tr("a controller to measure; repeat it for more"))
    ] = None,
    form: Annotated[
        list[str] | None, typer.Option(metavar="ID", help=tr("a form to measure; repeat it for more"))
    ] = None,
    damage: Annotated[
        float, typer.Option(metavar="NUMBER", min=0, max=_LARGEST_FACT, help=tr("the damage of the item in hand"))
    ] = 1,
    attack_speed: Annotated[
        float,
        typer.Option(metavar="NUMBER", min=0.01, max=_LARGEST_FACT, help=tr("its attack speed: 1.6 for a sword")),
    ] = 4,
    seconds: Annotated[
        float, typer.Option(metavar="NUMBER", min=0.05, max=LONGEST_SECONDS, help=tr("how long a rotation lasts"))
    ] = 10,
    duels: Annotated[
        int | None, typer.Option(metavar="COUNT", min=0, max=MOST_DUELS, help=tr("duels for each pair of weapons"))
    ] = None,
    bot: Annotated[
        Literal["mash", "pressure", "react"], typer.Option(help=tr("the bot that plays the duels"))
    ] = "pressure",
    ping: Annotated[float, typer.Option(metavar="MS", min=0, max=5000, help=tr("each bot's ping, there and back"))] = 0,
    mob: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=tr("a MythicMobs mob to fight; repeat it for more"))
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="REVISION|FOLDER", help=tr("show what has changed since this git revision or copy")),
    ] = None,
    sweep: Annotated[
        str | None, typer.Option(metavar="SETTING=VALUES", help=tr("try several values of one setting"))
    ] = None,
    style: Annotated[TableFormat, typer.Option("--format", help=tr("how to print the result"))] = TableFormat.TEXT,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help=tr("write the result to this file"))] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help=tr("write a fight report to share"))] = None,
    write: Annotated[
        Path | None, typer.Option(metavar="DIR", help=tr("save the scripts there, with expectations"))
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="COUNT", min=1, help=tr("processes that play duels; by default, one a core"))
    ] = None,
    force: Annotated[bool, typer.Option("--force", help=tr("continue even if the pack has errors"))] = False,
) -> None:
    from chronos_cli.analysis.balance.measure import Effort
    from chronos_cli.analysis.balance.settings import Settings
    from chronos_cli.analysis.balance.study import Revision, study
    from chronos_cli.analysis.balance.workers import cores
    from chronos_cli.cli.progress import progress_shown
    from chronos_cli.loader import PackLoader
    from chronos_cli.scenario.script_folder import check_folder
    from chronos_cli.workspace.discovery import find_pack
    from chronos_cli.workspace.output import check_outputs

    check_outputs([output, html])
    loader = PackLoader(find_pack(path), with_scripts=False)
    pack = shared.sound(loader.load(), force)
    if write:
        check_folder(pack, write)
    duels = pack.config.balance.duels if duels is None else duels
    chosen, mobs = _chosen(pack, controller or [], form or []), _mobs(pack, mob or [])
    settings = Settings(chosen, damage, attack_speed, seconds, duels, bot, ping, mobs)
    revision = None if against is None else Revision(_label(against), shared.at_revision(pack, against)[1])
    with progress_shown() as progress:
        result = study(pack, loader.saved, settings, Effort(jobs or cores(), progress), revision, sweep)
    shared.emit(partial(_render, result, style), output)
    _say_what_is_left_out(pack, result)
    if html:
        _write_report(pack, result, html)
    if write:
        _write(pack, result, write)
    if result.is_broken:
        if output or style is not TableFormat.TEXT:
            _name_broken_bounds(result)
        raise typer.Exit(1)


def _label(against: str) -> str:
    """A report may be published, so it does not say where a copy is kept."""
    is_folder = os.path.isdir(for_system(against))  # noqa: PTH112 - it never raises.
    return (is_folder and Path(against).name) or against


def _chosen(pack: "Pack", controllers: list[str], forms: list[str]) -> "list[WeaponName]":
    from chronos_cli.analysis.balance.settings import WeaponName, weapons_of
    from chronos_cli.analysis.timings.subjects import subjects_of

    if not weapons_of(pack):
        raise ChronosError(msg("this pack has no controller or form to measure"))
    chosen = [*(WeaponName("controller", name) for name in controllers), *(WeaponName("form", name) for name in forms)]
    for kind, name in chosen:
        choose({kind: name}, subjects_of(pack))
    return chosen


def _mobs(pack: "Pack", names: list[str]) -> tuple[str, ...]:
    from chronos_cli.base.suggest import did_you_mean, suggest

    for name in names:
        if pack.mythic is None:
            mend = msg('name it in chronos.toml: mythic = "../MythicMobs"')
            raise ChronosError(msg("--mob needs a MythicMobs folder, and none was found"), mend=mend)
        if name not in pack.mythic.mobs:
            closest = suggest(name, pack.mythic.mobs)
            message = msg('MythicMobs has no mob "{name}"', name=name)
            raise ChronosError(message, mend=did_you_mean(closest) if closest else None)
    return tuple(dict.fromkeys(names))


def _render(result: "Study", style: TableFormat, paint: Paint) -> str:
    from chronos_cli.report.balance.data import render_csv, study_data
    from chronos_cli.report.balance.text import blocks_of
    from chronos_cli.report.tables import blocks_as_markdown, blocks_as_text
    from chronos_cli.report.terminal import json_text

    if style is TableFormat.TEXT:
        return blocks_as_text(blocks_of(result), paint, shutil.get_terminal_size().columns)
    if style is TableFormat.MARKDOWN:
        return blocks_as_markdown(blocks_of(result))
    return render_csv(result) if style is TableFormat.CSV else json_text(study_data(result)) + "\n"


def _say_what_is_left_out(pack: "Pack", result: "Study") -> None:
    balance = result.balance
    for unread in pack.mythic_notices():
        shared.notice(unread)
    if balance.settings.duels and not balance.matchups and not balance.mobs:
        shared.notice(msg("no duel was played, because a duel needs two different weapons"))
    elif pack.config.balance.bounds_duels and not balance.settings.duels and len(balance.weapons) > 1:
        shared.notice(msg("the bounds on the share of wins were not checked; add --duels 200"))
    for name in _left_without_an_item(pack, result):
        shared.notice(
            msg(
                '"{name}" was measured with the damage of a bare hand; in chronos.toml, give it "attack_damage" under '
                '[balance.controllers."{name}"]',
                name=name,
            )
        )
    if result.comparison and pack.mythic:
        shared.notice(msg("both versions were measured with the MythicMobs files as they are now"))


def _left_without_an_item(pack: "Pack", result: "Study") -> list[str]:
    """A new weapon is easily left out of chronos.toml, and then seems far weaker than the others."""
    measured = [each.weapon.id for each in result.balance.weapons if each.weapon.kind == "controller"]
    given = {name for name, own in pack.config.balance.controllers.items() if own.attack_damage is not None}
    if result.balance.settings.damage != 1 or given.isdisjoint(measured):
        return []
    return [name for name in measured if name not in given]


def _name_broken_bounds(result: "Study") -> None:
    from chronos_cli.report.balance.words import check_sentence

    for check in result.checks:
        if check.verdict == "broken":
            shared.show_error(ChronosError(check_sentence(check)))


def _write_report(pack: "Pack", result: "Study", file: Path) -> None:
    from chronos_cli.report.fight.page import render_fight_report
    from chronos_cli.workspace.files import shown
    from chronos_cli.workspace.output import write_whole

    write_whole(file, render_fight_report(pack, result))
    shared.notice(msg('wrote the fight report to "{path}"', path=shown(file)))


def _write(pack: "Pack", result: "Study", folder: Path) -> None:
    from chronos_cli.report.balance.scripts import as_a_test, runs_of
    from chronos_cli.scenario.script_folder import ScriptFolder
    from chronos_cli.workspace.files import shown

    files = ScriptFolder(pack, folder, "balance")
    for name, run in runs_of(result.balance):
        files.write(name, as_a_test(run))
    count, path = len(files.written), shown(folder)
    shared.notice(counted('wrote {count} script to "{path}"', 'wrote {count} scripts to "{path}"', count, path=path))
