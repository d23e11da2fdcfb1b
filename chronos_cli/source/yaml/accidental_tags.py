"""Text whose leading `!` or `&` YAML takes for a tag or an anchor.

The sign is masked by a character that means nothing to YAML and the file is read again. No offset moves,
and the tree gets the text that was meant, so the one mistake causes no others.
"""

import re
from typing import Any

from yaml import YAMLError
from yaml.events import ScalarEvent

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.source.decoding import UnreadableError
from chronos_cli.source.limits import NODE_LIMIT
from chronos_cli.source.tree import Document, Text
from chronos_cli.source.yaml.builder import Builder
from chronos_cli.source.yaml.lenient_parser import LenientParser
from chronos_cli.source.yaml.syntax.causes import explain
from chronos_cli.source.yaml.syntax.special_characters import chinese_anchor
from chronos_cli.source.yaml.unquoted_values import resolve

# Unicode sets these two aside for a program's own use.
_MASKS = {"!": "\ufdd0", "&": "\ufdd1"}
_STANDARD_TAG = re.compile(_MASKS["!"] * 2 + r"(?=(?:str|int|float|bool|null|map|seq)\s)")
_NO_ANCHOR = re.compile(r"&(?<![^\s\[{,]&)(?![A-Za-z0-9_-]++(?![^ \t\r\n,\]}]))")
_COLOUR_CODE = re.compile(r"[0-9a-fk-orxA-FK-ORX]")
_COLOURED_WORD = re.compile(r"[0-9]|[a-fk-or][A-Z]")
_WIDE_ANCHOR = re.compile(r"&(?P<name>[^\s,\[\]{}:/.*&]+)(?:\s+(?P<node>\S))?")


def read_as_meant(text: Text, keep_nulls: bool, first: tuple[Builder, Document] | None) -> tuple[Document, str]:
    """Also gives the masked text. `first` is what reading the file as it stands gave, if libyaml got through it."""
    source = text.content
    if first is None:
        source = _NO_ANCHOR.sub(_MASKS["&"], _mask_tags(source), count=2 * NODE_LIMIT)
        first = _read_masked(text, source, keep_nulls)
    builder, document = first
    signs = {*builder.odd_tags, *(start for start, event in builder.unused_anchors.items() if _is_text(event))}
    if not signs:
        return document, source
    cuts = sorted(signs)
    source = _mask_tags(source)
    ends = [*cuts[1:], None]
    masked = (_MASKS[text.content[at]] + source[at + 1 : end] for at, end in zip(cuts, ends, strict=True))
    source = source[: cuts[0]] + "".join(masked)
    return _read_masked(text, source, keep_nulls)[1], source


def _mask_tags(source: str) -> str:
    return _STANDARD_TAG.sub("!!", source.replace("!", _MASKS["!"]))


def _is_text(event: Any) -> bool:
    """Whether a scalar's unused anchor is the start of its text, as in `&6Big sword`, and not `&time 600`."""
    if event.style or event.tag:
        return False
    if not event.value:
        return True
    return bool((_COLOUR_CODE if isinstance(resolve(event.value), str) else _COLOURED_WORD).match(event.anchor))


def _read_masked(text: Text, source: str, keep_nulls: bool) -> tuple[Builder, Document]:
    next_event = LenientParser(source).get_event
    swallowed: list[tuple[int, int]] = []

    def next_unmasked() -> Any:
        event: Any = next_event()
        kind = type(event)
        if kind is ScalarEvent and not event.value.isascii():
            event.value = event.value.replace(_MASKS["!"], "!").replace(_MASKS["&"], "&")
            start, end = event.start_mark.index, event.end_mark.index
            if source[start : start + 1] != text.content[start : start + 1]:
                _refuse_chinese_anchor(text, start, end)
                swallowed.append((start, end))
        return event

    builder = Builder(text, keep_nulls)
    try:
        document = builder.build(next_unmasked if source != text.content else next_event)
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        if mark and swallowed and text.span(*swallowed[-1]).end_line == text.span(mark.index, mark.index).line:
            raise UnreadableError(text, *_fault(text, *swallowed[-1])) from None
        raise explain(text, source, error) from None
    document.faults.extend(_fault(text, start, end) for start, end in swallowed)
    return builder, document


def _refuse_chinese_anchor(text: Text, start: int, end: int) -> None:
    """`&突刺 {…}` is an anchor that the server reads; `&c攻击` is a colour code."""
    found = _WIDE_ANCHOR.match(text.content, start, end)
    if not found or found["name"].isascii() or not found["node"]:
        return
    on_next_line = "\n" in found[0]
    if on_next_line or found["node"] in "{[|>\"'" or not _COLOUR_CODE.match(found["name"]):
        raise UnreadableError(text, "yaml-syntax", chinese_anchor(text, start, found["name"]))


def _fault(text: Text, start: int, end: int) -> Fault:
    typed = text.content[start:end]
    if typed.startswith(("! ", "!\t")):
        message = msg('YAML takes a leading "!" for a tag and drops it, so the condition means its opposite')
    elif typed.startswith("!"):
        message = msg('YAML takes a leading "!" for a tag, and the server cannot load a file with an unknown tag')
    else:
        message = msg('YAML takes a leading "&" for an anchor, so "{word}" is not read as text', word=typed.split()[0])
    if len(typed) > 60 or "\n" in typed:
        mend = msg("put the whole value in quotes")
    elif '"' in typed or "\\" in typed:
        mend = msg("put it in quotes: {quoted}", quoted="'" + typed.replace("'", "''") + "'")
    else:
        mend = msg("put it in quotes: {quoted}", quoted=f'"{typed}"')
    return Fault("swallowed-text", Finding(text.span(start, end), message, mend))
