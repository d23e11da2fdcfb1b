import pytest

from support.playground import SWORD, match_in


@pytest.fixture
def match(pack_folder):
    return match_in(pack_folder(SWORD))
