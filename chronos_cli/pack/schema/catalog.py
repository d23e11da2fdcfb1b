"""The JSON Schemas: the one home of every type, default and limit."""

import json
from collections.abc import Callable
from functools import cache
from pkgutil import get_data
from typing import Any

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg

Schema = dict[str, Any]

PLUGIN_KINDS = ("client", "controller", "keybinding", "setting", "profession")
KINDS = (*PLUGIN_KINDS, "forms", "form", "weapon", "skill", "charm", "script", "config")


def schema_text(kind: str) -> str:
    # importlib.resources is slow to import, since it brings zipfile and tempfile.
    data = get_data("chronos_cli.schemas", f"{kind}.schema.json")
    if data is None:
        raise ChronosError(msg('the schemas are missing, because chronos is not installed; run "pip install -e ."'))
    return data.decode()


@cache
def schema_of(kind: str, extended: bool) -> Schema:
    """Unless `extended`, the keys of that dialect are moved from `properties` to `x-extended-keys`."""
    schema: Schema = json.loads(schema_text(kind), object_hook=None if extended else _without_extended)
    return schema


@cache
def linked_schema(kind: str, extended: bool) -> Schema:
    """The schema with each `$ref` replaced by its definition, for walking beside a tree."""
    schema: Schema = json.loads(json.dumps(schema_of(kind, extended)))
    pending: list[Any] = [schema]
    while pending:
        part = pending.pop()
        for key, value in part.items() if isinstance(part, dict) else enumerate(part):
            if isinstance(value, dict) and "$ref" in value:
                part[key] = schema["definitions"][value["$ref"].rpartition("/")[2]]
            elif isinstance(value, dict | list):
                pending.append(value)
    return schema


def schema_at(schema: Schema, key: str | int) -> Schema | None:
    """What a linked schema says of one entry or item."""
    if isinstance(key, int):
        return schema.get("items")
    found = schema.get("properties", {}).get(key) or schema.get("additionalProperties")
    return found if isinstance(found, dict) else None


def conforms(tree: object, kind: str, extended: bool) -> bool:
    """A quick pass for clean files. It also turns down what JSON cannot hold, and `schema_faults` has the last word."""
    try:
        return _compiled(kind, extended)(tree)
    except ValueError:  # Such as a TOML date.
        return False


@cache
def _compiled(kind: str, extended: bool) -> Callable[[Any], bool]:
    from jsonschema_rs import Draft7Validator

    return Draft7Validator(schema_of(kind, extended)).is_valid


def _without_extended(part: Schema) -> Schema:
    properties = part.get("properties", {})
    for key in [key for key, value in properties.items() if value.get("x-extended")]:
        part.setdefault("x-extended-keys", []).append(key)
        del properties[key]
    if "allOf" in part:
        part["allOf"] = [clause for clause in part["allOf"] if not clause.get("x-extended")] or [{}]
    return part
