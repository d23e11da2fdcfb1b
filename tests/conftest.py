import pytest
from hypothesis import HealthCheck, settings

from chronos_cli.base.message import set_language
from support.packs import write_pack
from support.playing import frames_of, script

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("CHRONOS_LANG", raising=False)
    set_language("en")


@pytest.fixture
def pack_folder(tmp_path, monkeypatch):
    """Writes files into the working directory, which is a fresh folder."""
    monkeypatch.chdir(tmp_path)
    return lambda text: write_pack(tmp_path, text)


@pytest.fixture
def play(pack_folder):
    """The frames of a timeline, as JSON values."""

    def run(pack, *steps, **top):
        pack_folder(pack + script(*steps, **top))
        return frames_of()

    return run
