"""chronos.toml, as the same tree as a YAML file."""

import re
import tomllib
from bisect import bisect_left
from itertools import accumulate
from typing import Any

from chronos_cli.base.message import Message, msg
from chronos_cli.source.decoding import UnreadableError, decode, unreadable
from chronos_cli.source.limits import DEPTH_LIMIT, NODE_LIMIT, too_deep, too_many
from chronos_cli.source.tree import Document, Map, Seq, Text

_STRING = (
    r'"{3}(?:[^\\"]++|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'{3}(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?"
)
_TOKEN = re.compile(rf"(?P<comment>#.*)|{_STRING}|[\[\]{{}}=,.]|[^\s\[\]{{}}=,.#\"']+")
_VALUE = re.compile(rf"{_STRING}|[^\s,\]}}#]+")
_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)")
# A node takes about two tokens: itself, and the "=" or "," beside it.
_TOKEN_LIMIT = 2 * NODE_LIMIT


def read_toml(data: bytes, file: str) -> Document:
    """Never raises: a file that cannot be read gives one fault."""
    try:
        text = decode(data, file)
        tokens = _tokens(text)
        try:
            table = tomllib.loads(text.content)
        except ValueError as error:
            raise _explain(text, str(error)) from None
        return Document(text, _Placer(text, tokens).node(table, 0, 0), [], readable=True)
    except UnreadableError as error:
        return error.document


def _tokens(text: Text) -> list[re.Match[str]]:
    """Also keeps the limits, since tomllib recurses, and is slow on a long dotted key."""
    tokens: list[re.Match[str]] = []
    dots = 0
    for token in _TOKEN.finditer(text.content):
        if not token["comment"]:
            tokens.append(token)
        dots = 0 if token[0] in "=,]" else dots + (token[0] == ".")
        if dots >= DEPTH_LIMIT:
            raise too_deep(text, token.start())
        if len(tokens) > _TOKEN_LIMIT:
            break
    depths = accumulate((token[0] in "[{") - (token[0] in "]}") for token in tokens)
    for token, depth in zip(tokens, depths, strict=True):
        if depth >= DEPTH_LIMIT:
            raise too_deep(text, token.start())
    if len(tokens) > _TOKEN_LIMIT:
        raise too_many(text, tokens[-1].start())
    return tokens


class _Placer:
    """tomllib keeps no places, so each key is looked for among the tokens that follow its table's own key."""

    def __init__(self, text: Text, tokens: list[re.Match[str]]) -> None:
        self._text = text
        self._tokens = tokens
        self._keys: dict[str, list[int]] = {}
        for index, token in enumerate(tokens[:-1]):
            follower = tokens[index + 1][0]
            in_header = follower == "]" and self._line_of(token).lstrip().startswith("[")
            if follower in ("=", ".") or in_header:
                self._keys.setdefault(token[0].strip("\"'"), []).append(index)

    def _line_of(self, token: re.Match[str]) -> str:
        start = self._text.line_start(self._text.span(*token.span()).line)
        return self._text.content[start : start + 80]

    def node(self, value: Any, index: int, depth: int) -> Any:
        """`index` is the token at which the value, or the key of a table, starts."""
        if depth >= DEPTH_LIMIT:
            raise too_deep(self._text, self._tokens[index].start())
        if isinstance(value, dict):
            return self._table(value, index, depth + 1)
        if isinstance(value, list):
            return self._array(value, index, depth + 1)
        return value if isinstance(value, str | int | float) else value.isoformat()

    def _table(self, table: dict[str, Any], index: int, depth: int) -> Map:
        node = Map(self._text)
        for key, value in table.items():
            uses = self._keys.get(key, [])
            found = bisect_left(uses, index)
            at = uses[found] if found < len(uses) else index
            key_span = self._tokens[at].span()
            if at + 2 < len(self._tokens) and self._tokens[at + 1][0] == "=":
                node.places[key] = (*key_span, *self._extent(at + 2)[0])
                node[key] = self.node(value, at + 2, depth)
            else:
                node.places[key] = (*key_span, *key_span)
                node[key] = self.node(value, min(at + 1, len(self._tokens) - 1), depth)
        return node

    def _array(self, items: list[Any], index: int, depth: int) -> Seq:
        node = Seq(self._text)
        inline = self._tokens[index][0] == "["
        for item in items:
            at = min(index + inline, len(self._tokens) - 1)
            extent, after = self._extent(at)
            node.places.append((*extent, *extent))
            node.append(self.node(item, at, depth))
            if inline:
                index = after
        return node

    def _extent(self, index: int) -> tuple[tuple[int, int], int]:
        """The offsets of the value that starts at this token, and the token after it."""
        start = self._tokens[index].start()
        found = _VALUE.match(self._text.content, start)
        end = start + 1 if not found or self._tokens[index][0] in "[{" else found.end()
        depth = 0
        while index < len(self._tokens) and (depth > 0 or self._tokens[index].start() < end):
            token = self._tokens[index]
            depth += (token[0] in "[{") - (token[0] in "]}")
            end = max(end, token.end())
            index += 1
        return (start, end), index


def _explain(text: Text, complaint: str) -> UnreadableError:
    found = _PLACE.search(complaint)
    at = text.line_start(int(found[1])) + int(found[2]) - 1 if found else len(text.content.rstrip()) - 1
    if "Unclosed array" in complaint and text.content[at : at + 1] != "，":
        # The comma or the bracket belongs after the item before, which may be lines above.
        at = len(text.content[: at + (not found)].rstrip()) - 1
    line = text.line(text.span(at, at).line)
    return unreadable(text, "toml-syntax", at, at + bool(text.content[at : at + 1].strip()), *_cause(complaint, line))


def _name_needing_quotes(line: str) -> str | None:
    """A bare key, or a bare part of a table's header, with a letter that is not ASCII."""
    tokens = [token[0] for token in _TOKEN.finditer(line) if not token["comment"]]
    ends = (".", "=", "]") if tokens[:1] == ["["] and "," not in tokens else (".", "=")
    for before, token, after in zip(["[", *tokens], tokens, tokens[1:], strict=False):
        if before != "=" and after in ends and not token.isascii() and re.fullmatch(r"[\w-]+", token):
            return token
    return None


def _cause(complaint: str, line: str) -> tuple[Message, Message]:
    if "\\" in line and re.search("Unescaped|hex value|Escaped|Illegal|Unterminated", complaint):
        return (
            msg("inside double quotes a backslash starts an escape, so a Windows path cannot be written this way"),
            msg('use single quotes, or write each backslash twice; a path may use "/"'),
        )
    if "overwrite" in complaint or "twice" in complaint or "Duplicate" in complaint:
        return msg("this key or section is written twice"), msg("remove one of the two, or rename it")
    if wide := re.search("[“”‘’，＝【】［］\u3000]", re.sub(rf"{_STRING}|#.*", "", line)):
        return (
            msg('TOML cannot read the full-width "{wide}"', wide=wide[0]),
            msg("type it again with the input method set to English"),
        )
    if "\xa0" in line:
        return msg("TOML cannot read a no-break space"), msg("retype the spaces of this line")
    if name := _name_needing_quotes(line):
        return (
            msg("without quotes, a name in TOML can have only English letters, digits, - and _"),
            msg('write it in double quotes: "{name}"', name=name),
        )
    if "Unclosed" in complaint or "Expected ']'" in complaint:
        return msg("a comma or a closing bracket is missing here"), msg('write a list as ["one", "two"]')
    if re.search("Unterminated|Illegal character '.n'|invalid character '.n'|Expected \"'", complaint):
        return msg("a quote on this line is never closed"), msg("add the closing quote")
    if "Invalid value" in complaint:
        return msg("TOML cannot read this value"), msg('put text in quotes, and write "true" and "false" in lower case')
    return msg("TOML cannot read this line"), msg('write it as key = "value", or start it with "#" if it is a note')
