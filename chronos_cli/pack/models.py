"""The models of a pack, each read once and only if something names it."""

from pathlib import Path

from chronos_cli.anim.model import MODEL_LIMIT_BYTES, Model, ModelError
from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.pack.records.config import Config
from chronos_cli.pack.registry import Registry
from chronos_cli.workspace.files import cause_of, read_file, shown, size_of
from chronos_cli.workspace.models import find_models, geometry_beside


class Models(Registry[Model]):
    """`files` has every model that was found. With no folder to look in, it is not `complete`."""

    __slots__ = ("_by_file", "files")

    def __init__(self, files: dict[str, Path] | None) -> None:
        super().__init__(complete=files is not None)
        self.files = files or {}
        self._by_file: dict[Path, Model | None] = {}

    def load(self, model_id: str, faults: list[Fault]) -> None:
        path = self.files.get(model_id)
        if path is None:
            return
        if path not in self._by_file:
            self._by_file[path] = _read(path, faults)
        if model := self._by_file[path]:
            self[model_id] = model
        else:
            self.unreadable.add(model_id)


def index_models(root: Path, config: Config, faults: list[Fault]) -> Models:
    """Of two files with one id, the one in the earlier folder wins."""
    files: dict[str, Path] | None = None
    failures: list[OSError] = []
    for folder in config.model_folders:
        found = find_models(root, folder.text, failures)
        if found is not None:
            files = found | (files or {})
        elif config.source.has("models"):
            message = msg('there is no folder "{name}"', name=folder.text)
            mend = msg("write its path from the pack's folder")
            faults.append(Fault("missing-models-folder", Finding(folder.span, message, mend)))
    for failure in failures:
        message = msg("this cannot be read: {cause}", cause=cause_of(failure))
        faults.append(Fault("unreadable-model", Finding(Span.of_file(shown(Path(failure.filename))), message)))
    return Models(files)


def _read(path: Path, faults: list[Fault]) -> Model | None:
    from chronos_cli.anim.formats.reader import read_model

    contents = []
    for part in filter(None, (path, geometry_beside(path))):
        whole = Span.of_file(shown(part))
        if size_of(part) > MODEL_LIMIT_BYTES:
            message = msg("this model is larger than {limit} MB", limit=MODEL_LIMIT_BYTES >> 20)
            faults.append(Fault("limit-exceeded", Finding(whole, message, msg("save it without its textures"))))
            return None
        file = read_file(part, MODEL_LIMIT_BYTES)
        if file.trouble:
            faults.append(
                Fault("unreadable-model", Finding(whole, msg("this cannot be read: {cause}", cause=file.trouble)))
            )
            return None
        contents.append(file.data)
    try:
        return read_model(contents[0], shown(path), *contents[1:])
    except ModelError as error:
        faults.append(Fault("unreadable-model", error.finding))
        return None
