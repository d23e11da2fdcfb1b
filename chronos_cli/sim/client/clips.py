"""What is known of each clip: from the model, else from the script's `clips`, else by assumption."""

from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.anim.model import Clip, ClipEvent, Model
from chronos_cli.base.message import msg
from chronos_cli.sim.client.wearer import Wearer, tell_typos

ASSUMED_LENGTH_MS = 500
END = "end"


class StateClip(NamedTuple):
    """A clip as one state plays it. `marks` is its twin that holds every event, the named ones and the end too."""

    clip: Clip
    marks: Clip
    known: bool

    def needed_length(self, actor: Wearer) -> float:
        """The length in seconds, for a result that depends on it: an assumed one gets a notice."""
        if not self.known and self.clip.name:
            actor.notice(
                msg(
                    'the length of clip "{clip}" is unknown, so it counts as {length} ms; '
                    'give it under "clips" in the script, or add the model',
                    clip=self.clip.name,
                    length=ASSUMED_LENGTH_MS,
                )
            )
        return self.clip.length

    def tell_what_differs(self, actor: Wearer) -> None:
        clip = self.clip
        for key in clip.controls.delays:
            actor.notice(
                msg('the simulator does not wait for the "{key}" of the clip "{clip}"', key=key, clip=clip.name)
            )
        tell_typos(actor, clip.name, clip.controls.typos)


class ClipLibrary:
    def __init__(self, model: Model | None, lengths_ms: Mapping[str, float]) -> None:
        self._clips = {name: Clip(name, length / 1000) for name, length in lengths_ms.items()}
        self._clips.update(model.clips if model else {})
        self._state_clips: dict[tuple[object, ...], StateClip] = {}

    def state_clip(self, name: str, named: Mapping[str, float], *, once: bool = False) -> StateClip:
        """`named` are events at fractions of the clip. Played `once`, a loop gives the events of one lap."""
        key = (name, once, *named.items())
        if key not in self._state_clips:
            known = name in self._clips
            clip = self._clips[name] if known else Clip(name, ASSUMED_LENGTH_MS / 1000)
            events = [*clip.events, *(ClipEvent(at * clip.length, "named", event) for event, at in named.items())]
            if known and not clip.loops:
                events.append(ClipEvent(clip.length, END, name))
            marks = Clip(name, clip.length, clip.loops and not once, tuple(events), clip.tracks, clip.controls)
            self._state_clips[key] = StateClip(clip, marks, known)
        return self._state_clips[key]
