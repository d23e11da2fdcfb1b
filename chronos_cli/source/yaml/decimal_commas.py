"""`0,2`, where `0.2` was meant."""

import re

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.source.tree import Text

_DECIMAL = r"(-?[0-9]+)[,，。．]([0-9]+)"
_THOUSANDS = r"-?[1-9][0-9]{0,2}(?:[,，][0-9]{3})+"
_LONGEST_NUMBER = 30


def decimal_comma(typed: str, span: Span) -> Finding | None:
    if re.fullmatch(_THOUSANDS, typed):
        number, mend = re.sub("[,，]", "", typed), msg("write the number without commas")
    elif found := re.fullmatch(_DECIMAL, typed):
        number, mend = f"{found[1]}.{found[2]}", msg('write the decimal point as "."')
    else:
        return None
    return Finding(span, msg('"{typed}" is not read as one number', typed=typed), mend, number)


def split_number(text: Text, key_start: int, key_end: int) -> Fault | None:
    """Inside braces, `{speed: 1,5}` is a speed of 1 and a key `5` with no value, which the server drops."""
    before = re.compile(r": +(-?[0-9]+,)\Z").search(text.content, max(0, key_start - _LONGEST_NUMBER), key_start)
    if not before or text.content.startswith(":", key_end):
        return None
    finding = decimal_comma(text.content[before.start(1) : key_end], text.span(before.start(1), key_end))
    return finding and Fault("wrong-type", finding)
