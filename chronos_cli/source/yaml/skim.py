"""Reads a large file of which only a few top-level sections are needed. Building a tree costs more than parsing."""

import re
from collections.abc import Callable

from yaml import YAMLError
from yaml.cyaml import CSafeLoader

from chronos_cli.source.decoding import UnreadableError, decode
from chronos_cli.source.tree import Document, Map
from chronos_cli.source.yaml.builder import Builder

_SECTION_START = re.compile(r"\n(?=[^\s#-])")
_KEY_LINE = re.compile(r"\w[\w .-]*+:(?=[ \t]*+(?:[\r\n]|(?<=[ \t])#))")
# Anchors, aliases and tags tie a section to others, or change how it is read.
_TIES = re.compile(r"[&*!](?<![^\s,\[{].)[^\s]|<<")
_MOST_BRACKETS = 50


def skim_yaml(data: bytes, file: str, wanted: Callable[[str], bool]) -> Document | None:
    """A tree with every top-level key in `places`, but perhaps no value where the section's text is not `wanted`.

    None unless the whole file is plainly sound. `read_yaml` then has to tell.
    """
    try:
        text = decode(data, file)
        if "\n---" in text.content or "\n..." in text.content:
            return None
        sections = _SECTION_START.split(text.content)
        builder = Builder(text, keep_nulls=False)
        kept = (section if wanted(section) else _emptied(section) for section in sections)
        document = builder.build(CSafeLoader("\n".join(kept)).get_event)
        # As documents of their own, so that text which runs on from one section into the next is an error.
        CSafeLoader("\n---\n".join(sections)).raw_parse()
    except (UnreadableError, YAMLError, UnicodeDecodeError):
        return None
    plain = isinstance(document.root, Map) and not builder.odd_tags and not builder.unused_anchors
    return document if plain else None


def _emptied(section: str) -> str:
    """Its key, then blanks, so that every offset stays as it is."""
    key = _KEY_LINE.match(section)
    if key is None or _TIES.search(section) or section.count("[") + section.count("{") > _MOST_BRACKETS:
        return section
    return key[0].ljust(len(section))
