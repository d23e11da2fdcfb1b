"""The name that was probably meant."""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import SequenceMatcher
from functools import lru_cache

from chronos_cli.base.message import Message, msg

# A name this alike is always suggested. One less alike, down to the cutoff, must be one slip away or hold the other.
_ALIKE = 0.7
_CUTOFF = 0.5
# A second name that comes this close to the best one could as well have been meant.
_RIVAL = 0.08
# Comparing is quadratic in length, and nobody mistypes a name this long.
_LONGEST_NAME = 200

_comparisons_left: ContextVar[float] = ContextVar("comparisons_left", default=math.inf)


class OneOfSeveral(str):
    """A suggestion that has a rival. It is worth showing, but not worth applying."""

    __slots__ = ()


@contextmanager
def at_most(comparisons: int) -> Iterator[None]:
    """Thousands of wrong names among thousands of right ones would take hours, so the later ones get no suggestion."""
    token = _comparisons_left.set(comparisons)
    try:
        yield
    finally:
        _comparisons_left.reset(token)


def suggest(name: str, known: Iterable[str]) -> str | None:
    left = _comparisons_left.get()
    if len(name) > _LONGEST_NAME or left <= 0:
        return None
    known = tuple(known)
    _comparisons_left.set(left - len(known))
    return _closest(name, known)


def respelt(suggestion: str, spelling: str) -> str:
    """Another way to write a suggestion, which is as certain as it was."""
    return type(suggestion)(spelling)


def did_you_mean(name: str) -> Message:
    return msg('did you mean "{name}"?', name=name)


@lru_cache(maxsize=64)  # A mistake is often pasted many times.
def _closest(name: str, known: tuple[str, ...]) -> str | None:
    folded = {_folded(other): other for other in known if other != name and len(other) <= _LONGEST_NAME}
    wanted = _folded(name)
    matcher = SequenceMatcher(b=wanted)
    best, least = (_CUTOFF, ""), _CUTOFF
    ratios = []
    for other in folded:
        matcher.set_seq1(other)
        if matcher.real_quick_ratio() >= least and matcher.quick_ratio() >= least:
            ratio = matcher.ratio()
            if ratio >= _ALIKE or other in wanted or wanted in other or _one_slip_apart(wanted, other):
                best = max(best, (ratio, other))
                least = max(_CUTOFF, best[0] - _RIVAL)
                ratios.append(ratio)
    if not best[1]:
        return None
    has_rival = best[1] != wanted and sum(ratio >= least for ratio in ratios) > 1
    return OneOfSeveral(folded[best[1]]) if has_rival else folded[best[1]]


def _one_slip_apart(first: str, second: str) -> bool:
    """One wrong character, or characters in the wrong order: in a short name, that is much of it."""
    wrong = sum(one != other for one, other in zip(first, second, strict=False))
    return len(first) == len(second) and (wrong == 1 or sorted(first) == sorted(second))


def _folded(name: str) -> str:
    """Capitals and full-width letters count as the plain ones."""
    return unicodedata.normalize("NFKC", name).casefold()
