"""What can be done about a diagnostic."""

from collections.abc import Iterator
from contextlib import suppress

from chronos_cli.analysis.fixes.catalog import Fixes
from chronos_cli.base.diagnostic import Diagnostic
from chronos_cli.base.edit import Edit, Fix
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.editor.view import View
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.controller import Controller
from chronos_cli.semantics.names.occurrence import Occurrence, Within
from chronos_cli.source.edits.apply import CannotEditError, offsets, replace
from chronos_cli.source.edits.entries import add_comment
from chronos_cli.source.edits.outline import outline
from chronos_cli.source.edits.paths import set_value

_NEW_DURATION_MS = 500


def actions(view: View, diagnostic: Diagnostic) -> list[Fix]:
    """The likeliest first."""
    pack = view.live.meaning.pack
    # An edit changes characters. Only the editor can choose how they are saved.
    fix = None if diagnostic.rule == "encoding" else Fixes(pack).of(diagnostic)
    found, document = [fix] if fix else [], pack.documents.get(view.inside)
    if document is None or document.readable:
        for offers in (_creations, _ignores):
            with suppress(CannotEditError):
                found += offers(view, diagnostic)
    return found


def _ignores(view: View, diagnostic: Diagnostic) -> Iterator[Fix]:
    if diagnostic.rule != "unused-ignore" and (edits := _comment(view, diagnostic)):
        yield Fix(False, msg('Ignore "{rule}" here', rule=diagnostic.rule), tuple(edits))


def _comment(view: View, diagnostic: Diagnostic) -> list[Edit]:
    """None fits in the middle of text that is quoted or folded over several lines."""
    text, line, comment = view.text, diagnostic.span.line, f"chronos: ignore[{diagnostic.rule}]"
    start = text.line_start(line)
    end = start + len(text.line(line))
    if view.kind == "config":
        return [replace(text, end, end, f"  # {comment}")]
    for node in outline(text).nodes:
        if node.is_scalar and node.start < start < node.end:
            if node.style == "|":
                return [replace(text, end, end, f" // {comment}")]
            return [replace(text, end, end, f"  # {comment}")] if node.end <= end and node.style != ">" else []
    return add_comment(text, start, comment)


def _creations(view: View, diagnostic: Diagnostic) -> Iterator[Fix]:
    if not diagnostic.rule.startswith("unknown-"):
        return
    names, pack = view.meaning.names, view.meaning.pack
    for each in view.names_at(offsets(view.text, diagnostic.span)[0])[:1]:
        if each.kind not in (Kind.STATE, Kind.CLIENT_STATE) or "." in each.name or names.resolve(each):
            continue
        home = names.home(each)
        if home.within is Within.CONTROLLER and each.scope.within is not Within.MYTHIC:
            controller = pack.controllers[home.owner]
            edits = set_value(controller.source.node.text, ("state", each.name), _new_state(pack, controller, each))
            yield Fix(False, msg('Create the state "{name}"', name=each.name), tuple(edits))
        elif home.within is Within.CLIENT and home.inner is not None:
            text = pack.clients[home.owner].source.node.text
            edits = set_value(text, (home.inner, "states", each.name), {"animation": each.name})
            title = msg('Create the state "{name}" in the client "{client}"', name=each.name, client=home.owner)
            yield Fix(False, title, tuple(edits))


def _new_state(pack: Pack, controller: Controller, use: Occurrence) -> dict[str, object]:
    """It plays the client state of its own name. Failing that it plays the resting one, so that the pack is sound."""
    client = pack.client_of(controller)
    subs = list(client.subs.values()) if client else []
    sub = next((sub for sub in subs if use.name in sub.states), subs[0] if subs else None)
    played = use.name if sub is None or use.name in sub.states else sub.initial_state
    return {"controller": sub.name if sub else "main", "state_name": played, "duration": _NEW_DURATION_MS}
