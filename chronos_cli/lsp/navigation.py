"""Definition, references and symbols."""

from collections.abc import Iterator

from lsprotocol import types

from chronos_cli.base.name_kind import Kind
from chronos_cli.base.span import Span
from chronos_cli.editor.navigation import Symbol, definitions, file_symbols, pack_symbols, references
from chronos_cli.editor.texts import texts_of
from chronos_cli.editor.view import View
from chronos_cli.lsp.requests import view_of
from chronos_cli.lsp.server import Server
from chronos_cli.pack.pack import Pack

# Only kinds that the oldest editors know.
_ICONS = {
    Kind.STATE: types.SymbolKind.Function,
    Kind.CLIENT_STATE: types.SymbolKind.Method,
    Kind.CONTROLLER: types.SymbolKind.Class,
    Kind.CLIENT: types.SymbolKind.Class,
    Kind.SUB_CONTROLLER: types.SymbolKind.Namespace,
    Kind.CHAIN: types.SymbolKind.Namespace,
    Kind.VARIABLE: types.SymbolKind.Variable,
    Kind.PARAMETER: types.SymbolKind.Variable,
}


def register(server: Server) -> None:
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_REFERENCES)(_references)
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_document_symbols)
    server.feature(types.WORKSPACE_SYMBOL)(_workspace_symbols)


def _definition(ls: Server, params: types.DefinitionParams) -> list[types.Location]:
    view = view_of(ls, params.text_document)
    return _locations(ls, view, definitions(view, ls.documents.offset(view.text, params.position))) if view else []


def _references(ls: Server, params: types.ReferenceParams) -> list[types.Location]:
    view = view_of(ls, params.text_document)
    if view is None:
        return []
    offset = ls.documents.offset(view.text, params.position)
    return _locations(ls, view, references(view, offset, params.context.include_declaration))


def _locations(ls: Server, view: View, spans: list[Span]) -> list[types.Location]:
    text_of = texts_of(view.meaning.pack)
    return [ls.documents.location(text_of, span) for span in spans]


def _document_symbols(
    ls: Server, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation] | None:
    view = view_of(ls, params.text_document)
    if view is None:
        return None
    if ls.can("text_document.document_symbol.hierarchical_document_symbol_support"):
        return [_nested(ls, view, symbol) for symbol in file_symbols(view)]
    return list(_flat(ls, view.meaning.pack, file_symbols(view)))


def _workspace_symbols(ls: Server, params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
    ls.inbox.work_while_quiet()
    meanings = [live.meaning for live in ls.packs.by_root.values()]
    return [each for meaning in meanings for each in _flat(ls, meaning.pack, pack_symbols(meaning, params.query))]


def _nested(ls: Server, view: View, symbol: Symbol) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        name=symbol.name,
        kind=_icon(symbol),
        range=ls.documents.range(view.text, symbol.whole),
        selection_range=ls.documents.range(view.text, symbol.span),
        children=[_nested(ls, view, child) for child in symbol.children],
    )


def _flat(ls: Server, pack: Pack, symbols: list[Symbol]) -> Iterator[types.SymbolInformation]:
    text_of = texts_of(pack)
    pending: list[tuple[Symbol, str | None]] = [(symbol, None) for symbol in reversed(symbols)]
    while pending:
        symbol, container = pending.pop()
        location = ls.documents.location(text_of, symbol.span)
        yield types.SymbolInformation(location=location, name=symbol.name, kind=_icon(symbol), container_name=container)
        pending += [(child, symbol.name) for child in reversed(symbol.children)]


def _icon(symbol: Symbol) -> types.SymbolKind:
    return _ICONS.get(symbol.kind, types.SymbolKind.Constant)
