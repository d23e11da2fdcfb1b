from tools.regenerate import generated


def test_every_generated_file_is_up_to_date():
    stale = [path.name for path, data in generated() if path.read_bytes() != data]
    assert stale == [], "run: python -m tools.regenerate"
