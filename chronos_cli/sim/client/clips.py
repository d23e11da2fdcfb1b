"""What is known of each clip: from the model, else from the script's `clips`, else by assumption."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from chronos_cli.anim.model import Clip, ClipEvent, Model
from chronos_cli.base.message import msg
from chronos_cli.pack.records.rig import Match
from chronos_cli.sim.client.wearer import Wearer, tell_typos

if TYPE_CHECKING:
    from chronos_cli.anim.rig.matching import MotionDatabase

ASSUMED_LENGTH_MS = 500
# In seconds, of all the clips of one match: 200,000 rows.
LONGEST_MATCH = 10_000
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
        self.model = model
        self._databases: dict[int, MotionDatabase] = {}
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

    def database(self, match: Match, actor: Wearer) -> "MotionDatabase | None":
        if id(match) not in self._databases:
            model, bones = self.model, [bone.text for bone in match.bones]
            clips = [self.state_clip(name, {}) for name in dict.fromkeys(clip.text for clip in match.clips)]
            if model is None or not model.complete or not model.bones.keys() >= {match.root.text, *bones}:
                why = msg("it needs a model with those bones and their pivots")
            elif sum(clip.needed_length(actor) for clip in clips) > LONGEST_MATCH:
                why = msg("its clips are over {limit} seconds long in all", limit=LONGEST_MATCH)
            else:
                from chronos_cli.anim.rig.matching import MotionDatabase

                self._databases[id(match)] = MotionDatabase(
                    model.bones, [each.clip for each in clips], match.root.text, bones, match.weights
                )
                return self._databases[id(match)]
            actor.notice(
                msg("{place}: nothing is matched, and the first clip plays: {why}", place=match.source.span, why=why)
            )
        return self._databases.get(id(match))
