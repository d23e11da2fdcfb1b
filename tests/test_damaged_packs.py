import random

import pytest

from support.mutation import PACKS, check_damaged_pack


@pytest.mark.parametrize("name", PACKS)
def test_a_damaged_pack_gives_diagnostics_and_never_an_exception(name, tmp_path, monkeypatch):
    monkeypatch.setenv("CHRONOS_DEBUG", "1")  # Lets an exception out, instead of reporting it.
    monkeypatch.chdir(tmp_path)
    for seed in range(20):
        check_damaged_pack(random.Random(seed), name, tmp_path / f"seed-{seed}")
