"""The fix for a state that an earlier one always wins over."""

from chronos_cli.analysis.fixes.site import Site
from chronos_cli.base.edit import Fix
from chronos_cli.source.edits.entries import move_entry


def above_its_rival(site: Site) -> Fix | None:
    entry, mend = site.entry, site.diagnostic.mend
    if not entry or not mend or not site.is_key or mend.values["earlier"] not in entry.owner:
        return None
    return Fix(False, mend, tuple(move_entry(site.text, entry.place, entry.owner.places[mend.values["earlier"]])))
