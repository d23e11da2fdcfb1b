"""Text to a syntax tree. Statements are read here, expressions in `expressions`."""

from chronos_cli.aria import syntax as s
from chronos_cli.aria.errors import AriaLimitError, AriaSyntaxError
from chronos_cli.aria.parsing.expressions import ExpressionParser
from chronos_cli.aria.parsing.lexer import END, NAME, STRING
from chronos_cli.aria.stack import DeepStack
from chronos_cli.aria.syntax import Node, Pitfall, PitfallKind, Program
from chronos_cli.base.message import msg

MAX_BYTES = 64 * 1024


def parse(text: str) -> Program:
    """Raises `AriaSyntaxError` at the first mistake."""
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        message = msg("the script is longer than {limit} KB", limit=MAX_BYTES // 1024)
        raise AriaLimitError(message, 0, 1, msg("split it into several scripts"))
    parser = _StatementParser(text, 0, len(text), 0, [])
    with DeepStack():
        statements = parser.statements(END)
    return Program(text, s.Block(0, len(text), statements), parser.pitfalls)


class _StatementParser(ExpressionParser):
    def statements(self, closer: str) -> list[Node]:
        statements = []
        while self.kind != closer:
            if not self.take(";"):
                statements.append(self.statement())
        return statements

    def statement(self) -> Node:
        while self.take("export"):
            pass
        if special := _STATEMENTS.get(self.kind):
            if self.peek()[0] == "=":
                raise self.error(msg("a name is missing here"))
            return special(self)
        if self.word in ("var", "val") and self.peek()[0] == "." and self.peek(2)[0] == "[":
            return self.unpack()
        return self.expression()

    def block(self) -> s.Block:
        start = self.start
        if not self.take("{"):
            error = self.error(msg("a block in curly brackets is missing here"))
            error.mend = error.mend or msg('put "{opener}" before it and "{closer}" after it', opener="{", closer="}")
            raise error
        self.descend()
        statements = self.statements("}")
        self.advance()
        self.depth -= 1
        return s.Block(start, self.previous_end, statements)

    def open_header(self) -> None:
        keyword = self.word
        self.advance()
        self.stay_on_line()
        if not self.take("("):
            raise self.error(msg('what follows "{keyword}" must be in round brackets', keyword=keyword))

    def header(self) -> Node:
        self.open_header()
        test = self.expression()
        self.expect(")")
        return test

    def branch(self, start: int, test: Node | None) -> s.Branch:
        body = self.block()
        return s.Branch(start, body.end, test, body)

    def if_(self) -> Node:
        branches = [self.branch(self.start, self.header())]
        while self.kind in ("elif", "else"):
            start = self.start
            if self.take("else"):
                if self.kind != "if":
                    branches.append(self.branch(start, None))
                    break
                self.pitfalls.append(Pitfall(PitfallKind.ELSE_IF, start, self.end))
            branches.append(self.branch(start, self.header()))
        return s.If(branches[0].start, self.previous_end, branches)

    def while_(self) -> Node:
        start, condition, body = self.start, self.header(), self.block()
        return s.Loop(start, body.end, "while", None, condition, None, body)

    def for_(self) -> Node:
        start = self.start
        self.open_header()
        if self.kind == NAME and self.peek()[0] in (",", "in"):
            names = self.names(",")
            self.expect("in")
            source = self.expression()
            self.expect(")")
            body = self.block()
            return s.ForIn(start, body.end, names, source, body)
        first, condition, step, body = self.clause(";"), self.clause(";"), self.clause(")"), self.block()
        return s.Loop(start, body.end, "for", first, condition, step, body)

    def clause(self, closer: str) -> Node | None:
        node = None if self.kind == closer else self.expression()
        self.expect(closer)
        return node

    def names(self, separator: str) -> list[s.Variable]:
        names = [self.name()]
        while self.take(separator):
            names.append(self.name())
        return names

    def switch(self) -> Node:
        start, keyword, subject = self.start, self.kind, self.header()
        self.expect("{")
        branches = []
        while not self.take("}"):
            opened = self.start
            if self.take("case"):
                branches.append(self.branch(opened, self.expression()))
            elif self.take("else"):
                branches.append(self.branch(opened, None))
            elif not self.take(";"):
                raise self.error(msg('only "case" and "else" are allowed inside "{keyword}"', keyword=keyword))
        return s.Switch(start, self.previous_end, keyword, subject, branches)

    def try_(self) -> Node:
        start = self.start
        self.advance()
        body = self.block()
        name = handler = None
        if self.take("catch"):
            if self.take("("):
                name = self.name()
                self.expect(")")
            handler = self.block()
        cleanup = self.block() if self.take("finally") else None
        return s.Try(start, self.previous_end, body, name, handler, cleanup)

    def unpack(self) -> Node:
        start, namespace = self.start, self.word
        self.advance()
        self.expect(".")
        self.expect("[")
        names = []
        while self.kind == NAME:
            names.append(self.name())
            self.take(",")
        rest = self.name() if self.take("...") else None
        self.expect("]")
        self.expect("=")
        value = self.expression()
        return s.Unpack(start, self.previous_end, namespace, names, rest, value)

    def import_(self) -> Node:
        start, end = self.start, self.end
        self.advance()
        self.pitfalls.append(Pitfall(PitfallKind.OUTSIDE_GAME, start, end))
        if self.take("{"):
            names = self.names(",")
            self.expect("}")
            self.expect("from")
            if not self.take(STRING):
                self.names(".")
        else:
            names = self.names(".")[-1:]
            if self.take("as"):
                names = [self.name()]
        return s.NeverRun(start, end, "import", names, [])

    def class_(self) -> Node:
        start, end = self.start, self.end
        self.advance()
        name = self.name()
        if self.take("extends"):
            self.name()
        self.expect("{")
        self.descend()
        while not self.take("}"):
            if self.kind == "@":
                self.annotation()
            elif not self.take(";"):
                self.class_member()
        self.depth -= 1
        return s.NeverRun(start, end, "class", [name], [])

    def class_member(self) -> None:
        name = self.name()
        if name.name in ("var", "val") and self.kind == ".":
            self.member()
        value = self.expression() if self.take("=") else None
        if name.name == "new" and not isinstance(value, s.Lambda):
            raise AriaSyntaxError(msg('"new" must be given a function'), name.start, name.end)


_STATEMENTS = {
    "{": _StatementParser.block,
    "if": _StatementParser.if_,
    "while": _StatementParser.while_,
    "for": _StatementParser.for_,
    "switch": _StatementParser.switch,
    "match": _StatementParser.switch,
    "try": _StatementParser.try_,
    "import": _StatementParser.import_,
    "class": _StatementParser.class_,
}
