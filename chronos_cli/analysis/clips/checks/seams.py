"""`loop-seam`."""

from collections.abc import Iterator

import numpy as np

from chronos_cli.analysis.clips.checks.figure import Mannequin
from chronos_cli.anim.editing.sampling import INSTANT
from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.pack.records.client import Client

SEAM_BLOCKS = 0.05
_SAMPLES_A_SECOND = 240
_MOST_SAMPLES = 2400


def open_seams(client: Client, figure: Mannequin) -> Iterator[Finding]:
    """Once for each clip, where a state first plays it as a loop."""
    told: set[str] = set()
    for state in (state for sub in client.subs.values() for state in sub.states.values()):
        once = {*state.in_clips.values(), *state.to_clips.values(), *(each.animation for each in state.sequence[:-1])}
        for name in state.clip_names():
            clip = figure.model.clips.get(name.text)
            if clip is None or not clip.loops or clip.length <= INSTANT or name.text in once | told:
                continue
            told.add(name.text)
            ends = figure.in_place(clip, [clip.length - INSTANT, clip.length])
            last, first = figure.skeleton.joints(ends)
            gaps = np.linalg.norm(first - last, axis=-1) * figure.showing(ends).min(axis=0)
            if gaps.max() > SEAM_BLOCKS:
                # A joint that jumps as far inside the clip is meant to move in steps.
                count = min(int(clip.length * _SAMPLES_A_SECOND) + 2, _MOST_SAMPLES)
                inside = figure.skeleton.joints(
                    figure.in_place(clip, np.linspace(0, clip.length - INSTANT, count).tolist())
                )
                gaps *= np.linalg.norm(np.diff(inside, axis=0), axis=-1).max(axis=0) < gaps * 0.3
            if gaps.max() > SEAM_BLOCKS:
                message = msg(
                    'the loop "{clip}" ends with "{bone}" {distance} blocks from where it starts',
                    clip=clip.name,
                    bone=figure.skeleton.names[gaps.argmax()],
                    distance=round(float(gaps.max()), 2),
                )
                yield Finding(name.span, message, msg("in Blockbench, copy the clip's first keyframes to its end"))
