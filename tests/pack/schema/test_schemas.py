import json

import pytest
from jsonschema import Draft7Validator

from chronos_cli.game.facts import Facts
from chronos_cli.pack.schema.catalog import KINDS, linked_schema, schema_text


def keys_of(schema):
    """Each key that a section of the schema names, with its own schema."""
    if isinstance(schema, dict):
        if schema.get("additionalProperties") is False:
            yield from schema["properties"].items()
        for part in schema.values():
            yield from keys_of(part)


@pytest.mark.parametrize("kind", KINDS)
def test_each_schema_is_draft_7_and_describes_every_key(kind):
    schema = json.loads(schema_text(kind))
    Draft7Validator.check_schema(schema)
    for key, part in keys_of(schema):
        # A description becomes a message's template, in which a curly bracket would be a field.
        assert "$ref" in part or not {"{", "}"} & set(part["description"]), key


def test_the_script_schema_and_the_game_agree_on_the_facts():
    described = linked_schema("script", True)["properties"]["player"]["properties"]
    assert list(described) == list(Facts._fields)
    assert {key: fact.get("default") for key, fact in described.items()} == Facts()._asdict() | {"permissions": None}
