"""Schema errors, in plain words. The suggested fix is often the key's own description."""

from typing import Any

from jsonschema import ValidationError

from chronos_cli.base.diagnostic import Fault, Finding, Severity
from chronos_cli.base.message import Message, msg, shortened
from chronos_cli.base.span import Span
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.schema.catalog import PLUGIN_KINDS, Schema, schema_at
from chronos_cli.source.tree import Map
from chronos_cli.source.yaml.decimal_commas import decimal_comma

_LONGEST_SHOWN = 60
_TYPES = {
    "object": msg("a section of keys"),
    "array": msg("a list"),
    "string": msg("text"),
    "number": msg("a number"),
    "integer": msg("a whole number"),
    "boolean": msg("true or false"),
}
_WIDE_INDENT = msg("this line is indented with full-width or no-break spaces: retype them as ordinary spaces")


def bad_value(error: ValidationError, name: str, schema: Schema, value_span: Span, key_span: Span, kind: str) -> Fault:
    value = error.instance
    demand: Any = error.validator_value
    # Underlining a whole block would bury the message, so its key stands for it.
    span = value_span if value_span.line == value_span.end_line else key_span
    if error.validator == "type":
        is_item = bool(error.absolute_path) and isinstance(error.absolute_path[-1], int)
        types = [demand] if isinstance(demand, str) else demand
        fault = _wrong_type(value, types, subject(name, is_item), schema, span, kind in PLUGIN_KINDS)
        if name.startswith(("\u3000", "\xa0")):
            return fault._replace(finding=fault.finding._replace(span=key_span, mend=_WIDE_INDENT))
        return fault
    if error.validator in ("enum", "const"):
        return _wrong_word(value, demand if error.validator == "enum" else [demand], name, schema, span)
    shown = _shown(value)
    messages = {
        "minimum": msg('"{key}" is {value}, but the minimum is {limit}', key=name, value=shown, limit=demand),
        "maximum": msg('"{key}" is {value}, but the maximum is {limit}', key=name, value=shown, limit=demand),
        "exclusiveMinimum": msg('"{key}" is {value}, but must be above {limit}', key=name, value=shown, limit=demand),
        "minItems": msg('"{key}" has too few entries: it needs at least {limit}', key=name, limit=demand),
        "maxItems": msg('"{key}" has too many entries: it takes at most {limit}', key=name, limit=demand),
        "minLength": msg('"{key}" holds an empty name', key=name),
        "minProperties": msg('"{key}" is empty', key=name),
    }
    message = messages.get(str(error.validator)) or msg('"{key}" cannot be {value}', key=name, value=shown)
    return Fault("bad-value", Finding(span, message, _description(schema)))


def subject(name: str, is_item: bool) -> object:
    """An item of a list has no name of its own."""
    return msg('this entry of "{name}"', name=name) if is_item else msg('"{name}"', name=name)


def unknown_key(section: Map, key: str, schema: Schema, kind: str) -> Fault:
    span = section.key_span(key)
    if key in schema.get("x-extended-keys", ()):
        message = msg('the plugin does not read "{key}": it belongs to the extended dialect', key=key)
        mend = msg('remove it, or set dialect = "extended" in chronos.toml if this pack is not meant for a server')
        return Fault("extended-key", Finding(span, message, mend))
    known = list(schema["properties"])
    suggestion = None
    if key != key.strip():
        mend = _WIDE_INDENT
    elif "：" in key:
        mend = msg('"：" is a full-width colon: type ":" and a space')
    elif key.partition(":")[0] in known:
        mend = msg('put a space after ":"')
    elif suggestion := suggest(key, [other for other in known if other not in section]):
        mend = msg('write "{name}"', name=suggestion)
    else:
        mend = msg("check its spelling and its indentation; the keys here are {keys}", keys=known)
    finding = Finding(span, msg('there is no key "{key}" here', key=key), mend, suggestion)
    if kind == "script":
        finding = finding._replace(effect=msg("the script is not run"), severity=Severity.ERROR)
    elif kind not in PLUGIN_KINDS:
        finding = finding._replace(effect=msg("the key has no effect"))
    return Fault("unknown-key", finding)


def repeated(item: object, name: str, span: Span) -> Fault:
    message = msg('"{key}" lists {value} twice', key=name, value=_shown(item))
    return Fault("bad-value", Finding(span, message, msg("keep one of them")))


def exclusive_keys(keys: list[str], span: Span) -> Fault:
    message = msg('"{first}" and "{second}" cannot be used together', first=keys[0], second=keys[1])
    return Fault("bad-value", Finding(span, message, msg("keep one of them")))


def misspelt_key(unknown: Finding, written: str, key: str, owner: object) -> Fault:
    """`unknown` is what the written key would get if the right one were not required."""
    message = msg('{subject} needs "{key}", but has "{written}"', subject=owner, key=key, written=written)
    return Fault("missing-key", Finding(unknown.span, message, unknown.mend, unknown.suggestion))


def missing_keys(section: Map, keys: list[str], owner: object, schema: Schema, span: Span) -> Fault:
    first = keys[0]
    inner = schema_at(schema, first) or {}
    about = _description(inner) or ""
    if first in section.places:
        mend = msg('"{key}" is written with no value, which counts as not written. {about}', key=first, about=about)
        span = section.key_span(first) if "properties" in inner else span
    else:
        mend = msg('add "{key}". {about}', key=first, about=about)
    message = msg("{subject} lacks {keys}", subject=owner, keys=[msg('"{name}"', name=key) for key in keys])
    return Fault("missing-key", Finding(span, message, mend))


def _wrong_type(value: object, types: list[str], owner: object, schema: Schema, span: Span, for_server: bool) -> Fault:
    # A text field takes numbers and booleans only because the server turns them into text.
    named = ["string"] if types[:3] == ["string", "number", "boolean"] else [kind for kind in types if kind != "null"]
    wanted = _TYPES[named[0]]
    if len(named) > 1:
        wanted = msg("{first} or {second}", first=wanted, second=_TYPES[named[1]])
    message = msg("{subject} must be {wanted}, not {value}", subject=owner, wanted=wanted, value=_shown(value))
    if isinstance(value, str) and {"number", "integer"} & set(types) and (comma := decimal_comma(value, span)):
        return Fault("wrong-type", comma._replace(message=message))
    return Fault("wrong-type", Finding(span, message, _type_mend(value, named, for_server) or _description(schema)))


def _type_mend(value: object, types: list[str], for_server: bool) -> Message | None:
    if isinstance(value, float) and "integer" in types:
        return msg("round it: the server cuts off the fraction") if for_server else msg("round it")
    if isinstance(value, list) and "object" in types:
        return msg('write each entry as "name: value", without "- " in front')
    if isinstance(value, dict) and "string" in types:
        return msg('put the text in quotes: without them, YAML reads ": " or a curly bracket as the start of a section')
    if not isinstance(value, str):
        return None
    if "：" in value:
        return msg('"：" is a full-width colon: type ":" and a space')
    if "object" in types and (":\xa0" in value or ":\u3000" in value):
        return msg('the space after ":" is a full-width or no-break one: retype it as an ordinary space')
    if "object" in types and ":" in value:
        return msg('put a space after ":"')
    digits = value.lstrip("-").replace(".", "", 1)
    is_number = digits.isascii() and digits.isdigit()
    if ("boolean" in types and value in ("true", "false")) or (is_number and {"number", "integer"} & set(types)):
        return (
            msg("remove the quotes: with them the server uses the default") if for_server else msg("remove the quotes")
        )
    return None


def _wrong_word(value: object, allowed: list[object], name: str, schema: Schema, span: Span) -> Fault:
    words = [word for word in allowed if isinstance(word, str)] or allowed
    message = msg('"{key}" cannot be {value}', key=name, value=_shown(value))
    mend = msg("write one of: {words}", words=words) if len(words) > 1 else msg('write "{name}"', name=words[0])
    if isinstance(value, dict | list):
        return Fault("wrong-type", Finding(span, message, mend))
    if isinstance(value, str) and value in schema.get("enum", ()):
        mend = msg("it cannot be used with the other keys here. {about}", about=_description(schema))
        return Fault("bad-value", Finding(span, message, mend))
    return Fault("bad-value", Finding(span, message, mend, suggest(str(value), map(str, words))))


def _description(schema: Schema) -> Message | None:
    description = schema.get("description")
    return Message(description, {}) if description else None


def _shown(value: object) -> object:
    if isinstance(value, dict | list):
        return _TYPES["object" if isinstance(value, dict) else "array"]
    if isinstance(value, str):
        return f'"{shortened(value, _LONGEST_SHOWN)}"'
    return msg("empty") if value is None else value
