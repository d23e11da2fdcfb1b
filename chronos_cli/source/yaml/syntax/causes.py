"""Why YAML is unreadable: the real place and cause in plain words, not just where libyaml stopped."""

import re

from yaml import MarkedYAMLError, YAMLError

from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.source.decoding import UnreadableError
from chronos_cli.source.limits import too_deep
from chronos_cli.source.tree import Text
from chronos_cli.source.yaml.syntax import keys, quotes_and_brackets, special_characters
from chronos_cli.source.yaml.syntax.error_context import ErrorContext
from chronos_cli.source.yaml.syntax.indentation import wrong_indentation

# A mistake that derails everything after it comes before those that it could be taken for.
_CAUSES = (
    special_characters.conflict_marker,
    quotes_and_brackets.unclosed_quote,
    quotes_and_brackets.unclosed_bracket,
    special_characters.tab,
    special_characters.bad_escape,
    keys.wide_indentation,
    keys.broken_key,
    quotes_and_brackets.text_after_quote,
    special_characters.star,
    special_characters.reserved_start,
    quotes_and_brackets.stray_bracket,
    quotes_and_brackets.text_after_bracket,
    quotes_and_brackets.missing_comma,
    keys.colon_in_value,
    wrong_indentation,
)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


def explain(text: Text, source: str, error: YAMLError) -> UnreadableError:
    if not isinstance(error, MarkedYAMLError):
        return UnreadableError(text, "yaml-syntax", _control_character(text))
    failure = ErrorContext(text, source, error)
    # libyaml looks ahead, so it can meet its own, higher limit before we have seen a single level.
    if "nesting depth" in failure.problem:
        return too_deep(text, failure.at)
    finding = next(filter(None, (cause(failure) for cause in _CAUSES)), None) or failure.blame(
        failure.at,
        msg("YAML cannot read this line from here on"),
        msg('write it as "key: value", and put the value in quotes if it holds punctuation'),
    )
    return UnreadableError(text, "yaml-syntax", finding)


def _control_character(text: Text) -> Finding:
    found = _UNPRINTABLE.search(text.content)
    assert found, "libyaml refuses no other characters"
    message = msg("there is an invisible control character here, {code}", code=f"U+{ord(found[0]):04X}")
    if found[0] == "\0":
        mend = msg('the file is damaged or was saved as UTF-16 ("Unicode" in Notepad); save it as UTF-8')
    else:
        mend = msg("delete it, or type the line again; such characters come with pasted text")
    return Finding(text.span(*found.span()), message, mend)
