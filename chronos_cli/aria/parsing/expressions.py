"""The half of the parser that reads expressions."""

import math
from abc import ABC, abstractmethod

from chronos_cli.aria import syntax as s
from chronos_cli.aria.errors import AriaSyntaxError
from chronos_cli.aria.parsing.cursor import Cursor
from chronos_cli.aria.parsing.lexer import BAD, END, NAME, NUMBER, RESERVED, STRING
from chronos_cli.aria.syntax import Node, Pitfall, PitfallKind
from chronos_cli.base.message import msg

_LOOSEST_FIRST = (
    "||",
    "&&",
    "??",
    "|",
    "^",
    "&",
    "== !=",
    "< <= > >= ~~ in instanceof",
    "..",
    "<< >> >>>",
    "+ -",
    "* / %",
)
_LEVELS = {operator: level for level, row in enumerate(_LOOSEST_FIRST, 1) for operator in row.split()}
_UNCHAINED = {_LEVELS["=="], _LEVELS["<"], _LEVELS[".."]}
_JOINS_LINES = {"&&", "||", "??", "<", "<=", "<<", "==", ".."}
_ASSIGNMENTS = {"=", "+=", "-=", "*=", "/=", "%=", "~=", "&=", "|=", "^=", "<<=", ">>=", ">>>="}
_PREFIXES = {"!", "-", "~", "++", "--"}
_SUFFIXES = {".", "?.", "(", "[", "++", "--"}
_WORDS = {"true": True, "false": False, "none": None, "super": None}
_STARTS_VALUE = {NAME, NUMBER, STRING, "(", "[", "{", "@", "->", "await", "async", *_PREFIXES, *_WORDS}
_MEMBER_NAMES = {NAME, *RESERVED} - {"if", "elif", "else", "while", "for", "switch", "await", "export"}


class ExpressionParser(Cursor, ABC):
    @abstractmethod
    def block(self) -> s.Block: ...

    def expression(self) -> Node:
        start, keyword = self.start, self.kind
        if keyword not in ("return", "throw", "break", "next"):
            return self.assignment()
        self.advance()
        value = None
        if keyword == "throw":
            self.stay_on_line()
            value = self.assignment()
        elif keyword == "return" and not self.newline and self.kind in _STARTS_VALUE:
            value = self.assignment()
        return s.Jump(start, self.previous_end, keyword, value)

    def assignment(self) -> Node:
        start = self.start
        target = self.value()
        operator = self.kind
        if operator not in _ASSIGNMENTS or self.newline:
            return target
        self.advance()
        value = self.value()
        if self.kind in _ASSIGNMENTS:
            mend = msg("write each assignment on a line of its own")
            raise AriaSyntaxError(msg("assignments cannot be chained"), self.start, self.end, mend)
        return s.Assign(start, self.previous_end, target, operator, value)

    def value(self) -> Node:
        start = self.start
        if self.kind == "->":
            self.advance()
            body = self.block()
            return s.Lambda(start, body.end, body)
        condition = self.binary()
        return self.ternary(start, condition) if self.kind == "?" else condition

    def ternary(self, start: int, condition: Node) -> Node:
        self.advance()
        then = None if self.kind == ":" else self.arm()
        otherwise = None
        if self.take(":") and (then is None or self.kind in _STARTS_VALUE):
            otherwise = self.arm()
        return s.Ternary(start, self.previous_end, condition, then, otherwise)

    def arm(self) -> Node:
        start = self.start
        node = self.binary()
        if self.kind == "?":
            self.pitfalls.append(Pitfall(PitfallKind.NESTED_TERNARY, self.start, self.end))
            self.descend()
            node = self.ternary(start, node)
            self.depth -= 1
        return node

    def binary(self) -> Node:
        start = self.start
        operand = self.unary()
        if self.word not in _LEVELS:
            return operand
        unfinished: list[tuple[int, int, list[Node], list[str]]] = []
        while True:
            operator = self.word
            level = _LEVELS.get(operator, 0) if not self.newline or operator in _JOINS_LINES else 0
            while unfinished and unfinished[-1][0] > level:
                _, start, operands, operators = unfinished.pop()
                operand = s.Binary(start, self.previous_end, [*operands, operand], operators)
            if not level:
                return operand
            if not unfinished or unfinished[-1][0] < level:
                unfinished.append((level, start, [], []))
            elif level in _UNCHAINED:
                mend = msg('join two comparisons with "&&", as in "a < b && b < c"')
                raise AriaSyntaxError(msg("comparisons cannot be chained"), self.start, self.end, mend)
            unfinished[-1][2].append(operand)
            unfinished[-1][3].append(operator)
            self.advance()
            start = self.start
            operand = self.unary()

    def unary(self) -> Node:
        start = self.start
        if self.kind in _PREFIXES or self.kind == "await":
            return self.prefixed()
        node = self.primary()
        if self.kind not in _SUFFIXES:
            return node
        steps: list[s.Member | s.Index | s.Arguments] = []
        while True:
            opened = self.start
            if self.kind in (".", "?."):
                steps.append(self.member())
            elif self.newline or self.kind not in _SUFFIXES:
                break
            elif self.take("("):
                items = self.items(")")
                steps.append(s.Arguments(opened, self.previous_end, items))
            elif self.take("["):
                self.descend()
                key = None if self.kind == "]" else self.expression()
                self.expect("]")
                self.depth -= 1
                steps.append(s.Index(opened, self.previous_end, key))
            else:
                break
        if steps:
            node = s.AccessChain(start, self.previous_end, node, steps)
        if self.kind in ("++", "--") and not self.newline:
            node = s.Increment(start, self.end, node, 1.0 if self.kind == "++" else -1.0, False)
            self.advance()
        return node

    def prefixed(self) -> Node:
        start, operator = self.start, self.kind
        self.advance()
        self.stay_on_line()
        stacked = self.kind in _PREFIXES or self.kind == "await"
        if stacked:
            if operator != "await":
                self.pitfalls.append(Pitfall(PitfallKind.DOUBLE_PREFIX, start, self.end))
            self.descend()
        operand = self.unary()
        self.depth -= stacked
        if operator in ("++", "--"):
            return s.Increment(start, self.previous_end, operand, 1.0 if operator == "++" else -1.0, True)
        if operator == "-" and isinstance(operand, s.Literal) and isinstance(operand.value, float):
            return s.Literal(start, self.previous_end, -operand.value)
        return s.Unary(start, self.previous_end, operator, operand)

    def member(self) -> s.Member:
        if self.peek()[0] == NUMBER:
            raise self.error(msg("a name is missing here"))
        self.advance()
        self.stay_on_line()
        if self.kind not in _MEMBER_NAMES:
            if self.kind in RESERVED:
                raise self.error(msg('"{word}" is a reserved word and cannot be a name', word=self.word))
            raise self.error(msg("a name is missing after the dot"))
        member = s.Member(self.start, self.end, self.word)
        self.advance()
        return member

    def primary(self) -> Node:
        kind, word, start, end = self.kind, self.word, self.start, self.end
        if kind not in _STARTS_VALUE or kind == "->":
            if kind == END:
                raise self.error(msg('a value is missing after "{word}"', word=self.tokens[self.at - 1][1]))
            raise self.error(msg('a value is needed here, not "{word}"', word=word))
        if kind == "@":
            return self.annotation()
        self.advance()
        if kind == NAME:
            if word in s.NAMESPACES and self.kind == ".":
                member = self.member()
                return s.Variable(start, member.end, word, member.name)
            return s.Variable(start, end, None, word)
        if kind == NUMBER:
            return s.Literal(start, end, _number(word))
        if kind == STRING:
            return self.string(word, start, end)
        if kind == "(":
            self.descend()
            inner = self.expression()
            self.expect(")")
            self.depth -= 1
            return inner
        if kind == "[":
            items = self.items("]")
            return s.ListLiteral(start, self.previous_end, items)
        if kind == "{":
            return self.map(start)
        if kind == "async":
            return s.NeverRun(start, end, kind, [], [self.block()])
        return s.Literal(start, end, _WORDS[kind])

    def annotation(self) -> Node:
        start = self.start
        self.advance()
        self.name()
        if not self.newline and self.take("("):
            self.items(")")
        return s.Literal(start, self.previous_end, None)

    def items(self, closer: str) -> list[Node]:
        self.descend()
        items = []
        while self.kind != closer:
            items.append(self.spread() if self.kind == "..." else self.expression())
            if not self.take(","):
                break
            if self.kind == closer:
                self.pitfalls.append(Pitfall(PitfallKind.TRAILING_COMMA, self.previous_end - 1, self.previous_end))
        self.close(closer)
        return items

    def spread(self) -> Node:
        start = self.start
        self.advance()
        value = self.expression()
        return s.Spread(start, self.previous_end, value)

    def map(self, start: int) -> Node:
        self.descend()
        entries = []
        while self.kind != "}":
            opened, may_stand_alone = self.start, self.kind in (NAME, NUMBER, "...") or self.word.startswith("'")
            key = self.spread() if self.kind == "..." else self.expression()
            value = None
            if not may_stand_alone or (self.kind == ":" and not isinstance(key, s.Spread)):
                self.expect(":")
                value = self.expression()
            entries.append(s.MapEntry(opened, self.previous_end, key, value))
            if not self.take(","):
                break
        self.close("}")
        return s.MapLiteral(start, self.previous_end, entries)

    def close(self, closer: str) -> None:
        if not self.take(closer):
            raise self.error(msg('a comma or "{closer}" is missing here', closer=closer))
        self.depth -= 1

    def string(self, word: str, start: int, end: int) -> Node:
        quote = 3 if word.startswith('"""') else 1
        if word[0] == "'" or "{" not in word:
            return s.Literal(start, end, word[quote:-quote])
        parts: list[Node] = []
        at, stop = start + quote, end - quote
        while (opener := self.text.find("{", at, stop)) >= 0:
            parts.append(s.Literal(at, opener, self.text[at:opener]))
            closer = _closing_brace(self.text, opener, stop)
            inner = type(self)(self.text, opener + 1, closer, self.depth, self.pitfalls)
            if inner.kind != END:
                inner.descend()
                parts.append(inner.expression())
                if inner.kind == BAD:
                    inner.expect("}")
            at = min(closer + 1, stop)
        parts.append(s.Literal(at, stop, self.text[at:stop]))
        return s.Template(start, end, parts)


def _closing_brace(text: str, opener: int, stop: int) -> int:
    depth = 0
    for at in range(opener, stop):
        depth += (text[at] == "{") - (text[at] == "}")
        if depth == 0:
            return at
    return stop


def _number(word: str) -> float:
    if word[1:2].lower() not in ("x", "b", "o"):
        return float(word)
    whole = int(word, 0)
    return float(whole) if whole.bit_length() < 1024 else math.inf
