"""The parser's place among the tokens."""

from chronos_cli.aria.errors import AriaLimitError, AriaSyntaxError
from chronos_cli.aria.parsing.lexer import NAME, Token, tokenize
from chronos_cli.aria.syntax import Pitfall, Variable
from chronos_cli.base.message import Message, msg

MAX_DEPTH = 100


class Cursor:
    def __init__(self, text: str, start: int, end: int, depth: int, pitfalls: list[Pitfall]) -> None:
        self.text = text
        self.tokens = tokenize(text, start, end)
        self.depth = depth
        self.pitfalls = pitfalls
        self.at = 0
        self.previous_end = start
        self.kind, self.word, self.start, self.end, self.newline = self.tokens[0]

    def advance(self) -> None:
        self.previous_end = self.end
        self.at += 1
        self.kind, self.word, self.start, self.end, self.newline = self.tokens[self.at]

    def peek(self, ahead: int = 1) -> Token:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def take(self, kind: str) -> bool:
        if self.kind != kind:
            return False
        self.advance()
        return True

    def expect(self, kind: str) -> None:
        if not self.take(kind):
            raise self.error(msg('"{symbol}" is missing here', symbol=kind))

    def name(self) -> Variable:
        if self.kind != NAME:
            raise self.error(msg("a name is missing here"))
        variable = Variable(self.start, self.end, None, self.word)
        self.advance()
        return variable

    def stay_on_line(self) -> None:
        if self.newline and self.word:
            _, word, start, end, _ = self.tokens[self.at - 1]
            message = msg('a line cannot end with "{word}"', word=word)
            raise AriaSyntaxError(message, start, end, msg("join this line and the next"))

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            message = msg("the script is nested more than {limit} levels deep", limit=MAX_DEPTH)
            raise AriaLimitError(message, *self.tokens[max(self.at - 1, 0)][2:4], msg("split it into simpler steps"))

    def error(self, wanted: Message) -> AriaSyntaxError:
        from chronos_cli.aria.parsing.mistakes import explain

        return explain(self.tokens, self.at, wanted)
