"""Makes Python's stack large enough for the deepest script that Aria's own limits allow."""

import sys

_FRAMES = 8000


class DeepStack:
    """Adds to the limit, so that how deep the caller already stands never changes a script's result."""

    __slots__ = ("limit",)

    def __enter__(self) -> None:
        self.limit = sys.getrecursionlimit()
        sys.setrecursionlimit(self.limit + _FRAMES)

    def __exit__(self, *_: object) -> None:
        sys.setrecursionlimit(self.limit)
