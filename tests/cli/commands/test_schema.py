from chronos_cli.pack.schema.catalog import schema_of
from chronos_cli.report import schema
from support.cli import chronos


def test_the_schema_is_the_one_that_validate_uses():
    assert chronos("schema", "controller").json == schema_of("controller", True)


def test_descriptions_are_translated(monkeypatch):
    monkeypatch.setattr(schema, "tr", str.upper)
    assert chronos("schema", "config").json["properties"]["select"]["description"] == "ONLY THESE RULES RUN."


def test_an_unknown_kind():
    result = chronos("schema", "controllers")
    assert result.code == 2
    assert "one of: client, controller," in result.err
