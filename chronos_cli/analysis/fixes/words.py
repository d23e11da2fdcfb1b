"""Fixes that put the right name, key or word in the place of a wrong one."""

import re

from chronos_cli.analysis.fixes.site import Site, writing
from chronos_cli.base.edit import Edit, Fix
from chronos_cli.base.message import msg
from chronos_cli.base.suggest import OneOfSeveral
from chronos_cli.source.edits.entries import remove_entry
from chronos_cli.source.edits.scalars import Stretch, rename_key, replace_inside, replace_value
from chronos_cli.source.edits.spelling import stays_text
from chronos_cli.source.tree import Map

_QUOTED = re.compile(r"""((?:\\?['"])*+)(.*?)((?:\\?['"])*)""", re.DOTALL)
_NEEDS_NO_QUOTES = re.compile(r"\w[\w./-]*")
_SCRIPT_SLIPS = {r"else\s+if": "elif", "=": "==", ",": ""}


def near_match(site: Site) -> Fix | None:
    return _suggested(site, safe=False)


def letter_case(site: Site) -> Fix | None:
    """For a rule whose suggestions are all fixed words."""
    same = site.typed.strip("'\"").casefold() == (site.diagnostic.suggestion or "").casefold()
    return _suggested(site, safe=True) if same else None


def letter_case_of_choice(site: Site) -> Fix | None:
    """A name is no fixed word: the owner may have meant another."""
    mend = site.diagnostic.mend
    is_fixed = "enum" in site.schema or "const" in site.schema or (mend and "words" in mend.values)
    return letter_case(site) if is_fixed else None


def renamed_key(site: Site) -> Fix | None:
    return _suggested(site, safe=True)


def misspelt_inside(site: Site) -> Fix | None:
    """The diagnostic is at a section, and its advice names the misspelt key in it."""
    mend, section = site.diagnostic.mend, site.entry and site.entry.value
    if not mend or not isinstance(section, Map) or "written" not in mend.values:
        return None
    key = str(mend.values["key"])
    return writing(key, rename_key(site.text, section.places[str(mend.values["written"])], key), safe=False)


def outdated_key(site: Site) -> Fix | None:
    if not site.entry or site.entry.path[-1] != "stateName":
        return None
    return Fix(False, msg("remove it"), tuple(remove_entry(site.text, site.entry.place)))


def script_slip(site: Site) -> Fix | None:
    new = next((new for slip, new in _SCRIPT_SLIPS.items() if re.fullmatch(slip, site.typed)), None)
    if new is None:
        return None
    title = msg('write "{name}"', name=new) if new else msg("remove it")
    return Fix(False, title, (site.edit(site.start, site.end, new),))


def _suggested(site: Site, *, safe: bool) -> Fix | None:
    new = site.diagnostic.suggestion
    if not new or isinstance(new, OneOfSeveral):
        return None
    edits = _respelt(site, new)
    return writing(new, edits, safe=safe) if edits else None


def _respelt(site: Site, new: str) -> list[Edit]:
    entry, parts = site.entry, _QUOTED.fullmatch(site.typed)
    if not entry or not parts:
        return []
    old, start, end = parts[2], site.start + parts.end(1), site.start + parts.start(3)
    if site.is_key:
        # A key also stands for a value that is too long to underline, or is not written.
        named = site.diagnostic.message.values.values()
        if new in entry.owner or (named and not any(old in str(value) for value in named)):
            return []
    elif isinstance(entry.value, dict | list):
        return []
    if old == new:  # Only stray quotes are wrong, so they must not be kept.
        return replace_value(site.text, entry.place, new) if site.is_yaml and site.is_whole_value else []
    is_bare = re.fullmatch(r"[^\s&*!|>'\"\\][^\r\n'\"\\]*", old)
    if not site.is_yaml and site.is_key and not parts[1] and not re.fullmatch(r"[\w-]+", new, re.ASCII):
        return [site.edit(start, end, f'"{new}"')]
    if not site.is_yaml or (is_bare and _NEEDS_NO_QUOTES.fullmatch(new) and stays_text(new, is_key=site.is_key)):
        return [site.edit(start, end, new)]
    if site.is_key:
        return rename_key(site.text, entry.place, new)
    if site.is_whole_value:
        return replace_value(site.text, entry.place, new)
    earlier = site.text.content.count(old, entry.place[2], start)
    found = [each.span() for each in re.finditer(re.escape(old), str(entry.value))]
    if len(found) != site.text.content.count(old, *entry.place[2:]):
        return []
    return replace_inside(site.text, entry.place, [Stretch(*found[earlier], new)])
