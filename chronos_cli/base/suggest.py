"""The name that was probably meant."""

import difflib
from collections.abc import Iterable

# difflib's default of 0.6 misses a two-character Chinese name with one character wrong.
_CUTOFF = 0.5
# Comparing is quadratic in length, and nobody mistypes a name this long.
_LONGEST_NAME = 200


def suggest(name: str, known: Iterable[str]) -> str | None:
    if len(name) > _LONGEST_NAME:
        return None
    folded = {other.casefold(): other for other in known if other != name and len(other) <= _LONGEST_NAME}
    closest = difflib.get_close_matches(name.casefold(), folded, n=1, cutoff=_CUTOFF)
    return folded[closest[0]] if closest else None
