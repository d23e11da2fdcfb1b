"""Code that several commands share. Each function imports what it needs, since help needs none of it."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from chronos_cli.base.diagnostic import ChronosError, Severity
from chronos_cli.base.message import Message, msg, tr
from chronos_cli.report.terminal import PLAIN, Paint, paint_for, safe

if TYPE_CHECKING:
    from chronos_cli.pack.pack import Pack
    from chronos_cli.workspace.snapshot import PackFiles


def notice(message: Message) -> None:
    """Something worth knowing that is not a result."""
    sys.stdout.flush()
    print(f"{paint_for(sys.stderr)(tr('notice'), 'bold cyan')}: {safe(message)}", file=sys.stderr)


def show_error(error: ChronosError) -> None:
    from chronos_cli.report.diagnostics.text import render_error

    print(render_error(error, {}, paint_for(sys.stderr)), file=sys.stderr)


def show_failure(error: Exception) -> None:
    """Whatever ended a command, as one message."""
    from chronos_cli.workspace.files import cause_of

    if isinstance(error, ChronosError):
        show_error(error)
    elif isinstance(error, OSError):
        show_error(ChronosError(msg("cannot read or write: {cause}", cause=cause_of(error))))
    else:
        message = msg(
            "chronos has a bug ({fault}); please run it again with CHRONOS_DEBUG=1, and report the output",
            fault=f"{type(error).__name__}: {error}",
        )
        show_error(ChronosError(message))


def _show_pack_errors(pack: "Pack") -> bool:
    """Shows the pack's errors on stderr, without its warnings, and says whether it has any."""
    from chronos_cli import api
    from chronos_cli.report.diagnostics.text import render_diagnostics, render_summary, texts_of

    errors = [diagnostic for diagnostic in api.validate(pack) if diagnostic.severity is Severity.ERROR]
    if errors:
        paint = paint_for(sys.stderr)
        sys.stderr.write(render_diagnostics(errors, texts_of(pack), paint))
        print(render_summary(errors, len(pack.documents), paint), file=sys.stderr)
    return bool(errors)


def load_sound_pack(path: Path, force: bool = False) -> "Pack":
    """The pack without its scripts. If it has errors they are shown, and unless `force` the command exits with 1."""
    from chronos_cli import api

    return sound(api.load(path, with_scripts=False), force)


def sound(pack: "Pack", force: bool) -> "Pack":
    import typer

    if _show_pack_errors(pack) and not force:
        notice(msg("fix these errors first, or add --force to continue with the parts that loaded"))
        raise typer.Exit(1)
    return pack


def at_revision(pack: "Pack", revision: str) -> "tuple[Pack, PackFiles]":
    """The pack as it was then, to compare figures with. It is refused if there was none."""
    from chronos_cli import api
    from chronos_cli.loader import PackLoader

    files = _earlier_files(pack.root, revision)
    if not files.files:
        raise ChronosError(msg('git has no file of this pack at "{revision}"', revision=revision))
    before = PackLoader(pack.root, with_scripts=False).load_files(files)
    if any(found.severity is Severity.ERROR for found in api.validate(before)):
        notice(msg('the pack had errors at "{revision}", so only the parts that load are compared', revision=revision))
    if pack.models.files or before.models.files:
        notice(msg("both versions were measured with the models as they are now"))
    return before, files


def _earlier_files(root: Path, revision: str) -> "PackFiles":
    """From git, or else from a folder of that name, since many owners keep copies and have no git."""
    from chronos_cli.base.system_names import for_system
    from chronos_cli.source.decoding import FILE_LIMIT_BYTES
    from chronos_cli.workspace.files import read_pack
    from chronos_cli.workspace.git import read_revision

    try:
        return read_revision(root, revision, FILE_LIMIT_BYTES)
    except ChronosError as error:
        if not os.path.isdir(for_system(revision)):  # noqa: PTH112 - it never raises.
            mend = msg("give the folder of an earlier copy of the pack, or a git commit, branch or tag")
            raise cannot_compare(revision, error, mend) from None
    return read_pack(pack_to_compare(root, revision), FILE_LIMIT_BYTES)._replace(root=root)


def cannot_compare(against: str, error: ChronosError, mend: Message) -> ChronosError:
    message = msg('cannot compare with "{against}": {cause}', against=against, cause=error.message)
    return ChronosError(message, mend=error.mend or mend)


def pack_to_compare(root: Path, folder: str) -> Path:
    """A folder inside a pack stands for that pack, so it is easy to name this one by mistake."""
    from chronos_cli.base.system_names import for_system
    from chronos_cli.workspace.discovery import find_pack

    other = find_pack(Path(for_system(folder)))
    if other.samefile(root):
        notice(msg('"{against}" belongs to this pack, so the pack is compared with itself', against=folder))
    return other


def emit(render: Callable[[Paint], str], output: Path | None) -> None:
    """A result goes to its file, or else to stdout."""
    from chronos_cli.workspace.output import write_whole

    if output:
        write_whole(output, render(PLAIN))
    else:
        sys.stdout.write(render(paint_for(sys.stdout)))


def named_folders(*packs: "Pack") -> list[Path]:
    """Those of models and of MythicMobs, to be watched beside the packs themselves."""
    from chronos_cli.base.system_names import for_system

    models = [pack.root / for_system(name.text) for pack in packs for name in pack.config.model_folders]
    mythic = [pack.root / for_system(name) for pack in packs if (name := pack.config.mythic_folder) is not None]
    return [*models, *(Path(os.path.normpath(folder)) for folder in mythic)]


def watch(folders: Callable[[], Iterable[Path]], run: Callable[[], object]) -> NoReturn:
    """Calls `run` now and after each save in the folders, until Ctrl-C. A run that fails does not end the watch."""
    import typer

    from chronos_cli.workspace.watch import saves

    known: list[Path] = []

    def current_folders() -> list[Path]:
        try:
            known[:] = folders()
        except Exception:  # The run meets the same failure, and shows it.
            if not known:
                raise
        return known

    for _ in saves(current_folders):
        if paint_for(sys.stdout).enabled:
            print("\x1b[2J\x1b[H", end="")
        try:
            with suppress(typer.Exit):
                run()
        except Exception as error:  # If it is the output that has failed, the notice fails too.
            if isinstance(error, BrokenPipeError):
                raise
            show_failure(error)
        notice(msg("waiting for a file to be saved; press Ctrl-C to stop"))
    raise typer.Exit
