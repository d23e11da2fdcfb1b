"""Text that is fit to leave its author's machine."""

from pathlib import PureWindowsPath
from typing import Any

from chronos_cli.base.message import Message
from chronos_cli.base.span import Span
from chronos_cli.report.terminal import safe


def public(value: Any) -> Any:
    """A copy of nested dicts and lists, in which each text and message is one safe line with no outside folder."""
    if isinstance(value, Message | str):
        return safe(_without_folders(value))
    if isinstance(value, dict):
        return {key: public(each) for key, each in value.items()}
    return list(map(public, value)) if isinstance(value, list | tuple) else value


def _without_folders(value: object) -> object:
    """A file outside the pack, as MythicMobs' often are, keeps only its name."""
    if isinstance(value, Span):
        path = PureWindowsPath(value.file)
        return value._replace(file=path.name) if path.anchor or ".." in path.parts else value
    if isinstance(value, Message):
        return value._replace(values={name: _without_folders(each) for name, each in value.values.items()})
    return list(map(_without_folders, value)) if isinstance(value, list) else value
