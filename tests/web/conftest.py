import pytest

from support.playground import SWORD, match_in, serving


@pytest.fixture
def served(pack_folder):
    with serving(match_in(pack_folder(SWORD + "--- license.yml\nkey: SECRET\n"))) as served:
        yield served
