"""A JSON file whose values are checked as they are taken, and can say where they stand."""

import codecs
import json
import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from chronos_cli.anim.model import ModelError
from chronos_cli.anim.vectors import NUMBER_LIMIT, ZERO, Vector
from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span

# One emoji makes Python keep a whole text at four bytes a character, so textures are cut before decoding.
_TEXTURE = re.compile(rb";base64,((?:[A-Za-z0-9+/=]++|\\/)*+)")
_TEXTURE_MARK = ";base64,"
_BETWEEN_VALUES = re.compile(r"[ \t\r\n,:]*")
_UP_TO_A_COMMENT = re.compile(r'(?:[^"/]++|"[^"\\]*+(?:\\.[^"\\]*+)*+")*+(//[^\r\n]*+|/\*.*?\*/)', re.DOTALL)
_NOT_A_LINE_END = re.compile(r"[^\r\n]")
_DECODER = json.JSONDecoder(parse_int=float)
_SAVE_AGAIN = msg("open the model in Blockbench and save it again")


class JsonFile:
    def __init__(self, data: bytes, file: str) -> None:
        self.file = file
        self._textures: list[memoryview] = []
        self._members: dict[int, dict[str | int, int]] = {}
        data = _TEXTURE.sub(self._cut_texture, data).removeprefix(codecs.BOM_UTF8)
        self._text = ""
        self._cuts: list[int] = []
        if data.startswith(b"<lz>"):
            raise self._error(0, msg("this is one of Blockbench's compressed backups, not a normal save"), _SAVE_AGAIN)
        try:
            self._take(data.decode())
        except UnicodeDecodeError as error:
            self._take(data[: error.start].decode())
            raise self._error(error.start, msg("the model is not saved as UTF-8"), _SAVE_AGAIN) from None

    def _take(self, text: str) -> None:
        self._text = text
        self._cuts = [match.end() for match in re.finditer(_TEXTURE_MARK, text)]

    def parse(self) -> "JsonValue":
        try:
            return JsonValue(self, self._decode(), ())
        except json.JSONDecodeError as error:
            raise self._error(*_explain(error), _SAVE_AGAIN) from None
        except RecursionError:
            raise self._error(0, msg("the model's brackets are nested too deeply to be read"), _SAVE_AGAIN) from None

    def _decode(self) -> object:
        """Few files have comments, so they are looked for only from where one stops the decoder."""
        try:
            return _DECODER.decode(self._text)
        except json.JSONDecodeError as error:
            if not self._text.startswith(("//", "/*"), error.pos) or not error.msg.startswith(("Expecting", "Extra")):
                raise
            first = error.pos
        pieces = self._around_comments(first)
        # Let go of the text first, so that a large model is never held three times.
        self._text = ""
        self._text = "".join(pieces)
        pieces.clear()
        return _DECODER.decode(self._text)

    def _around_comments(self, offset: int) -> list[str]:
        """The text in pieces, with blanks for comments, so that every value keeps its place."""
        pieces = [self._text[:offset]]
        while match := _UP_TO_A_COMMENT.match(self._text, offset):
            pieces += self._text[offset : match.start(1)], _NOT_A_LINE_END.sub(" ", match[1])
            offset = match.end()
        return [*pieces, self._text[offset:]]

    def whole_text(self) -> str:
        """After `parse`: plain JSON, with the textures and without the comments."""
        pieces: list[str] = []
        offset = 0
        for cut, texture in zip(self._cuts, self._textures, strict=True):
            if self._text.endswith(_TEXTURE_MARK, 0, cut):
                pieces += self._text[offset:cut], str(texture, "ascii")
                offset = cut
        return "".join([*pieces, self._text[offset:]])

    def locate(self, path: tuple[str | int, ...]) -> Span:
        """Where the value at `path` starts, or the nearest value around it that is written."""
        return self._span(self._offset(path))

    def texture_after(self, path: tuple[str | int, ...]) -> bytes:
        """The first text that was cut from the value at `path` onwards."""
        position = bisect_right(self._cuts, self._offset(path))
        return b"".join(self._textures[position : position + 1]).replace(b"\\/", b"/")

    def _offset(self, path: tuple[str | int, ...]) -> int:
        offset = self._skip(0)
        for step in path:
            members = self._members_at(offset)
            if step not in members:
                break
            offset = members[step]
        return offset

    def _members_at(self, start: int) -> dict[str | int, int]:
        if start not in self._members:
            text, members = self._text, self._members.setdefault(start, {})
            offset = self._skip(start + 1)
            while text[start] in "[{" and text[offset] not in "]}":
                key: str | int = len(members)
                if text[start] == "{":
                    key, offset = _DECODER.raw_decode(text, offset)
                members[key] = offset = self._skip(offset)
                try:
                    offset = self._skip(_DECODER.raw_decode(text, offset)[1])
                except RecursionError:
                    break
        return self._members[start]

    def _skip(self, offset: int) -> int:
        gap = _BETWEEN_VALUES.match(self._text, offset)
        return gap.end() if gap else offset

    def _cut_texture(self, match: re.Match[bytes]) -> bytes:
        self._textures.append(memoryview(match.string)[match.start(1) : match.end(1)])
        return _TEXTURE_MARK.encode()

    @cached_property
    def _landmarks(self) -> tuple[list[int], list[int]]:
        """Where lines start, and how much had been cut by each cut texture."""
        lines = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self._text))]
        return lines, [0, *accumulate(map(len, self._textures))]

    def _span(self, offset: int) -> Span:
        offset = min(offset, len(self._text))
        cuts, (lines, cut_before) = self._cuts, self._landmarks
        line = bisect_right(lines, offset)
        start = lines[line - 1]
        cut = cut_before[bisect_right(cuts, offset)] - cut_before[bisect_right(cuts, start)]
        column = offset - start + cut + 1
        return Span(self.file, line, column, line, column + (offset < len(self._text)))

    def _error(self, offset: int, message: Message, mend: Message) -> ModelError:
        return ModelError(Finding(self._span(offset), message, mend))


def _explain(error: json.JSONDecodeError) -> tuple[int, Message]:
    text, offset, cause = error.doc, error.pos, error.msg
    before = text[:offset].rstrip()
    if not text.strip():
        return 0, msg("the model file is empty")
    if offset >= len(text) or cause.startswith("Unterminated"):
        return min(offset, len(text.rstrip())), msg("the model's JSON stops before it is complete")
    if "trailing comma" in cause or (text[offset] in "]}" and before.endswith(",")):
        comma = offset if text[offset] == "," else len(before) - 1
        return comma, msg("JSON allows no comma before a closing bracket")
    if text.startswith("/*", offset):
        return offset, msg("this comment in the model's JSON is never closed")
    if text[offset] in "，：“”｛｝［］":
        return offset, msg('JSON does not allow the full-width "{character}" here', character=text[offset])
    causes = {
        "Expecting ','": msg("a comma or a closing bracket is missing here in the model's JSON"),
        "Expecting ':'": msg("a colon is missing here in the model's JSON"),
        "Expecting property": msg("a name in double quotes is missing here in the model's JSON"),
        "Extra data": msg("there is more text after the end of the model's JSON"),
        "Invalid control": msg("text in the model's JSON holds a line break or tab, or lacks its closing quote"),
        "Invalid \\": msg("a backslash in the model's JSON must be written twice"),
    }
    known = (message for start, message in causes.items() if cause.startswith(start))
    return offset, next(known, msg("a value is missing here in the model's JSON"))


def as_number(value: object) -> float | None:
    """A number, or a number written as text. None for anything else, and for what is absurdly large."""
    if isinstance(value, str):
        try:
            value = float(value)
        except ValueError:
            return None
    return value if isinstance(value, float) and abs(value) <= NUMBER_LIMIT else None


def printable(text: str) -> str:
    """JSON can spell half a surrogate pair, which no output could encode."""
    return text.encode(errors="replace").decode()


class JsonValue:
    """One value. A missing or null one reads as empty, or as the default; a wrong shape raises `ModelError`."""

    __slots__ = ("json_file", "path", "value")

    def __init__(self, json_file: JsonFile, value: object, path: tuple[str | int, ...]) -> None:
        self.json_file = json_file
        self.value = value
        self.path = path

    def __getitem__(self, key: str) -> "JsonValue":
        return JsonValue(self.json_file, self._mapping().get(key), (*self.path, key))

    def items(self) -> list[tuple[str, "JsonValue"]]:
        return [(printable(key), self[key]) for key in self._mapping()]

    def elements(self) -> list["JsonValue"]:
        if self.value is None:
            return []
        if not isinstance(self.value, list):
            raise self.error(msg('"{key}" must be a list in square brackets', key=self._label()))
        return [JsonValue(self.json_file, value, (*self.path, index)) for index, value in enumerate(self.value)]

    def one_or_many(self) -> list["JsonValue"]:
        return self.elements() if isinstance(self.value, list) else [self]

    def text(self, default: str | None = None) -> str:
        if isinstance(self.value, str):
            return printable(self.value)
        if self.value is not None:
            raise self.error(msg('"{key}" must be text in double quotes', key=self._label()))
        if default is None:
            raise self.error(msg('"{key}" is missing', key=self._label()))
        return default

    def number(self, default: float | None = None) -> float:
        number = default if self.value is None else as_number(self.value)
        if number is None:
            raise self.error(msg('"{key}" must be a number of ordinary size', key=self._label()))
        return number

    def vector(self, default: Vector = ZERO) -> Vector:
        if self.value is None:
            return default
        if not isinstance(self.value, list) or len(self.value) != 3:
            raise self.error(msg('"{key}" must be a list of three numbers', key=self._label()))
        x, y, z = (part.number(0.0) for part in self.elements())
        return x, y, z

    def numbers(self, count: int) -> list[float]:
        numbers = [part.number(0.0) for part in self.elements()] or [0.0] * count
        if len(numbers) != count:
            raise self.error(msg('"{key}" must be a list of {size} numbers', key=self._label(), size=count))
        return numbers

    def base64_text(self) -> bytes:
        """What follows `;base64,` in a data URL."""
        _, mark, uncut = self.text().partition(_TEXTURE_MARK)
        return self.json_file.texture_after(self.path) + uncut.encode() if mark else b""

    def error(self, message: Message, mend: Message | None = None) -> ModelError:
        return ModelError(Finding(self.json_file.locate(self.path), message, mend))

    def _mapping(self) -> dict[str, object]:
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            raise self.error(msg('"{key}" must be names and values in curly brackets', key=self._label()))
        return self.value

    def _label(self) -> str:
        """The last name on the path, with the list positions after it: `animations[2]`."""
        label = ""
        for step in self.path:
            label = printable(step) if isinstance(step, str) else f"{label}[{step}]"
        return label
