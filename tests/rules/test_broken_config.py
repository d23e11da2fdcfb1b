"""A chronos.toml that cannot be read gives one diagnostic, whatever it was meant to set."""

import shutil

import pytest

from chronos_cli import api
from support.packs import EXAMPLES


@pytest.mark.parametrize("example", sorted(path.parent.name for path in EXAMPLES.glob("*/chronos.toml")))
def test_an_unreadable_file_is_the_only_mistake(tmp_path, example):
    config = shutil.copytree(EXAMPLES / example, tmp_path / "pack") / "chronos.toml"
    config.write_bytes(config.read_bytes() + b"[\n")
    assert [found.rule for found in api.validate(api.load(config.parent))] == ["toml-syntax"]
