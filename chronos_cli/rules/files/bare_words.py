"""`yes`, `no`, `on` and `off`, where the schema wants text."""

from collections.abc import Iterator
from typing import Any

from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.pack.schema.catalog import Schema, schema_at
from chronos_cli.source.tree import Map, Seq
from chronos_cli.source.yaml.scalar_offsets import written
from chronos_cli.source.yaml.unquoted_values import SWITCH_WORDS, as_text

_TEXT = ["string", "number", "boolean"]
# These have the type of text, but true and false mean themselves there: scripts, and values of any kind.
_NOT_TEXT = {"expression", "init", "damage", "onStart", "onEnd", "when", "default", "parameters", "effectParams"}


def bare_words(node: Any, schema: Schema, field: str = "") -> Iterator[Finding]:
    for key, value in node.items() if isinstance(node, Map) else enumerate(node):
        inner = schema_at(schema, key)
        if not inner:
            continue
        name = str(key) if key in schema.get("properties", ()) else field
        if isinstance(value, Map | Seq):
            yield from bare_words(value, inner, name)
        elif isinstance(value, bool) and name not in _NOT_TEXT and _takes_text(inner):
            word = written(node.text, node.places[key]).rpartition(" ")[2]
            if word in SWITCH_WORDS:
                message = msg('without quotes, {word} is read as "{text}"', word=word, text=as_text(value))
                yield Finding(node.value_span(key), message, msg("put it in quotes: {quoted}", quoted=f'"{word}"'))


def _takes_text(schema: Schema) -> bool:
    """One value alone may stand for a list of text."""
    return bool(schema.get("items", schema).get("type", ())[:3] == _TEXT)
