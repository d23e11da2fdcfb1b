"""Fixes for quotes, numbers and units."""

import re
from decimal import Decimal

from chronos_cli.analysis.fixes.site import Site, writing
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.edit import Fix
from chronos_cli.base.message import msg
from chronos_cli.source.edits.outline import outline

_NUMBER = r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?"
_UNITS = {"ms": 1, "毫秒": 1, "s": 1000, "秒": 1000, "t": TICK_MS, "tick": TICK_MS, "ticks": TICK_MS}
_TIME = re.compile(rf"({_NUMBER}) *({'|'.join(_UNITS)})", re.IGNORECASE)
_SCHEMA_UNITS = {"ms": 1, "state-ms": 1, "ticks": TICK_MS}


def needless_quotes(site: Site) -> Fix | None:
    value = site.entry.value if site.entry and site.is_whole_value else None
    if not isinstance(value, str):
        return None
    choices = site.schema.get("enum", [site.schema.get("const")])
    takes_it = site.takes("number") or (site.takes("integer") and "." not in value)
    if site.takes("boolean") and value.lower() in ("true", "false"):
        new = value.lower()
    elif re.fullmatch(_NUMBER, value) and (takes_it or float(value) in choices):
        new = re.sub(r"^(-?)0+(?=[0-9])", r"\1", value)  # Without its quotes, 010 would be 8.
    else:
        return None
    return _retyped(site, new, safe=True)


def with_unit(site: Site) -> Fix | None:
    found = _TIME.fullmatch(str(site.entry.value)) if site.entry else None
    unit = _SCHEMA_UNITS.get(site.schema.get("x-unit", ""))
    if not found or not unit or site.is_key:
        return None
    return _retyped(site, f"{(Decimal(found[1]) * _UNITS[found[2].lower()] / unit).normalize():f}", safe=False)


def in_seconds(site: Site) -> Fix | None:
    value = site.entry.value if site.entry and site.is_whole_value else None
    in_ms = _SCHEMA_UNITS.get(site.schema.get("x-unit", "")) == 1
    if not in_ms or not isinstance(value, float) or not (0 < value < TICK_MS and value % 1):
        return None
    return _retyped(site, str(round(value * 1000)), safe=False)


def suggested_number(site: Site) -> Fix | None:
    new = site.diagnostic.suggestion
    if not new or not re.fullmatch(_NUMBER, new):
        return None
    if site.is_whole_value:
        return _retyped(site, new, safe=False)
    return writing(new, [site.edit(site.start, site.end, new)], safe=False)


def swallowed(site: Site) -> Fix | None:
    return _quoted(site, site.start, safe=True)


def switch_word(site: Site) -> Fix | None:
    """A guess, since the pack may rely on the "true" that the server reads today."""
    word = site.typed.rpartition(" ")[2]
    return _quoted(site, site.end - len(word), safe=False)


def _quoted(site: Site, start: int, *, safe: bool) -> Fix:
    typed = site.text.content[start : site.end]
    new = "'" + typed.replace("'", "''") + "'" if '"' in typed or "\\" in typed else f'"{typed}"'
    return Fix(safe, msg("put the whole value in quotes"), (site.edit(start, site.end, new),))


def _retyped(site: Site, new: str, *, safe: bool) -> Fix | None:
    """An anchor stays."""
    assert site.entry
    start, end = site.entry.place[2:]
    if site.text.content[start] in "|>!":
        return None
    if site.text.content[start] == "&":
        start = outline(site.text).at(start, end).body
    return writing(new, [site.edit(start, end, new)], safe=safe)
