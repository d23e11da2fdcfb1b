"""What an unquoted value means to SnakeYAML, the reader inside Bukkit."""

import math
import re

Scalar = str | int | float | bool | None

_WORDS: dict[str, Scalar] = {
    spelling: value
    for words, value in [("yes true on", True), ("no false off", False), ("null ~", None)]
    for word in words.split()
    for spelling in (word, word.title(), word.upper())
}
SWITCH_WORDS = frozenset(word for word in _WORDS if word.lower() in ("yes", "no", "on", "off"))
_NUMBER = re.compile(
    r"""[-+]?(?:
        (?P<decimal>0|[1-9][0-9_]*)
      | (?P<float>[0-9][0-9_]*(?:\.[0-9_]*(?:[eE][-+]?[0-9]+)?|[eE][-+]?[0-9]+)|\._*[0-9][0-9_]*(?:[eE][-+]?[0-9]+)?)
      | (?P<octal>0_*[0-7][0-7_]*)
      | (?P<prefixed>0b_*[01][01_]*|0x_*[0-9a-fA-F][0-9a-fA-F_]*)
      | (?P<sixties>[1-9][0-9_]*(?::[0-5]?[0-9])+|[0-9][0-9_]*(?::[0-5]?[0-9])+\.[0-9_]*)
      | (?P<infinite>\.(?:inf|Inf|INF))
    ) | (?P<nan>\.(?:nan|NaN|NAN))""",
    re.VERBOSE,
)
# Anything longer stays text, so that every integer in the tree also fits a float.
_LONGEST_NUMBER = 200


def resolve(text: str) -> Scalar:
    if not text or text in _WORDS:
        return _WORDS.get(text)
    if text.isdigit() and text.isascii() and text[0] != "0" and len(text) <= _LONGEST_NUMBER:
        return int(text)
    found = text[0] in "0123456789+-." and len(text) <= _LONGEST_NUMBER and _NUMBER.fullmatch(text)
    if not found:
        return text
    digits = text.lstrip("+-").replace("_", "")
    return _magnitude(found.lastgroup, digits) * (-1 if text[0] == "-" else 1)


def _magnitude(form: str | None, digits: str) -> int | float:
    match form:
        case "decimal" | "prefixed":
            return int(digits, 0)
        case "octal":
            return int(digits, 8)
        case "sixties":
            parts = reversed(digits.split(":"))
            return sum((float(part) if "." in part else int(part)) * 60**power for power, part in enumerate(parts))
    return float(digits if form == "float" else digits[1:])


def as_text(value: Scalar) -> str:
    """A scalar as Java prints it, which is how the server turns a key into text."""
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if not isinstance(value, float) or value == 0 or 1e-3 <= abs(value) < 1e7:
        return str(value)
    if not math.isfinite(value):
        return str(value).replace("inf", "Infinity").replace("nan", "NaN")
    mantissa, exponent = f"{value:.14e}".split("e")
    return f"{float(mantissa)}E{int(exponent)}"
