"""The models of a pack."""

from collections.abc import Mapping
from pathlib import Path

from chronos_cli.anim.model import Model
from chronos_cli.pack.registry import Registry


class Models(Registry[Model]):
    """Only those that something names. `files` has all that were found. With no folder, it is not `complete`."""

    __slots__ = ("files",)

    def __init__(self, files: Mapping[str, Path] | None) -> None:
        super().__init__(complete=files is not None)
        self.files = files or {}
