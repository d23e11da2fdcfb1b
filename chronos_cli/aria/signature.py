"""How a function is called."""

from functools import cache
from typing import NamedTuple


class Signature(NamedTuple):
    """`most` is None where any number of arguments may follow. `types` go with `params`."""

    params: tuple[str, ...]
    types: tuple[str, ...]
    least: int
    most: int | None

    def accepts(self, count: int) -> bool:
        return count >= self.least and (self.most is None or count <= self.most)


@cache
def signature(text: str) -> Signature:
    """Read `"radius:number, camera?:number, ...rest"`. A name keeps its `?` or `...`; the type defaults to `any`."""
    parts = [part.partition(":") for part in text.split(", ") if part]
    params = tuple(name for name, _, _ in parts)
    least = sum(not name.endswith("?") and not name.startswith("...") for name in params)
    most = None if "..." in text else len(params)
    return Signature(params, tuple(kind or "any" for _, _, kind in parts), least, most)
