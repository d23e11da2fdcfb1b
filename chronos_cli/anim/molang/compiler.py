"""Molang text → a function of a `Moment`."""

import math
import re
from collections.abc import Mapping

from chronos_cli.anim.molang import runtime
from chronos_cli.anim.molang.functions import FUNCTIONS, RANDOM_FUNCTIONS
from chronos_cli.anim.molang.runtime import MolangCode
from chronos_cli.base.message import Message, counted, msg

LENGTH_LIMIT = 64 * 1024
DEPTH_LIMIT = 100

_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)[fF]?"
    r"|(?P<name>[^\W\d]\w*(?:\.\w+)*)"
    r"|(?P<text>'[^']*')"
    r"|(?P<sign>&&|\|\||\?\?|->|[<>=!]=|\S)"
)
_LEVELS = (("||",), ("&&",), ("==", "!="), ("<", "<=", ">", ">="), ("+", "-"), ("*", "/", "%"))
_PRECEDENCE = {sign: level for level, signs in enumerate(_LEVELS) for sign in signs}
_SHORT_NAMES = {"q": "query", "v": "variable", "t": "temp", "c": "context"}
_END = ""


class MolangError(Exception):
    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def _full_name(written: str) -> str:
    head, dot, rest = written.lower().partition(".")
    return (_SHORT_NAMES.get(head, head) if dot else head) + dot + rest


class Molang:
    """Compiles the values of one model, which share its variable placeholders."""

    def __init__(self, placeholders: Mapping[str, str]) -> None:
        self._placeholders = {_full_name(name): source for name, source in placeholders.items()}
        self._compiled: dict[str, tuple[MolangCode, int]] = {}
        self._open: set[str] = set()

    def compile(self, source: str, depth: int = 0) -> tuple[MolangCode, int]:
        """The code, and how many levels it nests. Raises `MolangError`."""
        if source not in self._compiled:
            if len(source) > LENGTH_LIMIT:
                raise MolangError(msg("it is longer than {limit} characters", limit=LENGTH_LIMIT))
            parser = _MolangParser(source, self, depth)
            self._compiled[source] = parser.block(_END), parser.deepest - depth
        return self._compiled[source]

    def placeholder(self, name: str, depth: int) -> tuple[MolangCode | None, int]:
        if name not in self._placeholders:
            return None, 0
        if name in self._open:
            raise MolangError(msg('the variable placeholder "{name}" is defined by itself', name=name))
        self._open.add(name)
        try:
            return self.compile(self._placeholders[name], depth)
        finally:
            self._open.remove(name)


class _MolangParser:
    def __init__(self, source: str, molang: Molang, depth: int) -> None:
        tokens = [(match.lastgroup or "", match[match.lastgroup or 0]) for match in _TOKEN.finditer(source)]
        self._tokens = [("sign", _END), *reversed(tokens)]
        self._molang = molang
        self._depth = self.deepest = depth

    def block(self, closer: str) -> MolangCode:
        statements = []
        while self._next != closer:
            if self._accept(";"):
                continue
            if self._next.lower() == "return":
                self._tokens.pop()
                statements.append(runtime.give_back(self._expression()))
            else:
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

    def _unexpected(self) -> MolangError:
        if self._next == _END:
            return MolangError(msg("it ends where a value or a closing bracket must follow"))
        if self._next == "'":
            return MolangError(msg("a quote is never closed"))
        return MolangError(msg('"{text}" is not allowed here', text=self._next[:40]))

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
            code = runtime.choose(code, then, self._expression() if self._accept(":") else runtime.constant(0.0))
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
        if kind == "sign" and text not in ("-", "+", "!", "(", "{"):
            raise self._unexpected()
        self._tokens.pop()
        if kind == "number":
            if not math.isfinite(float(text)):
                raise MolangError(msg("a number in it is too large"))
            return runtime.constant(float(text))
        if kind == "text":
            return runtime.constant(text[1:-1])
        if kind == "name":
            return self._named(_full_name(text))
        if text == "(":
            return self._closed(self._expression(), ")")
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
            if len(arguments) != count:
                raise MolangError(
                    counted('"{name}" takes {count} value', '"{name}" takes {count} values', count, name=name)
                )
            return runtime.call(function, arguments, random=member in RANDOM_FUNCTIONS)
        placeholder, levels = (None, 0) if self._next == "=" else self._molang.placeholder(name, self._depth)
        self._descend(levels)
        self._depth -= levels
        return runtime.MolangName(name, placeholder)

    def _arguments(self) -> list[MolangCode]:
        arguments: list[MolangCode] = []
        while not self._accept(")"):
            if arguments and not self._accept(","):
                raise self._unexpected()
            arguments.append(self._expression())
        return arguments
