"""Molang text → a function of a `MolangContext`.

As in Blockbench, blanks and letter case mean nothing, a missing value is 0, and so is text that cannot be read.
"""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.anim.molang import runtime
from chronos_cli.anim.molang.functions import FUNCTIONS, QUERIES, RANDOM_FUNCTIONS
from chronos_cli.anim.molang.runtime import MolangCode
from chronos_cli.base.message import Message, counted, msg

LENGTH_LIMIT = 64 * 1024
DEPTH_LIMIT = 100

_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)f?"
    r"|(?P<keyword>return)"
    r"|(?P<name>[^\W\d]\w*(?:\.\w+)*)"
    r"|(?P<text>'[^']*')"
    r"|(?P<sign>&&|\|\||\?\?|->|[<>=!]=|\S)"
)
_LEVELS = (("||",), ("&&",), ("==", "!="), ("<", "<=", ">", ">="), ("+", "-"), ("*", "/", "%"))
_PRECEDENCE = {sign: level for level, signs in enumerate(_LEVELS) for sign in signs}
_SHORT_NAMES = {"q": "query", "v": "variable", "t": "temp", "c": "context"}
_END = ""
_AFTER_A_VALUE = {*_PRECEDENCE, "?", "??", ":", ";", ",", ")", "}", _END} - {"+", "-"}
_ZERO = runtime.constant(0.0)


class MolangError(Exception):
    """The text is past a limit, or has no end."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class _UnreadableError(Exception):
    def __init__(self, cause: Message) -> None:
        super().__init__(cause)
        self.typo = msg("{cause}, so all of it reads as 0", cause=cause)


class Compiled(NamedTuple):
    """`levels` is how deep it nests, and `typo` the first mistake that was let pass."""

    code: MolangCode
    levels: int
    typo: Message | None


def _full_name(written: str) -> str:
    head, dot, rest = written.lower().partition(".")
    return (_SHORT_NAMES.get(head, head) if dot else head) + dot + rest


class Molang:
    """Compiles the values of one model, which share its variable placeholders."""

    def __init__(self, placeholders: Mapping[str, str]) -> None:
        self._placeholders = {_full_name(name): source for name, source in placeholders.items()}
        self._compiled: dict[str, Compiled] = {}
        self._open: set[str] = set()

    def compile(self, source: str, depth: int = 0) -> Compiled:
        """Raises `MolangError`."""
        if source not in self._compiled:
            if len(source) > LENGTH_LIMIT:
                raise MolangError(msg("it is longer than {limit} characters", limit=LENGTH_LIMIT))
            parser = _MolangParser(source, self, depth)
            try:
                code = parser.block(_END)
                self._compiled[source] = Compiled(code, parser.deepest - depth, parser.typo)
            except _UnreadableError as error:
                self._compiled[source] = Compiled(_ZERO, 0, error.typo)
        return self._compiled[source]

    def placeholder(self, name: str, depth: int) -> Compiled | None:
        if name not in self._placeholders:
            return None
        if name in self._open:
            raise MolangError(msg('the variable placeholder "{name}" is defined by itself', name=name))
        self._open.add(name)
        try:
            return self.compile(self._placeholders[name], depth)
        finally:
            self._open.remove(name)


class _MolangParser:
    def __init__(self, source: str, molang: Molang, depth: int) -> None:
        source = "".join(source.lower().split())
        tokens = [(match.lastgroup or "", match[match.lastgroup or 0]) for match in _TOKEN.finditer(source)]
        self._tokens = [("sign", _END), *reversed(tokens)]
        self._molang = molang
        self._depth = self.deepest = depth
        self.typo: Message | None = None

    def block(self, closer: str) -> MolangCode:
        statements = []
        while self._next != closer:
            if self._accept(";"):
                continue
            statements.append(self._expression())
            if self._next not in (";", closer):
                raise self._unexpected()
        self._tokens.pop()
        return runtime.block(statements, outermost=closer == _END)

    @property
    def _next(self) -> str:
        return self._tokens[-1][1]

    def _accept(self, sign: str) -> bool:
        found = self._next == sign
        if found:
            self._tokens.pop()
        return found

    def _unexpected(self) -> _UnreadableError:
        if self._next == _END:
            return _UnreadableError(msg("a bracket is never closed"))
        if self._next == "'":
            return _UnreadableError(msg("a quote is never closed"))
        return _UnreadableError(msg('"{text}" is not allowed here', text=self._next[:40]))

    def _descend(self, levels: int = 1) -> None:
        self._depth += levels
        self.deepest = max(self.deepest, self._depth)
        if self._depth > DEPTH_LIMIT:
            raise MolangError(msg("it is nested more than {limit} levels deep", limit=DEPTH_LIMIT))

    def _expression(self) -> MolangCode:
        self._descend()
        code = self._operators(0)
        if isinstance(code, runtime.MolangName) and self._accept("="):
            code = runtime.assign(code.name, self._expression())
        elif self._accept("??"):
            code = runtime.coalesce(code, self._expression())
        elif self._accept("?"):
            then = self._expression()
            code = runtime.choose(code, then, self._expression() if self._accept(":") else _ZERO)
        self._depth -= 1
        return code

    def _operators(self, lowest: int) -> MolangCode:
        first, rest = self._operand(), []
        while _PRECEDENCE.get(self._next, -1) >= lowest:
            sign = self._tokens.pop()[1]
            self._descend()
            rest.append((sign, self._operators(_PRECEDENCE[sign] + 1)))
            self._depth -= 1
        return runtime.chain(first, rest)

    def _operand(self) -> MolangCode:
        kind, text = self._tokens[-1]
        if kind == "sign" and text in _AFTER_A_VALUE:
            self.typo = self.typo or msg("a value is missing, and reads as 0")
            return _ZERO
        if kind == "sign" and text not in ("-", "+", "!", "(", "{"):
            raise self._unexpected()
        self._tokens.pop()
        if kind == "number":
            if not math.isfinite(float(text)):
                raise _UnreadableError(msg("a number in it is too large"))
            return runtime.constant(float(text))
        if kind == "text":
            return runtime.constant(text[1:-1])
        if kind == "name":
            return self._named(_full_name(text))
        if kind == "keyword":
            return runtime.jump(text, self._expression())
        if text == "(":
            return self.block(")")
        self._descend()
        code = self.block("}") if text == "{" else runtime.prefix(text, self._operand())
        self._depth -= 1
        return code

    def _closed(self, code: MolangCode, closer: str) -> MolangCode:
        if not self._accept(closer):
            raise self._unexpected()
        return code

    def _named(self, name: str) -> MolangCode:
        if name in ("true", "false"):
            return runtime.constant(float(name == "true"))
        if name in ("break", "continue"):
            return runtime.jump(name, _ZERO)
        arguments = self._arguments() if self._accept("(") else []
        if self._accept("["):
            self._closed(self._expression(), "]")
            return runtime.unknown(name)
        if self._accept("->"):
            self._descend()
            self._operand()
            self._depth -= 1
            return runtime.unknown(name)
        family, _, member = name.partition(".")
        if family == "math" and (entry := FUNCTIONS.get(member) or RANDOM_FUNCTIONS.get(member)):
            count, function = entry
            return runtime.call(function, self._fitted(name, arguments, count), random=member in RANDOM_FUNCTIONS)
        if name in QUERIES:
            return runtime.call(QUERIES[name], arguments, random=False)
        if name == "loop":
            return runtime.loop(*self._fitted(name, arguments, 2))
        placeholder = None if self._next == "=" else self._molang.placeholder(name, self._depth)
        if placeholder is None:
            return runtime.MolangName(name, None)
        self._descend(placeholder.levels)
        self._depth -= placeholder.levels
        if placeholder.typo and not self.typo:
            self.typo = msg('in the variable placeholder "{name}", {cause}', name=name, cause=placeholder.typo)
        return runtime.MolangName(name, placeholder.code)

    def _fitted(self, name: str, arguments: list[MolangCode], count: int) -> list[MolangCode]:
        """Missing arguments are 0, and those too many are dropped."""
        if len(arguments) != count and not self.typo:
            self.typo = counted('"{name}" takes {count} value', '"{name}" takes {count} values', count, name=name)
        return [*arguments, *[_ZERO] * count][:count]

    def _arguments(self) -> list[MolangCode]:
        arguments: list[MolangCode] = []
        while not self._accept(")"):
            if arguments and not self._accept(","):
                raise self._unexpected()
            arguments.append(self._expression())
        return arguments
