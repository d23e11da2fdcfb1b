"""What the schemas say of one place in a file, given the values around it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from jsonschema_rs import Draft7Validator

from chronos_cli.base.message import tr
from chronos_cli.pack.schema.catalog import Schema, schema_at

# By the id of an `if`. The linked schemas live as long as the program does.
_conditions: dict[int, Callable[[Any], bool]] = {}


def applying(schemas: Iterable[Schema], value: object) -> list[Schema]:
    """Each with those of its branches that apply to this value."""
    return [part for schema in schemas for part in _with_branches(schema, value)]


def below(schemas: Iterable[Schema], key: str | int) -> list[Schema]:
    return [found for schema in schemas if isinstance(found := schema_at(schema, key), dict)]


def said(schemas: Iterable[Schema], keyword: str) -> Any:
    return next((schema[keyword] for schema in schemas if keyword in schema), None)


def description_of(schemas: Iterable[Schema]) -> str | None:
    description = said(schemas, "description")
    return tr(description) if description else None


def keys_of(schemas: Iterable[Schema]) -> dict[str, Schema]:
    keys: dict[str, Schema] = {}
    for schema in schemas:
        for key, inner in schema.get("properties", {}).items():
            keys[key] = {**inner, **keys.get(key, {})}
    return keys


def words_of(schemas: list[Schema]) -> list[object]:
    """The fixed values."""
    words = [word for schema in schemas for word in schema.get("enum", ()) if word is not None]
    types = _types(schemas)
    return list(dict.fromkeys(words)) or ([True, False] if "boolean" in types and "string" not in types else [])


def takes_map(schemas: list[Schema]) -> bool:
    return "object" in _types(schemas) or bool(keys_of(schemas))


def _types(schemas: list[Schema]) -> list[str]:
    types = said(schemas, "type") or []
    return [types] if isinstance(types, str) else types


def _with_branches(schema: Schema, value: object) -> Iterator[Schema]:
    yield schema
    branches = [*schema.get("allOf", ()), *schema.get("anyOf", ())]
    if "if" in schema:
        branches.append(schema.get("then" if _holds(schema["if"], value) else "else"))
    yield from applying((branch for branch in branches if isinstance(branch, dict)), value)


def _holds(condition: Schema, value: object) -> bool:
    if id(condition) not in _conditions:
        _conditions[id(condition)] = Draft7Validator(condition).is_valid
    try:
        return _conditions[id(condition)](value)
    except ValueError:  # JSON cannot hold it.
        return False
