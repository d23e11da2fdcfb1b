"""The fix for an ignore comment that silences nothing."""

import re

from chronos_cli.analysis.fixes.site import Site, writing
from chronos_cli.base.edit import Fix
from chronos_cli.base.message import msg
from chronos_cli.base.suggest import OneOfSeveral

_NAME = re.compile(r"[^\s,，]+")


def unused_ignore(site: Site) -> Fix | None:
    values, meant = site.diagnostic.message.values, site.diagnostic.suggestion
    opening = site.start + site.typed.index("[") + 1
    names = list(_NAME.finditer(site.text.content, opening, site.end - 1))
    idle = values.get("rules", [values.get("name")])
    assert isinstance(idle, list)
    if meant:
        edits = [site.edit(*name.span(), meant) for name in names if name[0] in idle]
        return None if isinstance(meant, OneOfSeveral) else writing(meant, edits, safe=False)
    if kept := [name[0] for name in names if name[0] not in idle]:
        edit = site.edit(opening, site.end - 1, ", ".join(kept))
    else:
        edit = site.edit(*_whole_comment(site), "")
    return Fix(True, msg("remove the unused ignore"), (edit,))


def _whole_comment(site: Site) -> tuple[int, int]:
    """With its line, if it is alone there. The owner's own words after it stay a comment."""
    text, span = site.text, site.diagnostic.span
    line = text.line(span.line)
    before, after = line[: span.column - 1], line[span.end_column - 1 :]
    if after.lstrip().startswith(("#", "//")):
        return site.start, site.end + len(after) - len(after.lstrip())
    if after.strip():
        return site.start + (2 if site.typed.startswith("//") else 1), site.end
    start, end = site.start - len(before) + len(before.rstrip()), site.end + len(after)
    if before.strip():
        return start, end
    return start, end + (2 if text.content.startswith("\r\n", end) else len(text.content[end : end + 1]))
