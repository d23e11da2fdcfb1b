"""Those who watch the player in a simulate script, and the step that changes one."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from chronos_cli.pack.records.script_values import read_time
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.pack.schema.section import Name, Section


class ViewerSettings(NamedTuple):
    name: str
    distance: float
    latency: float
    buffer: float
    visible: bool
    culling: str


class DetailLevel(NamedTuple):
    """Up to `within` blocks away, bones at most `depth` below a root move, on every `every`th tick."""

    within: float
    depth: int | None
    every: int
    leaves: bool = True


def read_viewer(viewer: Section) -> ViewerSettings:
    return ViewerSettings(
        name=viewer.text("name"),
        distance=viewer.number("distance"),
        latency=read_time(viewer, "latency"),
        buffer=read_time(viewer, "buffer"),
        visible=viewer.flag("visible"),
        culling=viewer.text("culling"),
    )


class SetViewer(Step):
    """Some of a viewer's settings change."""

    key = "viewer"
    viewer: Name
    changes: Mapping[str, Any]

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        written = entry.section(cls.key)
        settings = read_viewer(written)._asdict()
        name = Name(settings.pop("name"), written.value_span("name"))
        return name, {key: value for key, value in settings.items() if written.has(key)}

    def _written(self) -> object:
        return {"name": self.viewer.text, **self.changes}
