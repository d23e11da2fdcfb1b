"""What the words of a line stand for. Each function gives None for text that is no such value."""

import math
import re
from typing import NamedTuple

_LARGEST = 1e12
_NUMBER = r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)"
_BOUNDS = re.compile(rf"(<=|>=|<|>|=|)\s*({_NUMBER})(%?)(?:\s*(?:to|-)\s*({_NUMBER})(%?))?", re.IGNORECASE)
# Mythic's own, and PlaceholderAPI's.
_PLACEHOLDER = re.compile(r"<[^<>]*+>|%[^%\s]++%")


class Bounds(NamedTuple):
    """Both ends are included. With `of_greatest`, they are fractions of the greatest health."""

    low: float
    high: float
    of_greatest: bool = False

    def hold(self, value: float) -> bool:
        return self.low <= value <= self.high


def is_placeholder(text: str) -> bool:
    return _PLACEHOLDER.search(text) is not None


def number(text: str) -> float | None:
    if not re.fullmatch(_NUMBER + r"(?:[eE][-+]?[0-9]++)?", text):
        return None
    return float(text) if abs(float(text)) <= _LARGEST else None


def bounds(text: str) -> Bounds | None:
    """`5`, `<5`, `>500`, `2to5`, `<50%` or `=30%-50%`."""
    found = _BOUNDS.fullmatch(text)
    if found is None:
        return None
    sign, first, first_unit, second, second_unit = found.groups()
    share = bool(first_unit or second_unit)
    low, high = (float(each) / (100 if share else 1) for each in (first, second or first))
    ends = {
        "<": (-math.inf, math.nextafter(low, -math.inf)),
        "<=": (-math.inf, low),
        ">": (math.nextafter(low, math.inf), math.inf),
        ">=": (low, math.inf),
    }.get(sign, (min(low, high), max(low, high)))
    return Bounds(*ends, share)
