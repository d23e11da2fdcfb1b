"""Where a tree breaks its schema: `jsonschema` finds the places, and `schema_wording` has the words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from jsonschema import Draft7Validator, ValidationError

from chronos_cli.base.diagnostic import Fault
from chronos_cli.base.span import Span
from chronos_cli.pack.schema import wording
from chronos_cli.pack.schema.catalog import Schema, linked_schema, schema_at, schema_of
from chronos_cli.source.tree import Document, Map


class Breach(NamedTuple):
    """`container[key]` cannot be used; both are None where the whole file cannot."""

    fault: Fault
    container: Any
    key: str | int | None


class _Spot(NamedTuple):
    """Where an error is. `name` and `schema` are those of the nearest key, for an item of a list too."""

    container: Any
    key: str | int | None
    name: str
    schema: Schema
    key_span: Span
    value_span: Span


def find_breaches(document: Document, kind: str, extended: bool) -> Iterator[Breach]:
    by_path: dict[tuple[str | int, ...], list[ValidationError]] = {}
    for error in Draft7Validator(schema_of(kind, extended)).iter_errors(document.root):
        by_path.setdefault(tuple(error.absolute_path), []).append(error)
    for path in sorted(by_path, key=repr):
        spot = _spot(document, linked_schema(kind, extended), path)
        errors = sorted(by_path[path], key=lambda error: error.validator != "type")
        if isinstance(errors[0].instance, Map) and errors[0].validator not in ("type", "enum", "minProperties"):
            yield from _in_section(errors, spot, kind)
        elif errors[0].validator == "uniqueItems":
            yield from _repeats(errors[0].instance, spot.name)
        else:
            fault = wording.bad_value(errors[0], spot.name, spot.schema, spot.value_span, spot.key_span, kind)
            yield Breach(_under_its_rule(fault, errors[0]), spot.container, spot.key)


def _under_its_rule(fault: Fault, error: ValidationError) -> Fault:
    """With `x-rule`, a part of a schema names the rule that reports its breaches."""
    part: Any = error.schema
    return fault._replace(rule=part.get("x-rule", fault.rule))


def _repeats(items: Any, name: str) -> Iterator[Breach]:
    """Only the repeats are unusable. An empty item has its own diagnostic."""
    seen = set()
    for index, item in enumerate(items):
        if item != "" and repr(item) in seen:
            yield Breach(wording.repeated(item, name, items.value_span(index)), items, index)
        seen.add(repr(item))


def _spot(document: Document, schema: Schema, path: tuple[str | int, ...]) -> _Spot:
    whole = Span.of_file(document.text.file)
    spot, node = _Spot(None, None, document.text.file.rpartition("/")[2], schema, whole, whole), document.root
    for key in path:
        inner, span = schema_at(spot.schema, key) or {}, node.value_span(key)
        described = inner if "description" in inner else {**inner, "description": spot.schema.get("description")}
        if isinstance(key, str):
            spot = _Spot(node, key, key, described, node.key_span(key), span)
        else:
            spot = _Spot(node, key, spot.name, described, span, span)
        node = node[key]
    return spot


def _in_section(errors: list[ValidationError], spot: _Spot, kind: str) -> Iterator[Breach]:
    section: Any = errors[0].instance
    known = spot.schema.get("properties", {})
    strangers = [key for key in section if key not in known] if spot.schema.get("additionalProperties") is False else []
    unknown = {key: wording.unknown_key(section, key, spot.schema, kind) for key in strangers}
    missing: dict[str, ValidationError] = {}
    for error in errors:
        demand: Any = error.validator_value
        if error.validator == "required":
            missing |= {key: error for key in demand if key not in section and key not in missing}
        elif error.validator == "not":
            yield Breach(wording.exclusive_keys(demand["required"], spot.key_span), section, demand["required"][-1])
    owner = wording.subject(spot.name, isinstance(spot.key, int))
    for written, fault in unknown.items():
        meant = fault.finding.suggestion or written.replace("：", ":").partition(":")[0].strip()
        if meant in missing:
            fault = _under_its_rule(wording.misspelt_key(fault.finding, written, meant, owner), missing.pop(meant))
            yield Breach(fault, section, meant)
        yield Breach(fault, section, written)
    if missing:
        fault = wording.missing_keys(section, list(missing), owner, spot.schema, spot.key_span)
        fault = _under_its_rule(fault, next(iter(missing.values())))
        yield from (Breach(fault, section, key) for key in missing)
