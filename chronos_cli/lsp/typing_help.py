"""Completion, signature help and hover."""

import re

from lsprotocol import types

from chronos_cli.editor.completion import Sort, completions
from chronos_cli.editor.hover import Paragraph, hover
from chronos_cli.editor.signatures import call_help
from chronos_cli.lsp.requests import view_of
from chronos_cli.lsp.server import Server
from chronos_cli.report.tables import as_markdown

_ICONS = {
    Sort.KEY: types.CompletionItemKind.Property,
    Sort.WORD: types.CompletionItemKind.Value,
    Sort.NAME: types.CompletionItemKind.Reference,
    Sort.FUNCTION: types.CompletionItemKind.Function,
    Sort.VARIABLE: types.CompletionItemKind.Variable,
    Sort.KEYWORD: types.CompletionItemKind.Keyword,
}


def register(server: Server) -> None:
    server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([".", "'", '"', "[", "="]))(_completion)
    server.feature(types.TEXT_DOCUMENT_SIGNATURE_HELP, types.SignatureHelpOptions(["(", ","]))(_signature_help)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)


def _completion(ls: Server, params: types.CompletionParams) -> types.CompletionList:
    view = view_of(ls, params.text_document, is_urgent=True)
    if view is None:
        return types.CompletionList(False, [])
    start, end, choices = completions(view, ls.documents.offset(view.text, params.position))
    place = ls.documents.range(view.text, view.text.span(start, end))
    items = [
        types.CompletionItem(
            label, kind=_ICONS[sort], detail=detail, documentation=about, text_edit=types.TextEdit(place, text or label)
        )
        for label, sort, detail, about, text in choices
    ]
    return types.CompletionList(False, items)


def _signature_help(ls: Server, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    view = view_of(ls, params.text_document, is_urgent=True)
    found = call_help(view, ls.documents.offset(view.text, params.position)) if view else None
    if found is None:
        return None
    parameters = list(map(types.ParameterInformation, found.parameters))
    return types.SignatureHelp([types.SignatureInformation(found.label, parameters=parameters)], 0, found.active)


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    view = view_of(ls, params.text_document)
    paragraphs = hover(view, ls.documents.offset(view.text, params.position)) if view else []
    if not paragraphs:
        return None
    if types.MarkupKind.Markdown in (ls.can("text_document.hover.content_format") or ()):
        return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(map(_markdown, paragraphs))))
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(each.text for each in paragraphs)))


def _markdown(paragraph: Paragraph) -> str:
    """A name in a pack stays text."""
    if not paragraph.is_aligned:
        return as_markdown(paragraph.text)
    fence = "```" + max(re.findall("`+", paragraph.text), key=len, default="")
    return f"{fence}text\n{paragraph.text}\n{fence}"
