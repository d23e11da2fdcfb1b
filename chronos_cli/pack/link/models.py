"""Joins model ids to model files. A model is parsed only if something names it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.pack.parse.model import parse_model, unreadable_model
from chronos_cli.pack.records.config import Config
from chronos_cli.pack.records.models import Models
from chronos_cli.pack.reuse import Reuse
from chronos_cli.workspace.snapshot import ModelFolder, SourceFile


class ModelSource(Protocol):
    """Which models are needed is known only from the other files, so linking asks for them."""

    def folder(self, name: str) -> ModelFolder | None:
        """None if there is no such folder."""

    def read(self, model: Path) -> tuple[SourceFile, ...]:
        """The model's file, then that of its geometry if it has one."""


def index_models(config: Config, source: ModelSource) -> tuple[Models, list[Fault]]:
    """With none of them read yet. Of two files with one id, the one in the earlier folder wins."""
    files: dict[str, Path] | None = None
    faults = []
    for name in config.model_folders:
        folder = source.folder(name.text)
        if folder is not None:
            files = {**folder.files, **(files or {})}
            faults += [unreadable_model(inner) for inner in folder.unreadable]
        elif config.source.has("models"):
            message = msg('there is no folder "{name}"', name=name.text)
            mend = msg("write its path from the pack's folder")
            faults.append(Fault("missing-models-folder", Finding(name.span, message, mend)))
    return Models(files), faults


def with_models(
    earlier: Models, model_ids: Iterable[str], source: ModelSource, reuse: Reuse
) -> tuple[Models, list[Fault]]:
    """A copy that has these too, and the fault of each file that is newly found to be unreadable."""
    models, faults = Models(earlier.files if earlier.complete else None), []
    models.update(earlier)
    models.unreadable |= earlier.unreadable
    for model_id in dict.fromkeys(model_ids):
        path = models.files.get(model_id)
        if path is None:
            continue
        parsed = reuse.call(path, parse_model, *source.read(path))
        if not isinstance(parsed, Fault):
            models[model_id] = parsed
            continue
        # One file may be found under two ids.
        if all(models.files[other] != path for other in models.unreadable):
            faults.append(parsed)
        models.unreadable.add(model_id)
    return models, faults
