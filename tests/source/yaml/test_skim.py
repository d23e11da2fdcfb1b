"""A skimmed file has the keys, and the wanted sections, that reading all of it gives."""

import pytest

from chronos_cli.source.yaml.reader import read_yaml
from chronos_cli.source.yaml.skim import skim_yaml


def skim(text):
    return skim_yaml(text.encode(), "a.yml", lambda section: "wanted" in section)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_only_the_wanted_sections_are_built(ending):
    text = "# 太刀\n太刀: # why\n  a: '&cRed'\nlist:\n- 1\n'b c':\n  x: 1\nd:\n  e: [wanted]\nf:\n  g: 2"
    text = text.replace("\n", ending)
    whole, part = read_yaml(text.encode(), "a.yml").root, skim(text).root
    assert [place[:2] for place in part.places.values()] == [place[:2] for place in whole.places.values()]
    assert part == {"b c": {"x": 1}, "d": {"e": ["wanted"]}}
    assert part["d"]["e"].places == whole["d"]["e"].places


@pytest.mark.parametrize(
    "text", ["a:\n  b: [\nc:\n  d: 1", 'a:\n  b: "x\nc:\n  y"', "a:\n  b: *gone", "a:\n  b: 1\n---\nc:\n  d: 1", "- a"]
)
def test_a_doubtful_file_is_left_to_the_reader(text):
    assert skim(text) is None
