"""What the thing under the pointer means."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chronos_cli.analysis.timings.controller import controller_timings
from chronos_cli.analysis.timings.forms import attack_timing, cast_timing
from chronos_cli.analysis.timings.frame_data import Timings
from chronos_cli.anim.model import Model
from chronos_cli.aria.parsing.lexer import NAME
from chronos_cli.base.clock import first_tick_at
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.editor import models
from chronos_cli.editor.cursor import MARK, Cursor, cursor_at
from chronos_cli.editor.schemas import applying, below, description_of, said, words_of
from chronos_cli.editor.scripts import InScript, functions_of, script_at
from chronos_cli.editor.signatures import label_of
from chronos_cli.editor.view import View
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.controller import Controller
from chronos_cli.report.terminal import pad, safe, width
from chronos_cli.report.timings import words
from chronos_cli.semantics.names.occurrence import Occurrence, Within
from chronos_cli.source.edits.spelling import spelt


class Paragraph(NamedTuple):
    """Plain text. That which `is_aligned` needs letters of one width."""

    text: str
    is_aligned: bool = False


def hover(view: View, offset: int) -> list[Paragraph]:
    for each in view.names_at(offset):
        if found := list(_of_name(view, each)):
            return found
    cursor = cursor_at(view, offset)
    if cursor is None or cursor.word == MARK:
        return []
    if (here := script_at(cursor)) and not here.placed.script.text.replace(MARK, "").replace(".", "").isdigit():
        return list(_of_function(cursor, here))
    word = cursor.word.replace(MARK, "")
    clips = list(_of_clips([word], models.models_at(cursor))) if models.names_a_clip(cursor) else []
    return clips or list(_of_key(cursor, word))


def _of_name(view: View, occurrence: Occurrence) -> Iterator[Paragraph]:
    pack = view.meaning.pack
    symbols = sorted(view.meaning.names.resolve(occurrence), key=lambda each: each.home.owner != occurrence.scope.owner)
    for kind, home, name in symbols[:1]:
        if kind is Kind.STATE:
            # A state that is inherited runs with the variables of the heir.
            own = pack.controllers.get(occurrence.scope.owner)
            yield from _frame_data(pack, own if own and name in own.states else pack.controllers[home.owner], name)
        elif kind is Kind.SKILL and home.within is Within.FORMS and pack.forms:
            yield from _of_move(Timings("form", "", [cast_timing(pack.forms.skills[name])], [], 0))
        elif kind is Kind.CLIENT_STATE and (state := pack.clients[home.owner].subs[home.inner or ""].leaf(name)):
            for weapon in pack.forms.weapons.values() if pack.forms else ():
                for attack in weapon.attacks.values():
                    if attack.animation and attack.animation.span == occurrence.span:
                        yield from _of_move(Timings("form", "", [attack_timing(attack)], [], 0))
            yield from _of_clips((clip.text for clip in state.clip_names()), models.models_of(pack, home.owner))


def _frame_data(pack: Pack, controller: Controller, name: str) -> Iterator[Paragraph]:
    timings = controller_timings(pack, controller, 0)
    return _of_move(timings._replace(moves=[move for move in timings.moves if move.name == name]))


def _of_move(timings: Timings) -> Iterator[Paragraph]:
    (move,) = timings.moves
    rows = list(zip(words.headings(), words.row(move), strict=True))
    lanes = [(lane.label, f"{lane.bar}  {lane.figures}") for lane in words.lanes(move)]
    cells = max(width(label) for label, _ in (*rows, *lanes))
    for table in filter(None, (rows, lanes)):
        yield Paragraph("\n".join(f"{pad(label, cells)}  {safe(text)}" for label, text in table), is_aligned=True)
    notes = [*words.remarks(move), *words.notes(timings), words.units()]
    yield from (Paragraph(safe(note)) for note in notes)


def _of_clips(names: Iterable[str], worn: list[Model]) -> Iterator[Paragraph]:
    for name in dict.fromkeys(names):
        for model in (model for model in worn if name in model.clips):
            clip = model.clips[name]
            ms = round(clip.length * 1000, 1)
            values = {"name": name, "file": model.file.rpartition("/")[2], "ms": ms, "ticks": first_tick_at(ms)}
            if clip.loops:
                yield Paragraph(safe(msg('clip "{name}" of {file}: {ms} ms ({ticks}t), and it loops', **values)))
            else:
                yield Paragraph(safe(msg('clip "{name}" of {file}: {ms} ms ({ticks}t)', **values)))


def _of_function(cursor: Cursor, here: InScript) -> Iterator[Paragraph]:
    if here.tokens and here.tokens[-1][0] == NAME:
        name = here.tokens[-1][1].replace(MARK, "")
        if signature := functions_of(cursor.meaning.pack, here.placed.side, here.receiver).get(name):
            yield Paragraph(label_of(name, signature), is_aligned=True)


def _of_key(cursor: Cursor, word: str) -> Iterator[Paragraph]:
    schemas = applying(below(cursor.schemas, word), None) if cursor.is_key else cursor.schemas
    if description := description_of(schemas):
        yield Paragraph(description)
        if (choices := words_of(schemas)) and choices != [True, False]:
            yield Paragraph(str(msg("one of: {choices}", choices=choices)))
        if (default := said(schemas, "default")) is not None:
            yield Paragraph(str(msg("default: {value}", value=spelt(default))))
