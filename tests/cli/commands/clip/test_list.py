import pytest

from support.cli import chronos
from support.clip_models import clip, key, write_project


def test_each_clip_has_its_figures():
    walk = clip("走", 0.5, "loop", hips=[key("position", 0, (0, 0, 0)), key("position", 0.5, (12, 5, -16))])
    write_project("a.bbmodel", [walk, clip("empty", 0)])
    walked, empty = chronos("clip", "list", "a.bbmodel", "--format", "json").json["clips"]
    assert walked.pop("bytes") > empty["bytes"] > 0
    assert walked == {"name": "走", "length": 0.5, "loop": True, "bones": 1, "keyframes": 2, "root_speed": 2.5}
    assert chronos("clip", "list", "a.bbmodel").out.splitlines()[1].split()[:3] == ["走", "0.50", "loops"]


@pytest.mark.parametrize(("name", "words"), [("gone.bbmodel", "no such file"), ("a.json", "does not end in")])
def test_a_file_that_is_no_model_is_refused(name, words):
    result = chronos("clip", "list", name)
    assert (result.code, words in result.err) == (2, True)
