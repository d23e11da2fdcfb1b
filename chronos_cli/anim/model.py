"""What a model file holds: a skeleton with cubes, and clips."""

from collections.abc import Callable, Iterable, KeysView, Mapping
from typing import TYPE_CHECKING, NamedTuple, Protocol

from chronos_cli.anim.surfaces import Surfaces, no_surfaces
from chronos_cli.anim.vectors import ZERO, Vector
from chronos_cli.base.diagnostic import ChronosError, Finding
from chronos_cli.base.message import Message

if TYPE_CHECKING:
    from chronos_cli.anim.clips.curve import Curve
    from chronos_cli.anim.molang.runtime import MolangCode

MODEL_LIMIT_BYTES = 256 * 1024 * 1024


class ModelError(ChronosError):
    """A model file, or one keyframe in it, cannot be read."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.message, finding.span, finding.mend)
        self.finding = finding


class Cube(NamedTuple):
    """A box between two corners in the model's space, turned about `origin` in Z, Y, X Euler order.

    It is not `visible` if it is hidden, or any group above it is.
    """

    start: Vector
    end: Vector
    origin: Vector = ZERO
    rotation: Vector = ZERO
    inflate: float = 0.0
    visible: bool = True


class Bone(NamedTuple):
    """A bone at rest, as Blockbench's editor shows it.

    A pose is drawn by adding (-x, -y, z) of its rotation to `rotation`, and (-x, y, z) of its position to `pivot`.
    """

    name: str
    parent: str | None = None
    pivot: Vector = ZERO
    rotation: Vector = ZERO
    cubes: tuple[Cube, ...] = ()


def with_ancestors(names: Iterable[str], skeleton: Mapping[str, Bone]) -> set[str]:
    found: set[str] = set()
    for first in names:
        name: str | None = first
        while name is not None and name not in found:
            found.add(name)
            name = skeleton[name].parent if name in skeleton else None
    return found


class ClipEvent(NamedTuple):
    time: float
    kind: str
    name: str


class BoneTrack(Protocol):
    """One bone's keyframes in one clip. A `rotation_global` is measured against the model, not the parent bone."""

    rotation_global: bool

    def curves(self) -> Mapping[str, "Curve"]:
        """Channel → curve. Raises `ModelError` for the first malformed keyframe."""

    def faults(self) -> list[Finding]:
        """One for each malformed keyframe."""

    def typos(self) -> list[Finding]:
        """Mistakes that are played all the same."""


class ClipControls(NamedTuple):
    """`delays` are the keys of delays that are not played, and `unposed` says what else would move a bone."""

    blend_weight: "MolangCode | None" = None
    time_update: "MolangCode | None" = None
    delays: tuple[str, ...] = ()
    unposed: tuple[Message, ...] = ()
    typos: tuple[Finding, ...] = ()


_PLAIN = ClipControls()


class Clip:
    """One animation. `length` is in seconds, and `events` are in order of time."""

    __slots__ = ("controls", "events", "length", "loops", "name", "tracks")

    def __init__(
        self,
        name: str,
        length: float,
        loops: bool = False,
        events: tuple[ClipEvent, ...] = (),
        tracks: Mapping[str, BoneTrack] | None = None,
        controls: ClipControls = _PLAIN,
    ) -> None:
        self.controls = controls
        self.name = name
        self.length = length
        self.loops = loops
        self.events = tuple(sorted(events, key=lambda event: event.time))
        self.tracks = tracks or {}

    @property
    def bones(self) -> KeysView[str]:
        """The bones that have keyframes, as written."""
        return self.tracks.keys()


class Model(NamedTuple):
    """`bones` lists parents first. Unless `complete`, it holds only the names that clips mention.

    `surfaces` reads the textures and UVs when it is first called, and may raise `ModelError`.
    """

    file: str
    clips: Mapping[str, Clip]
    bones: Mapping[str, Bone]
    complete: bool
    loose_cubes: tuple[Cube, ...]
    surfaces: Callable[[], Surfaces] = no_surfaces
