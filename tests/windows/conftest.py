"""Real programs, started as on Windows. `python -m tools.windows.test` runs these under Wine, on the portable zip."""

import os
import shutil
from zipfile import ZipFile

import pytest

from support.cli import PROGRAM
from support.packs import EXAMPLES


@pytest.fixture(scope="session")
def portable(tmp_path_factory):
    if "CHRONOS_TEST_ZIP" not in os.environ:
        pytest.skip("CHRONOS_TEST_ZIP names no portable zip")
    folder = tmp_path_factory.mktemp("zip") / "我的 工具 (新) & co"
    with ZipFile(os.environ["CHRONOS_TEST_ZIP"]) as archive:
        archive.extractall(folder)
    return folder / "chronos"


@pytest.fixture(scope="session")
def program(request):
    """The zip's, if there is one: that shows that nothing which a command needs was left out of it."""
    return [request.getfixturevalue("portable") / "chronos.exe"] if "CHRONOS_TEST_ZIP" in os.environ else PROGRAM


@pytest.fixture
def example(tmp_path, monkeypatch):
    """Copies an example pack into the working folder."""
    monkeypatch.chdir(tmp_path)
    return lambda template, name="配置 包": shutil.copytree(EXAMPLES / template, tmp_path / name)
