"""The tree, built straight from libyaml's events. Their marks count characters, as `Text` does."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from yaml.events import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.source.decoding import UnreadableError, unreadable
from chronos_cli.source.limits import COPY_LIMIT_MB, DEPTH_LIMIT, NODE_LIMIT, too_deep, too_many, too_much_copied
from chronos_cli.source.tree import Document, Map, Place, Seq, Text
from chronos_cli.source.yaml.decimal_commas import split_number
from chronos_cli.source.yaml.unquoted_values import SWITCH_WORDS, Scalar, as_text, resolve

_STANDARD = "tag:yaml.org,2002:"
_TAG_TYPES = {"int": (int,), "float": (int, float), "bool": (bool,), "null": (type(None),)}
_TAG_KINDS = {"str": ScalarEvent, "map": MappingStartEvent, "seq": SequenceStartEvent}
# What the open collection waits for, when that is not the value of an ordinary key.
_KEY, _ITEM, _MERGE = object(), object(), object()
_BROKEN_PAIR = re.compile(r"\w+[:：].")
_GAP_IN_BRACKETS = re.compile(r"[\[{:] *+#|: *+(?:\r\n?+|\n) *+[#\r\n]")
_GAP_AFTER_ANCHOR = re.compile(r"(?:[&!|>][^\s,]*+ *+)++(?:#|(?:\r\n?+|\n) *+[#&!|>\r\n])")


class _Anchored(NamedTuple):
    value: Any
    nodes: int
    levels: int
    characters: int


class Builder:
    """Builds one document. Afterwards `odd_tags` and `unused_anchors` tell where text may have been swallowed.

    `doubtful` is a quick guess that the server may refuse the file, which `refusals` settles.
    """

    def __init__(self, text: Text, keep_nulls: bool) -> None:
        self.odd_tags: list[int] = []
        self.unused_anchors: dict[int, ScalarEvent] = {}
        self.doubtful = False
        self._text = text
        self._keep_nulls = keep_nulls
        self._duplicates: list[tuple[str, Place, Place]] = []
        # Each name's latest node, by its start; a node is in `_anchored` only once it is complete.
        self._anchors: dict[str, int] = {}
        self._anchored: dict[int, _Anchored] = {}
        # How much text aliases have copied: so far, and when each anchored node started.
        self._copied = 0
        self._copied_before: dict[int, int] = {}
        # The keys that came through `<<`, by the start of the map that took them.
        self._merged: set[tuple[int, str]] = set()

    def build(self, next_event: Callable[[], Any]) -> Document:  # noqa: C901
        """Most of `validate`'s time is spent here, so the common path is one loop over local names, with no calls."""
        text, keep_nulls = self._text, self._keep_nulls
        # Files repeat a few words many times, so each is resolved once.
        resolved: dict[str, Scalar] = {}
        documents = Seq(text)
        node: Any = documents
        places: Any = documents.places
        key: Any = _ITEM
        value: Any
        stack: list[tuple[Any, ...]] = []
        faults: list[Fault] = []
        dotted = False
        nodes = deepest = node_start = key_start = key_end = end = 0
        while event := next_event():
            kind = type(event)
            if kind is ScalarEvent:
                start, end = event.start_mark.index, event.end_mark.index
                value, style = event.value, event.style
                if not style:
                    if value in resolved:
                        value = resolved[value]
                    else:
                        value = resolved[event.value] = resolve(value)
                elif style in "|>":
                    end = start + len(text.content[start:end].rstrip(" \t\r\n"))
                if event.anchor or event.tag:
                    value = self._decorated_scalar(event, value)
                nodes += 1
                if key is _KEY and type(value) is str:
                    key, key_start, key_end = _MERGE if value == "<<" and not style else value, start, end
                    continue
            elif kind is MappingStartEvent or kind is SequenceStartEvent:
                stack.append((node, key, key_start, key_end, node_start, event.anchor, nodes, deepest))
                node_start = event.start_mark.index
                if event.anchor or event.tag:
                    self._note_properties(event)
                deepest = len(stack)
                if deepest > DEPTH_LIMIT:
                    raise too_deep(text, node_start)
                if kind is MappingStartEvent:
                    node, key = Map(text), _KEY
                else:
                    node, key = Seq(text), _ITEM
                places = node.places
                nodes += 1
                continue
            elif kind is MappingEndEvent or kind is SequenceEndEvent:
                value, start = node, node_start
                # A block's end has no width and lies past any comments, so it ends with its last value instead.
                if event.end_mark.index > event.start_mark.index:
                    end = event.end_mark.index
                    # Only brackets that span lines are longer than the line on which they end.
                    if event.end_mark.column < end - start and _GAP_IN_BRACKETS.search(text.content, start, end):
                        self.doubtful = True
                node, key, key_start, key_end, node_start, anchor, nodes_before, deepest_before = stack.pop()
                places = node.places
                if anchor:
                    characters = end - start + self._copied - self._copied_before[start]
                    self._anchored[start] = _Anchored(value, nodes - nodes_before, deepest - len(stack), characters)
                if deepest_before > deepest:
                    deepest = deepest_before
            elif kind is AliasEvent:
                start, end = event.start_mark.index, event.end_mark.index
                value, size, levels, _ = self._follow(event.anchor, start, end)
                nodes += size
                deepest = max(deepest, len(stack) + levels)
                if deepest > DEPTH_LIMIT:
                    raise too_deep(text, start)
            else:
                if kind is DocumentStartEvent and documents:
                    raise self._second_document(event.start_mark.index)
                continue

            if nodes > NODE_LIMIT:
                raise too_many(text, start)
            if key is _KEY:
                key = text.content[start:end] if isinstance(value, Map | Seq) else as_text(value)
                key_start, key_end = start, end
            elif key is _ITEM:
                node.append(value)
                places.append((start, end, start, end))
            else:
                if key is _MERGE:
                    self._merge(node, node_start, value, (key_start, key_end, start, end))
                elif key in places:
                    self._replace(node, node_start, key, value, (key_start, key_end, start, end))
                else:
                    if "." in key:
                        dotted = True
                    places[key] = (key_start, key_end, start, end)
                    if value is not None or keep_nulls:
                        node[key] = value
                    elif _BROKEN_PAIR.match(key) and not text.content.startswith(":", key_end):
                        node[key] = ""  # `{speed：2}` is a key with no value. It is kept, so that it is reported.
                    elif key.isdigit() and (fault := split_number(text, key_start, key_end)):
                        faults.append(fault)
                key = _KEY
        if "?" in text.content and "?" in "".join(resolved):
            self.doubtful = True
        faults += [self._duplicate_fault(*duplicate) for duplicate in self._duplicates]
        switches = any(word in resolved for word in SWITCH_WORDS)
        return Document(text, documents[0] if documents else None, faults, True, dotted, switches)

    def _note_properties(self, event: Any) -> None:
        start = event.start_mark.index
        if _GAP_AFTER_ANCHOR.match(self._text.content, start):
            self.doubtful = True
        if event.anchor:
            self._anchors[event.anchor] = start
            self._copied_before[start] = self._copied
        if event.tag and not event.tag.startswith(_STANDARD):
            self.odd_tags.append(start)
        elif event.tag:
            name = event.tag.removeprefix(_STANDARD)
            if name in _TAG_TYPES:
                fits = type(event) is ScalarEvent and type(resolve(event.value)) in _TAG_TYPES[name]
            else:
                fits = type(event) is _TAG_KINDS.get(name)
            if not fits:
                self.odd_tags.append(start)

    def _decorated_scalar(self, event: Any, value: Any) -> Any:
        self._note_properties(event)
        if event.tag:
            name = event.tag.removeprefix(_STANDARD)
            value = resolve(event.value) if name in _TAG_TYPES else event.value
            if name == "float" and type(value) is int:
                value = float(value)
        if event.anchor:
            self._anchored[event.start_mark.index] = _Anchored(value, 1, 0, len(event.value))
            self.unused_anchors[event.start_mark.index] = event
        return value

    def _follow(self, name: str, start: int, end: int) -> _Anchored:
        if name not in self._anchors:
            message = msg('"*{name}" copies what is marked "&{name}", but nothing above it has that mark', name=name)
            mend = msg('write "&{name}" on the part to copy, above this line; if this is text, quote it', name=name)
            raise unreadable(self._text, "yaml-syntax", start, end, message, mend)
        target = self._anchors[name]
        if target not in self._anchored:
            message = msg('"*{name}" is inside the part that it copies, so it would never end', name=name)
            mend = msg('move it out of the part marked "&{name}"', name=name)
            raise unreadable(self._text, "limit-exceeded", start, end, message, mend)
        self._copied += self._anchored[target].characters
        if self._copied > COPY_LIMIT_MB << 20:
            raise too_much_copied(self._text, start)
        self.unused_anchors.pop(target, None)
        return self._anchored[target]

    def _merge(self, node: Map, node_start: int, value: Any, place: Place) -> None:
        for source in value if isinstance(value, Seq) else [value]:
            if not isinstance(source, Map):
                message = msg('"<<" copies the keys of a section, but this is not a section')
                mend = msg('write "<<: *name", where "&name" marks a section above')
                raise unreadable(self._text, "yaml-syntax", place[0], place[1], message, mend)
            for key, written_at in source.places.items():
                if key not in node.places:
                    node.places[key] = written_at
                    self._merged.add((node_start, key))
                    if key in source:
                        node[key] = source[key]

    def _replace(self, node: Map, node_start: int, key: str, value: Any, place: Place) -> None:
        """A key that overrides a merged one takes its position; one written twice moves last."""
        if (node_start, key) in self._merged:
            self._merged.remove((node_start, key))
        else:
            self._duplicates.append((key, node.places.pop(key), place))
            node.pop(key, None)
        node.places[key] = place
        if value is not None or self._keep_nulls:
            node[key] = value
        else:
            node.pop(key, None)

    def _duplicate_fault(self, key: str, first: Place, second: Place) -> Fault:
        content, line = self._text.content, self._text.span(*first[:2]).line
        spellings = content[first[0] : first[1]].strip("'\""), content[second[0] : second[1]].strip("'\"")
        if spellings[0] == spellings[1]:
            message = msg('"{key}" is written twice; the first is on line {line}', key=key, line=line)
        else:
            message = msg(
                '"{second}" and "{first}" on line {line} are both read as "{key}"',
                second=spellings[1],
                first=spellings[0],
                line=line,
                key=key,
            )
        mend = msg("remove one of the two, or rename it")
        return Fault("duplicate-key", Finding(self._text.span(*second[:2]), message, mend))

    def _second_document(self, start: int) -> UnreadableError:
        message = msg("a second YAML document starts here, and a file may hold only one")
        mend = msg('remove the "---" line, or start it with "#" to keep it as a divider')
        return unreadable(self._text, "yaml-syntax", start, start + 3, message, mend)
