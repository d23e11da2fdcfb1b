"""The server itself, in this process."""

import gc
from types import SimpleNamespace

from lsprotocol import types

from chronos_cli.lsp import typing_help
from chronos_cli.lsp.server import Server


def test_a_completion_is_sent_before_garbage_is_collected(tmp_path):
    server, collecting = Server(None), []
    typing_help.register(server)
    server.protocol.set_writer(SimpleNamespace(write=lambda _: collecting.append(gc.isenabled())))
    server.protocol.handle_message(types.InitializeRequest(0, types.InitializeParams(types.ClientCapabilities())))
    file = types.TextDocumentIdentifier((tmp_path / "a.yml").as_uri())
    server.protocol.handle_message(types.CompletionRequest(1, types.CompletionParams(file, types.Position(0, 0))))
    assert (collecting, gc.isenabled()) == ([True, False], True)
