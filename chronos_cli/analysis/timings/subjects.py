"""What a pack has frame data for: its controllers and its forms."""

from chronos_cli.analysis.timings.controller import controller_timings
from chronos_cli.analysis.timings.forms import form_timings
from chronos_cli.analysis.timings.frame_data import Timings
from chronos_cli.pack.pack import Pack


def subjects_of(pack: Pack) -> dict[str, list[str]]:
    """The ids of each kind."""
    return {"controller": list(pack.controllers), "form": list(pack.forms.forms) if pack.forms else []}


def timings_of(pack: Pack, kind: str, name: str, max_routes: int) -> Timings:
    if kind == "form" and pack.forms:
        return form_timings(pack.forms, pack.forms.forms[name], max_routes)
    return controller_timings(pack, pack.controllers[name], max_routes)
