import pytest

from support.edited_pack import write_edited_pack
from support.editor import Editor


@pytest.fixture(scope="package")
def editor():
    """One server, with no workspace folder, serves the packs of many tests."""
    with Editor("--stdio", "--lang", "en") as editor:
        yield editor


@pytest.fixture
def root(tmp_path):
    return write_edited_pack(tmp_path / "我的 pack #1")


@pytest.fixture
def sword(editor, root):
    editor.open(path := root / "controllers/sword.yml")
    assert editor.checked(path) == []
    return path
