"""A whole model file, held so that it can be written again with other clips."""

import json
from collections.abc import Mapping
from pathlib import PurePosixPath

from chronos_cli.anim.editing.draft import ANIMATIONS, PROJECT, Draft
from chronos_cli.anim.formats.bbmodel import group_names, placeholders_of, signs_of
from chronos_cli.anim.formats.json_file import JsonFile, printable
from chronos_cli.anim.formats.writing.animations import FORMAT_VERSION, Animations
from chronos_cli.anim.formats.writing.new_project import new_project
from chronos_cli.anim.formats.writing.project import Project
from chronos_cli.anim.model import Model, ModelError
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span


def ending_of(file: str) -> str | None:
    return next((ending for ending in (PROJECT, ANIMATIONS) if file.lower().endswith(ending)), None)


class ModelDocument:
    """`model` is what was read from `data`, so the file is known to be sound."""

    def __init__(self, model: Model, data: bytes) -> None:
        self.model = model
        self.data = data
        self.ending = PROJECT if ending_of(model.file) == PROJECT else ANIMATIONS
        root = JsonFile(data, model.file).parse()
        whole = json.loads(root.json_file.whole_text())
        self.placeholders: Mapping[str, str] = placeholders_of(root) if self.ending == PROJECT else {}
        self._layout: Project | Animations = (
            Project(whole, group_names(root), signs_of(root))
            if self.ending == PROJECT
            else Animations(whole, model.bones if model.complete else ())
        )
        self._written = {printable(name): (name, clip) for name, clip in self._layout.clips().items()}

    def draft(self, name: str) -> Draft:
        """Raises `ModelError` for a malformed keyframe."""
        clip = self.model.clips[name]
        if self._written[name][0] != name:
            message = msg('the name of clip "{clip}" holds half of a character', clip=name)
            raise ChronosError(message, Span.of_file(self.model.file), mend=msg("rename that clip in Blockbench"))
        for track in clip.tracks.values():
            if faults := track.faults():
                raise ModelError(faults[0])
        return self._layout.draft(name, clip.length)

    def bytes_of(self, name: str) -> int:
        """What a clip takes when it is written without spaces."""
        return len(self._encode(self._written[name][1]))

    def write(self, drafts: list[Draft], ending: str, *, alone: bool = False) -> bytes:
        """A copy with these clips added or replaced. An `.animation.json` holds no others if they are to be `alone`."""
        layout = self._layout
        if ending == PROJECT and isinstance(layout, Animations):
            replaced = {draft.name for draft in drafts}
            drafts = [*(self.draft(name) for name in self.model.clips if name not in replaced), *drafts]
            layout = new_project(self.model, PurePosixPath(self.model.file).name[: -len(ANIMATIONS)])
        elif ending == ANIMATIONS and isinstance(layout, Project):
            layout = Animations({"format_version": FORMAT_VERSION})
        elif ending == ANIMATIONS and alone:
            layout = Animations({**layout.data, "animations": {}})
        return self._encode(layout.with_clips(drafts))

    def _encode(self, value: object) -> bytes:
        try:
            text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
        except ValueError:
            message = msg("the model holds a number that JSON does not allow, such as NaN")
            raise ChronosError(message, Span.of_file(self.model.file)) from None
        # Half a surrogate pair becomes the escape that it was read from.
        return text.encode(errors="backslashreplace")
