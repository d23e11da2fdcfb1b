import pytest

from chronos_cli.editor.live_pack import LivePack
from chronos_cli.editor.view import View
from chronos_cli.source.tree import Text
from chronos_cli.workspace.files import shown
from support.edited_pack import write_edited_pack


@pytest.fixture
def typed(tmp_path):
    """The view of a file with unsaved text, and the offset of the `¦` in that text."""
    live = LivePack(write_edited_pack(tmp_path))

    def view(name, marked):
        path, content = tmp_path / name, marked.replace("¦", "")
        live.set_text(path, content)
        return View(live, path, Text(shown(path), content)), marked.find("¦")

    return view
