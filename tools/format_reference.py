"""The manual's format reference: a table for each section of each schema, in one language."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from chronos_cli.pack.schema.catalog import KINDS, Schema, schema_text

# The values of `x-unit`, which every numeric key has: its name in a table, and what it means.
UNITS = {
    "ms": ("ms", "Milliseconds. 1000 ms is one second."),
    "state-ms": ("state ms", "Milliseconds since the move began, multiplied by its `speed`. This is state time."),
    "time": ("ms, s or t", "A plain number is ms. You can also write the unit: `300ms`, `0.3s` or `6t` (ticks)."),
    "ticks": ("ticks", "One tick is 50 ms."),
    "blocks": ("blocks", "A distance in the world."),
    "blocks-per-tick": ("blocks per tick", "A speed in the world."),
    "degrees": ("degrees", "An angle. A full turn is 360."),
    "health": ("health points", "Health or damage. One heart is 2 points."),
    "points": ("points", "An amount of food, or of a form's resource."),
    "factor": ("factor", "A multiplier. 1 changes nothing, and 2 doubles."),
    "fraction": ("fraction", "A part of a whole. 0.5 is half."),
    "count": ("count", "A number of things or of repeats."),
    "none": ("", ""),
}
WORDS = {
    "title": "File formats",
    "about": "This page lists every key of every kind of file. `chronos schema KIND` prints the same as a JSON Schema.",
    "paths": "A heading gives the path to a section. `NAME` is a name that you choose, and `[]` is an item of a list.",
    "extended": 'Keys marked † need `dialect = "extended"` in `chronos.toml`. The plugin does not read them.',
    "kinds": "Kind | What it is",
    "units": "Unit | What it means",
    "columns": "Key | Type | Unit | Default | Meaning",
    "required": "**required**",
    "conditional": "required in some cases",
    "string": "any text",
    "number": "number",
    "integer": "whole number",
    "boolean": "`true` or `false`",
    "object": "section",
    "array": "list",
    "either": "{first}, or {second}",
    "list": "list of ({item})",
    "one_or_list": "{item}, or a list of these",
    "names": "names, each with ({item})",
    "range": "{kind} from {low} to {high}",
    "at_least": "{kind} ≥ {low}",
    "above": "{kind} > {low}",
}
_NOTE = "<!-- Made from schemas/ by `python -m tools.regenerate`. Do not edit. -->"
_NOTHING = "–"

Translate = Callable[[str], str]


class _Section(NamedTuple):
    heading: str
    schema: Schema


def page_texts() -> list[str]:
    """What the page says besides the schemas' descriptions."""
    return [text for text in (*WORDS.values(), *(text for unit in UNITS.values() for text in unit)) if text]


def render_formats(translate: Translate, other_language: str) -> str:
    words = {name: translate(text) for name, text in WORDS.items()}
    schemas = {kind: json.loads(schema_text(kind)) for kind in KINDS}
    kinds = [[f"[{kind}](#{kind})", _plain(translate(schema["description"]))] for kind, schema in schemas.items()]
    units = [[translate(name), translate(meaning)] for name, meaning in UNITS.values() if name]
    blocks = [f"# {words['title']}", _NOTE, other_language, words["about"], _table(words["kinds"], kinds)]
    blocks += [words["paths"], words["extended"], _table(words["units"], units)]
    for kind, schema in schemas.items():
        blocks += _Chapter(kind, schema, translate, words).blocks()
    return "\n\n".join(blocks) + "\n"


def value_types(schema: Schema) -> list[str]:
    """Without null, which reads as an absent key. Text is one type, though YAML may read it as a number or boolean."""
    written = schema.get("type", [])
    types = [name for name in ([written] if isinstance(written, str) else written) if name != "null"]
    return ["string"] if set(types) == {"string", "number", "boolean"} else types


class _Chapter:
    """One kind of file. A section that is used in several places has one table, and the others link to it."""

    def __init__(self, kind: str, root: Schema, translate: Translate, words: dict[str, str]) -> None:
        self._kind, self._root, self._translate, self._words = kind, root, translate, words
        self._sections: list[_Section] = []

    def blocks(self) -> Iterator[str]:
        yield f"## {self._kind}"
        if "properties" in self._root:
            yield from self._section(self._root, "")
        else:
            yield self._meaning(self._root)
            yield from self._section(self._root["additionalProperties"], "NAME")

    def _section(self, schema: Schema, path: str) -> Iterator[str]:
        known = len(self._sections)
        rows = [self._row(schema, key, f"{path}.{key}".lstrip(".")) for key in schema["properties"]]
        if isinstance(other := schema.get("additionalProperties"), dict):
            rows.append(["`NAME`", self._type(other, path), _NOTHING, _NOTHING, self._meaning(other)])
        yield self._meaning(schema)
        yield _table(self._words["columns"], rows)
        for inner in self._sections[known:]:
            yield f"### {self._kind}: `{inner.heading}`"
            yield from self._section(inner.schema, inner.heading)

    def _row(self, section: Schema, key: str, path: str) -> list[str]:
        written = section["properties"][key]
        schema = self._resolved(written)
        values = schema.get("additionalProperties")
        unit = schema.get("x-unit") or (values.get("x-unit") if isinstance(values, dict) else None)
        unit_name = UNITS[unit or "none"][0]
        return [
            f"`{key}`" + (" †" if written.get("x-extended") else ""),
            self._type(schema, path),
            self._translate(unit_name) if unit_name else _NOTHING,
            self._default(section, key, schema),
            self._meaning(schema),
        ]

    def _default(self, section: Schema, key: str, schema: Schema) -> str:
        if key in section.get("required", ()):
            return self._words["required"]
        if "default" in schema:
            return _code(schema["default"])
        return self._words["conditional"] if key in _required_by_conditions(section) else _NOTHING

    def _type(self, written: Schema, path: str) -> str:
        schema = self._resolved(written)
        if "const" in schema or "enum" in schema:
            return ", ".join(map(_code, schema.get("enum") or [schema["const"]]))
        if "type" not in schema:
            return self._words["one_or_list"].format(item=self._type(schema["items"], f"{path}[]"))
        choices = [self._one_type(name, schema, path) for name in value_types(schema)]
        shown = choices[0]
        for choice in choices[1:]:
            shown = self._words["either"].format(first=shown, second=choice)
        return shown

    def _one_type(self, name: str, schema: Schema, path: str) -> str:
        word = self._words[name]
        if name == "array" and "items" in schema:
            return self._words["list"].format(item=self._type(schema["items"], f"{path}[]"))
        if name == "object" and "properties" in schema:
            return f"[{word}](#{self._anchor(schema, path)})"
        if name == "object" and isinstance(values := schema.get("additionalProperties"), dict):
            return self._words["names"].format(item=self._type(values, f"{path}.NAME"))
        if name == "boolean" and "const" in schema.get("then", {}):
            return _code(schema["then"]["const"])
        return self._bounded(word, schema) if name in ("number", "integer") else word

    def _bounded(self, kind: str, schema: Schema) -> str:
        if "exclusiveMinimum" in schema:
            return self._words["above"].format(kind=kind, low=schema["exclusiveMinimum"])
        if "minimum" not in schema:
            return kind
        template = self._words["range" if "maximum" in schema else "at_least"]
        return template.format(kind=kind, low=schema["minimum"], high=schema.get("maximum"))

    def _anchor(self, schema: Schema, path: str) -> str:
        """As GitHub makes it from the heading."""
        section = next((each for each in self._sections if each.schema == schema), None)
        if section is None:
            self._sections.append(section := _Section(path, schema))
        return self._kind + "-" + re.sub(r"\W", "", section.heading.lower())

    def _resolved(self, schema: Schema) -> Schema:
        found: Schema = self._root["definitions"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
        return found

    def _meaning(self, schema: Schema) -> str:
        return _plain(self._translate(schema["description"]))


def _required_by_conditions(schema: Schema) -> Iterator[str]:
    for clause in (*schema.get("allOf", ()), *(schema[branch] for branch in ("then", "else") if branch in schema)):
        yield from clause.get("required", ())
        yield from _required_by_conditions(clause)


def _code(value: Any) -> str:
    return f"`{value if value and isinstance(value, str) else json.dumps(value)}`"


def _plain(text: str) -> str:
    """A description holds no markup, so `<id>` and `*` must show as written."""
    return re.sub(r"([<*|\[])", r"\\\1", text)


def _table(columns: str, rows: list[list[str]]) -> str:
    rule = "|---" * len(rows[0]) + "|"
    return "\n".join([f"| {columns} |", rule, *(f"| {' | '.join(row)} |" for row in rows)])
