"""Finds packs, and simulate scripts, from the paths that people give."""

import os
from collections.abc import Iterable
from pathlib import Path
from stat import S_ISDIR

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.workspace.files import cause_of, read_file, shown, walk
from chronos_cli.workspace.layout import CONFIG_FILE, FOLDERS, ROOT_FILES, is_near_miss, is_script_name

_NEVER_PACKS = {"migration-backups", "node_modules"}
_FORMS_BYTES_SEARCHED = 64 * 1024


def find_packs(paths: Iterable[Path]) -> list[Path]:
    """Each path is a pack, something inside a pack, or a folder above packs."""
    found: dict[str, Path] = {}
    for path in paths:
        for root in _packs_at(existing(path)):
            found.setdefault(os.path.realpath(root), root)
    return list(found.values())


def find_pack(path: Path) -> Path:
    roots = find_packs([path])
    if len(roots) > 1:
        raise ChronosError(
            msg('"{path}" holds several packs: {packs}', path=shown(path), packs=[shown(root) for root in roots]),
            mend=msg("name one of them"),
        )
    return roots[0]


def pack_above(path: Path) -> Path | None:
    parents = _absolute(path).parents
    sure = next((folder for folder in parents if is_surely_pack(folder)), None)
    return sure or next((folder for folder in parents[:2] if _may_be_pack(folder)), None)


def find_scripts(paths: Iterable[Path]) -> list[Path]:
    """A folder means every script in it; a pack, or a folder above packs, means their `scripts/`."""
    scripts: list[Path] = []
    for path in map(existing, paths):
        if not path.is_dir():
            scripts.append(path)
            continue
        tops = [root / "scripts" for root in _packs_below(path)] or [path]
        found = [file for top in tops if os.path.lexists(top) for file in _files_below(top)]
        found = [file for file in found if is_script_name(file.name) and file.stem.lower() != "license"]
        if not found:
            raise ChronosError(
                msg('there is no simulate script in "{path}"', path=shown(path)),
                mend=msg("a script is a .yml file, kept in the pack's scripts folder"),
            )
        scripts += found
    return list(dict.fromkeys(scripts))


def existing(path: Path) -> Path:
    try:
        if S_ISDIR(path.stat().st_mode):
            os.scandir(path).close()
    except OSError as error:
        raise _unreadable(path, error) from None
    except ValueError:
        raise ChronosError(msg('"{path}" is not a path', path=path)) from None
    return _absolute(path)


def _files_below(top: Path) -> list[Path]:
    """Skipping a folder would let the scripts in it pass unplayed."""
    failures: list[OSError] = []
    files = [folder / name for folder, _, names in walk(top, failures) for name in names]
    if failures:
        raise _unreadable(Path(failures[0].filename), failures[0])
    return files


def _unreadable(path: Path, error: OSError) -> ChronosError:
    return ChronosError(msg('cannot read "{path}": {cause}', path=shown(path), cause=cause_of(error)))


def _absolute(path: Path) -> Path:
    try:
        return Path(os.path.abspath(path))  # noqa: PTH100 - resolve() would swap a linked pack's path for its target's.
    except FileNotFoundError:
        message = msg("the folder that this terminal is in has been deleted")
        raise ChronosError(message, mend=msg('go to a folder that exists, with "cd"')) from None


def _packs_at(path: Path) -> list[Path]:
    below = _packs_below(path) if path.is_dir() else []
    if below:
        return below
    above = pack_above(path)
    if above and (not path.is_dir() or path.relative_to(above).parts[0] in {*FOLDERS, "models"}):
        return [above]
    if _may_be_pack(path):
        return [path]
    raise ChronosError(
        msg('there is no Chronos pack at "{path}"', path=shown(path)),
        mend=msg('give the folder that holds client/ and controllers/, often plugins/Chronos, or run "chronos init"'),
    )


def _packs_below(top: Path) -> list[Path]:
    roots = []
    for folder, folders, _ in walk(top):
        if is_surely_pack(folder):
            roots.append(folder)
            folders.clear()
        folders[:] = [name for name in folders if name not in _NEVER_PACKS]
    return roots


def is_surely_pack(folder: Path) -> bool:
    """Other plugins have a `setting.yml` or a `professions/` too, so those count only in a folder named Chronos."""
    if os.path.lexists(folder / CONFIG_FILE) or _has_our_forms(folder):
        return True
    for part in ("client", "controllers"):
        if any(is_near_miss(f"{part}/{name}") for _, _, names in walk(folder / part) for name in names):
            return True
    return folder.name == "Chronos" and _may_be_pack(folder)


def _has_our_forms(folder: Path) -> bool:
    """Menu plugins have a `forms.yml` too, but without this required key."""
    file = folder / "forms.yml"
    return os.path.lexists(file) and b"client_controller_id" in read_file(file, _FORMS_BYTES_SEARCHED).data


def _may_be_pack(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in {*ROOT_FILES, *FOLDERS} - {"scripts"})
