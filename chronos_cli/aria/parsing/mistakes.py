"""Says in plain words why a token is not allowed here."""

import unicodedata

from chronos_cli.aria.errors import AriaSyntaxError
from chronos_cli.aria.parsing.lexer import BAD, END, NUMBER, RESERVED, Token
from chronos_cli.base.message import Message, msg

Cause = tuple[Message, Message | None]

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_CHINESE_PUNCTUATION = {"。": ".", "、": ",", "【": "[", "】": "]", "《": "<", "》": ">", "—": "-", "×": "*", "÷": "/"}
_RESPELLED = {"===": "==", "!==": "!=", "=>": ">=", "and": "&&", "or": "||"}


def explain(tokens: list[Token], at: int, wanted: Message) -> AriaSyntaxError:
    """`wanted` says what the grammar needed at `tokens[at]`, and is used if no better cause is known."""
    kind, word, start, end, _ = tokens[at]
    if kind == BAD:
        message, mend = _unreadable(word)
        return AriaSyntaxError(message, start, end, mend)
    opener = _open_bracket(tokens[:at])
    if kind == END:
        if opener is None:
            return AriaSyntaxError(wanted, *tokens[at - 1][2:4])
        mend = msg('add the missing "{closer}"', closer=_CLOSERS[opener[1]])
        return AriaSyntaxError(msg('this "{opener}" is never closed', opener=opener[1]), *opener[2:4], mend)
    if kind in _CLOSERS.values() and opener is None:
        return AriaSyntaxError(msg('this "{closer}" closes nothing', closer=word), start, end, msg("remove it"))
    previous = tokens[at - 1]
    if previous[1] == "not":
        mend = msg('write "{right}" instead', right="!")
        return AriaSyntaxError(msg('Aria has no "{word}"', word="not"), *previous[2:4], mend)
    message, mend = _misplaced(previous, tokens[at], tokens[at + 1]) or (wanted, None)
    return AriaSyntaxError(message, start, end, mend)


def _open_bracket(tokens: list[Token]) -> Token | None:
    stack = []
    for token in tokens:
        if token[0] in _CLOSERS:
            stack.append(token)
        elif stack and token[0] in _CLOSERS.values():
            stack.pop()
    return stack[-1] if stack else None


def _misplaced(previous: Token, token: Token, following: Token) -> Cause | None:
    kind, word, _, _, newline = token
    if word in _RESPELLED:
        return msg('Aria has no "{word}"', word=word), msg('write "{right}" instead', right=_RESPELLED[word])
    if kind == previous[0] == "*":
        return msg('Aria has no "{word}"', word="**"), msg('write "{right}" instead', right="math.pow(a, b)")
    if kind == "." and following[0] == NUMBER:
        return msg("a number cannot start with a dot"), msg('write "{right}" instead', right="0." + following[1])
    if kind in RESERVED and following[0] == "=":
        return reserved(word)
    if kind == "=" and previous[0] in RESERVED:
        return reserved(previous[1])
    if newline and kind in ("+", "-", "*", "/", "%", "=", ">", ">=", "!=", "&", "|", "^"):
        return msg('a line cannot start with "{word}"', word=word), msg("move it to the end of the line above")
    return None


def reserved(word: str) -> Cause:
    return msg('"{word}" is a reserved word and cannot be a name', word=word), msg("choose another name")


def _unreadable(word: str) -> Cause:
    if word == "/*":
        return msg("this comment is never closed"), msg('add the missing "{closer}"', closer="*/")
    if word in ("'", '"', '"""'):
        return msg("this text is never closed"), msg("end it with {quote}", quote=word)
    if len(word) > 1:
        return msg('the number "{word}" has no digits after its "e"', word=word), None
    if word in "‘’“”「」『』＇＂`":
        return msg("{quote} is not a quote that Aria reads", quote=word), msg("use the straight English quote '")
    code = f"U+{ord(word):04X}"
    if not word.isprintable():
        return (
            msg("there is an invisible character here ({code}), such as a full-width space", code=code),
            msg("delete it, or type an ordinary space"),
        )
    plain = _CHINESE_PUNCTUATION.get(word) or unicodedata.normalize("NFKC", word)
    if plain != word and plain.isascii():
        return (
            msg('"{character}" is a full-width character, which Aria reads only inside quotes', character=word),
            msg('switch to English input and type "{plain}"', plain=plain),
        )
    return (
        msg('"{character}" ({code}) cannot be used outside quotes', character=word, code=code),
        msg('a name may hold English letters, digits, "_" and common Chinese characters'),
    )
