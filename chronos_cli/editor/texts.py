"""The text of any file that a span of a pack can name."""

from collections.abc import Callable
from functools import cache

from chronos_cli.anim.model import MODEL_LIMIT_BYTES
from chronos_cli.editor.live_pack import path_of
from chronos_cli.pack.pack import Pack
from chronos_cli.source.tree import Text
from chronos_cli.workspace.files import read_file


def texts_of(pack: Pack) -> Callable[[str], Text]:
    """A pack does not keep the text of its models, so that is read when it is asked for."""
    kept = {document.text.file: document.text for document in pack.all_documents}

    @cache
    def text_of(file: str) -> Text:
        if file in kept:
            return kept[file]
        return Text(file, read_file(path_of(file), MODEL_LIMIT_BYTES).data.decode("utf-8-sig", "replace"))

    return text_of
