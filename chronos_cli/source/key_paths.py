"""From a place in a file to the entry of the tree that is written there."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from chronos_cli.source.tree import Document, Map, Place, Seq


class Entry(NamedTuple):
    """`owner[path[-1]]`, unless it is null."""

    path: tuple[str | int, ...]
    owner: Any
    place: Place

    @property
    def value(self) -> Any:
        key = self.path[-1]
        return self.owner.get(key) if isinstance(key, str) else self.owner[key]


class KeyPaths:
    """What an alias copies is found where its anchor is."""

    def __init__(self, document: Document) -> None:
        self._by_start: dict[int, Entry] = {}
        for entry in _entries(document.root, (), set()):
            known = self._by_start.get(entry.place[0])
            if known is None or entry.path[: len(known.path)] == known.path:
                self._by_start[entry.place[0]] = entry
        self._starts = sorted(self._by_start)

    def at(self, offset: int) -> Entry | None:
        """The last one that starts at or before the offset."""
        index = bisect_right(self._starts, offset)
        return self._by_start[self._starts[index - 1]] if index else None


def _entries(node: Any, path: tuple[str | int, ...], seen: set[int]) -> Iterator[Entry]:
    if isinstance(node, Map | Seq) and id(node) not in seen:
        seen.add(id(node))
        places: Any = node.places.items() if isinstance(node, Map) else enumerate(node.places)
        for key, place in sorted(places, key=lambda each: each[1]):
            entry = Entry((*path, key), node, place)
            yield entry
            yield from _entries(entry.value, entry.path, seen)
