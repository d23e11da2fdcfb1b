import json

import pytest

from chronos_cli.pack.schema.catalog import KINDS, schema_text
from tools.format_reference import UNITS, render_formats, value_types


@pytest.fixture(scope="module")
def page():
    return render_formats(str, "")


def keys_of(schema):
    """Each key with its own schema. The `properties` of a condition only narrow keys that are declared elsewhere."""
    yield from schema.get("properties", {}).items()
    inner = [*schema.get("properties", {}).values(), *schema.get("definitions", {}).values()]
    for part in [*inner, schema.get("items"), schema.get("additionalProperties")]:
        if isinstance(part, dict):
            yield from keys_of(part)


@pytest.mark.parametrize("kind", KINDS)
def test_every_key_has_a_meaning_and_a_row_and_every_number_a_unit(kind, page):
    chapter = page.partition(f"\n## {kind}\n")[2].partition("\n## ")[0]
    keys = list(keys_of(json.loads(schema_text(kind))))
    assert keys
    for key, part in keys:
        assert "$ref" in part or part.get("description"), f"{key} needs a description"
        assert f"\n| `{key}`" in chapter
        if {"number", "integer"} & set(value_types(part)):
            assert part.get("x-unit") in UNITS, f"{key} needs an x-unit"


@pytest.mark.parametrize(
    "row",
    [
        "| `duration` | number ≥ 0, or any text | state ms | **required** | How long the move lasts",
        "| `max_per_tick` | whole number from 1 to 32 | count | `1` |",
        "| `time_window` | whole number ≥ 0 | ms | required in some cases |",
        "| `derive` | names, each with ([section](#controller-comboname)) |",
        "| `mixer` † | [section](#client-namestatesnamemixer) |",
        '| `models` | any text, or a list of these | – | `["models"]` |',
        "| `clips` | names, each with (number ≥ 0, or any text) | ms, s or t |",
        "| `immunity` | whole number ≥ 0 | ticks | `10` |",
        "| `reload` | `true`, or any text |",
        "Combat logic: controllers/\\<id>.yml.",
    ],
)
def test_how_a_key_is_shown(row, page):
    assert row in page
