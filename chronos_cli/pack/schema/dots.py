"""The server reads a dot in a key as a step into a section. Only the schema knows whether that was meant."""

from collections.abc import Iterator
from typing import Any

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.pack.schema.catalog import Schema, schema_at
from chronos_cli.source.limits import DEPTH_LIMIT, too_deep
from chronos_cli.source.tree import Map, Place, Seq


def expand_dots(node: Any, schema: Schema, depth: int = 1) -> Iterator[Fault]:
    """Nests each path that works. A dotted name is reported and kept whole, so that its users are not blamed too.

    Raises `UnreadableError` where the paths nest too deep.
    """
    if isinstance(node, Map) and not schema.get("x-whole-keys") and any("." in key for key in node):
        yield from _expand_keys(node, schema)
    if isinstance(node, Map | Seq):
        for key, value in node.items() if isinstance(node, Map) else enumerate(node):
            if isinstance(value, Map | Seq):
                if depth >= DEPTH_LIMIT:
                    places: Any = node.places
                    raise too_deep(node.text, places[key][0])
                yield from expand_dots(value, schema_at(schema, key) or {}, depth + 1)


def _expand_keys(node: Map, schema: Schema) -> Iterator[Fault]:
    entries = [(key, value, node.places[key]) for key, value in node.items()]
    node.clear()
    for key, value, place in entries:
        path = key.split(".")
        if len(path) > 1 and ("" in path or _splits_a_name(path, value, schema)):
            yield Fault("dotted-key", _dotted(node, key, path))
            node[key] = value
        else:
            yield from _put(node, path if schema_at(schema, path[0]) else [key], value, place)


def _takes_names(schema: Schema) -> bool:
    return isinstance(schema.get("additionalProperties"), dict)


def _splits_a_name(path: list[str], value: object, schema: Schema) -> bool:
    after_name = False
    for step in path:
        inner = schema_at(schema, step)
        if inner is None:
            return after_name
        after_name, schema = after_name or _takes_names(schema), inner
    if not after_name or not isinstance(value, Map) or not value:
        return False
    fits = any(key in schema["properties"] for key in value) if "properties" in schema else _takes_names(schema)
    return not fits


def _put(node: Map, path: list[str], value: object, place: Place) -> Iterator[Fault]:
    for step in path[:-1]:
        inner = Map(node.text)
        # A copy, since an alias may share the section that is there.
        if isinstance(node.get(step), Map):
            inner.update(node[step])
            inner.places.update(node[step].places)
        else:
            node.places[step] = place
        node[step] = inner
        node = inner
    key = path[-1]
    if key in node:
        message = msg(
            '"{key}" is also set on line {line}, through a dotted path', key=key, line=node.key_span(key).line
        )
        yield Fault("duplicate-key", Finding(node.text.span(*place[:2]), message, msg("keep one of them")))
    node[key], node.places[key] = value, place


def _dotted(node: Map, key: str, path: list[str]) -> Finding:
    mend = msg('rename it, for example to "{name}"; quotes do not help', name=key.strip(".").replace(".", "_"))
    if not path[-1]:
        effect = msg("the server cannot load this file at all")
        return Finding(node.key_span(key), msg('"{key}" ends with a dot', key=key), mend, effect=effect)
    message = msg(
        'the server splits "{key}" at the dot, into a section "{outer}" that holds "{inner}"',
        key=key,
        outer=path[0],
        inner=".".join(path[1:]),
    )
    return Finding(node.key_span(key), message, mend)
