"""A reference to a file that is empty or wrongly named is one mistake, and is reported at the reference."""

from collections.abc import Iterable

from chronos_cli.base.diagnostic import Fault
from chronos_cli.base.message import msg
from chronos_cli.pack.pack import Pack

_BY_PATH = ("unknown-client", "unknown-parent", "unknown-controller")
# The id is written inside the file, which is usually named after it.
_FOLDERS = {f"unknown-{kind}": f"{kind}s" for kind in ("profession", "form", "weapon", "skill", "charm")}


def with_unloaded_files_reported_once(faults: Iterable[Fault], pack: Pack) -> list[Fault]:
    """The error stays, since the pack is broken. It names the file, so the file's own warning goes."""
    empty = {path: document.text.file for path, document in pack.documents.items() if document.is_empty}
    misnamed = {path[: path.lower().rindex(".y")].removesuffix(".yml") + ".yml": path for path in pack.near_misses}
    named, found = set(), []
    for fault in faults:
        path, mend = _file_sought(fault), fault.finding.mend
        if path in empty:
            named.add(empty[path])
            mend = mend if fault.rule in _BY_PATH else msg('"{path}" is empty: fill it in and save it', path=path)
        elif path in misnamed and path not in pack.documents:
            named.add(pack.near_misses[misnamed[path]])
            mend = msg('rename "{path}", so that it ends in ".yml"', path=misnamed[path])
        found.append(Fault(fault.rule, fault.finding._replace(mend=mend)))
    return [fault for fault in found if fault.rule != "ignored-file" or fault.finding.span.file not in named]


def _file_sought(fault: Fault) -> str:
    values = fault.finding.message.values
    if fault.rule in _BY_PATH:
        return str(values.get("path", ""))
    if fault.rule in _FOLDERS:
        return f"{_FOLDERS[fault.rule]}/{str(values.get('name', '')).rpartition(':')[2]}.yml"
    return "keybinding.yml" if fault.rule == "unknown-key-id" else ""
