"""Fixes for full-width punctuation, and for other single characters that YAML or Aria trips over."""

import re
import unicodedata
from collections.abc import Iterator

from chronos_cli.analysis.fixes.site import Site
from chronos_cli.aria.parsing.lexer import BAD, tokenize
from chronos_cli.base.edit import Edit, Fix
from chronos_cli.base.message import msg
from chronos_cli.source.edits.scalars import Stretch, replace_inside
from chronos_cli.source.tree import Map

_BLANKS = re.compile("[ \u3000\xa0]*")
_BAD_COLON = "(?P<colon>：|:(?=[\u3000\xa0]))"
_KEY = r"""(?:"[^"\r\n]*"|'[^'\r\n]*'|[\w./-]+) *"""
_FIRST_KEY = re.compile(_KEY + _BAD_COLON)
_BROKEN_PAIR = re.compile(_KEY + "(?P<colon>[:：])")
_LINE_KEY = re.compile(rf"(?:\A|[\r\n]) *(?:- +)?{_KEY}(?:{_BAD_COLON}|(?P<tight>:(?=\S)))")
_AFTER_FLOW_ITEM = re.compile(r"\s*[,\]]")
_SIGNS = {"：": ":", "，": ",", "｝": "}", "］": "]", "】": "]"}
_WIDE_IN_SCRIPTS = frozenset("，；：（）｛｝［］！？＝＜＞＋－\u3000\xa0")
_CURLY_STRING = re.compile(r"“[^”\n]*”|‘[^’\n]*’")
_TITLE = msg("type it with the input method set to English")


def stray_sign(site: Site) -> Fix | None:
    """For a file that does not parse, where the diagnostic is at the very character."""
    content, start, sign = site.text.content, site.start, site.typed
    if sign in _SIGNS:
        return Fix(True, _TITLE, (_sign(site, start, _SIGNS[sign]),))
    if sign in ("\u3000", "\xa0") and content[start - 1 : start] == ":":
        return Fix(True, _TITLE, (_sign(site, start - 1, ":"),))
    if sign == "\t":
        blanks = re.compile(r"[ \t]*+(?=([^\r\n]?))").match(content, start)
        assert blanks
        return Fix(True, msg("replace the tab with spaces"), (site.edit(start, blanks.end(), " " * len(blanks[1])),))
    if sign == "*" and content[site.end : site.end + 1] in (":", ",", "}", "]", "\r", "\n", ""):
        return Fix(True, msg('put it in quotes: "*"'), (site.edit(start, site.end, '"*"'),))
    if site.diagnostic.message == msg("a space is missing after this colon"):
        return Fix(True, msg("add a space"), (_sign(site, start, ":"),))
    if site.diagnostic.message == msg("this is a semicolon, and a key needs a colon"):
        return Fix(False, msg('write it as "key: value"'), (_sign(site, start, ":"),))
    return None


def colon_read_as_text(site: Site) -> Fix | None:
    """For a file that parses all the same, so that `key：value` has become one key, or the text of a section."""
    content, entry = site.text.content, site.entry
    if not site.is_yaml:
        return None
    pattern = _BROKEN_PAIR if entry and entry.value in ("", None) else _FIRST_KEY
    found = pattern.match(content, *entry.place[:2]) if entry else None
    if found and (site.is_key or content[found.end() :][:3].lstrip().startswith(("{", "["))):
        return Fix(True, _TITLE, (_sign(site, found.start("colon"), ":"),))
    if isinstance(site.file.document.root, str):
        start, end = 0, len(content)
    elif entry and isinstance(entry.value, str) and site.takes("object"):
        start, end = entry.place[2:]
        # On its key's line, a section would need brackets too.
        if isinstance(entry.owner, Map) and "\n" not in content[entry.place[1] : start]:
            return None
    else:
        return None
    colons = (start + key.end() - 1 for key in _LINE_KEY.finditer(content[start:end]))
    return Fix(True, _TITLE, tuple(_sign(site, at, ":") for at in colons))


def wide_padding(site: Site) -> Fix | None:
    """YAML drops ordinary spaces round a value, but not these."""
    if not site.entry or site.is_key:
        return None
    start, end = site.entry.place[2:]
    typed = site.text.content[start:end]
    bare = typed.strip(" \u3000\xa0")
    if not bare or bare == typed or "\n" in typed:
        return None
    return Fix(True, msg("remove the full-width space"), (site.edit(start, end, bare),))


def wide_list(site: Site) -> Fix | None:
    """YAML reads `[a，b]` as one item. A name may hold such a comma, so this is a guess."""
    entry = site.entry
    if not entry or isinstance(entry.owner, Map) or not site.is_whole_value or site.typed != entry.value:
        return None
    if not _AFTER_FLOW_ITEM.match(site.text.content, site.end):
        return None
    commas = [site.start + found.start() for found in re.finditer("[，、；]", site.typed)]
    return Fix(False, _TITLE, tuple(_sign(site, at, ",") for at in commas))


def wide_script(site: Site) -> Fix | None:
    entry = site.entry
    if not entry or not isinstance(entry.value, str):
        return None
    script = entry.value
    stretches = [Stretch(at, at + 1, unicodedata.normalize("NFKC", script[at])) for at in _wide_signs(script)]
    return Fix(True, _TITLE, tuple(replace_inside(site.text, entry.place, stretches))) if stretches else None


def _wide_signs(script: str) -> Iterator[int]:
    """Those outside strings and comments. After a string that is never closed, there is no telling."""
    at = 0
    while bad := next((token for token in tokenize(script, at, len(script)) if token[0] == BAD), None):
        _, sign, start, at, _ = bad
        if sign in _WIDE_IN_SCRIPTS:
            yield start
        elif curly := _CURLY_STRING.match(script, start):
            at = curly.end()
        elif sign[0] in "'\"/":
            return


def _sign(site: Site, at: int, plain: str) -> Edit:
    """A colon or a comma gets the space that it needs."""
    content, blanks = site.text.content, _BLANKS.match(site.text.content, at + 1)
    assert blanks
    if plain not in ":," or (blanks[0] and not blanks[0].strip(" ")):
        return site.edit(at, at + 1, plain)
    ends_line = content[blanks.end() : blanks.end() + 1] in ("", "\r", "\n")
    return site.edit(at, blanks.end(), plain if ends_line else f"{plain} ")
