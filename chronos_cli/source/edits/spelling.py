"""How to type a value, so that the server reads it back."""

import re
from collections.abc import Mapping

import yaml

from chronos_cli.source.yaml.unquoted_values import as_text, resolve

# Only double quotes can hold these.
_NEEDS_ESCAPE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_DATE = re.compile(r"\d{4}-\d\d?-\d\d?(?:$|[Tt ])")
_SHORT_ESCAPES = {"\n": r"\n", "\t": r"\t", "\r": r"\r"}


def escaped(value: str, style: str) -> str:
    """As it is typed between these quotes."""
    if style == '"':
        value = value.replace("\\", "\\\\").replace('"', '\\"')
        return _NEEDS_ESCAPE.sub(lambda found: _SHORT_ESCAPES.get(found[0]) or f"\\u{ord(found[0]):04x}", value)
    return value.replace("'", "''") if style == "'" else value


def reads_as(typed: str, value: str, *, in_flow: bool, indent: int = 0) -> bool:
    """Whether `typed` is one scalar that spells `value`. `indent` is that of the map or list around it."""
    sample = f"{{k: {typed}}}" if in_flow else f"{' ' * indent}k: {typed}"
    try:
        events = list(yaml.parse(sample, yaml.CSafeLoader))[4:-3]
    except (yaml.YAMLError, UnicodeError):
        return False
    return len(events) == 1 and isinstance(events[0], yaml.ScalarEvent) and events[0].value == value


def stays_text(value: str, *, is_key: bool = False) -> bool:
    """Whether it keeps its meaning without quotes. The server turns a whole number that is a key back into text."""
    read = resolve(value)
    if is_key and type(read) is int:
        return as_text(read) == value
    return read == value and value != "<<" and not _DATE.match(value)


def ends_flow_text(value: str) -> bool:
    """Inside brackets, YAML readers disagree on whether these end a value that has no quotes."""
    return ":" in value or "?" in value


def spelt(value: object, style: str = "", *, in_flow: bool = False, is_key: bool = False) -> str:
    """On one line. Text keeps the quotes of `style` if it can, and gains quotes only if it must."""
    if isinstance(value, Mapping):
        pairs = (f"{spelt(key, in_flow=True, is_key=True)}: {spelt(it, in_flow=True)}" for key, it in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(spelt(item, in_flow=True) for item in value)}]"
    if isinstance(value, float):
        return repr(value).replace("inf", ".inf").replace("nan", ".nan")
    if not isinstance(value, str):
        assert value is None or isinstance(value, int)
        return as_text(value)
    if _NEEDS_ESCAPE.search(value):
        style = '"'
    elif style not in ("'", '"'):
        risky = in_flow and ends_flow_text(value)
        if stays_text(value, is_key=is_key) and not risky and reads_as(value, value, in_flow=in_flow):
            return value
        style = '"' if "'" in value else "'"
    return style + escaped(value, style) + style
