"""What can be started from a file, and the run of a simulate script."""

from typing import NamedTuple

from chronos_cli.base.message import Message, msg
from chronos_cli.base.system_names import from_system
from chronos_cli.editor.live_pack import LivePack, encoded
from chronos_cli.editor.view import View
from chronos_cli.loader import PackLoader
from chronos_cli.pack.pack import Pack
from chronos_cli.workspace.layout import id_of
from chronos_cli.workspace.overlay import Overlay

RUN_SCRIPT, PLAY_CONTROLLER = "chronos.runScript", "chronos.playController"


class Lens(NamedTuple):
    """It stands above the file's first line."""

    title: Message
    command: str
    arguments: list[str]


class Outcome(NamedTuple):
    ok: bool
    summary: str
    details: str


def lenses(view: View) -> list[Lens]:
    if view.kind == "script":
        return [Lens(msg("Run this script"), RUN_SCRIPT, [from_system(str(view.path))])]
    if view.kind == "controller":
        root = from_system(str(view.live.root))
        return [Lens(msg("Play this controller"), PLAY_CONTROLLER, [root, id_of(view.inside)])]
    return []


def run_script(view: View) -> Outcome:
    """Unsaved text counts. Raises `ChronosError` if the script cannot be played."""
    from chronos_cli.report.diagnostics.data import render_short
    from chronos_cli.report.playback.outcomes import outcome_message, render_failures, render_outcome
    from chronos_cli.report.terminal import PLAIN, safe
    from chronos_cli.scenario.staging import Staging, UnsoundError

    staging, name = Staging(loaders={view.live.root: _UnsavedLoader(view.live)}), view.inside
    try:
        playback = staging.from_file(view.path, encoded(view.text.content))
    except UnsoundError as error:
        return Outcome(
            False, render_outcome(name, False, error.message, PLAIN).strip(), render_short(error.diagnostics)
        )
    playback.finish()
    details = render_failures(playback, staging.texts) + "".join(f"{safe(each)}\n" for each in playback.notices)
    return Outcome(playback.ok, render_outcome(name, playback.ok, outcome_message(playback), PLAIN).strip(), details)


class _UnsavedLoader(PackLoader):
    def __init__(self, live: LivePack) -> None:
        super().__init__(live.root, with_scripts=False)
        self._unsaved = live.unsaved

    def load(self, overlay: Overlay | None = None, *, reread: bool = True, recovers: bool = True) -> Pack:
        return super().load({**self._unsaved, **(overlay or {})}, reread=reread, recovers=recovers)
