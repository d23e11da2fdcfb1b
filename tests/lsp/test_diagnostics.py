import shutil

import pytest

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.loader import PackLoader
from chronos_cli.lsp.server import Server
from chronos_cli.workspace.layout import JOURNAL_FILE
from support.cli import chronos
from support.edited_pack import CLIENT, SWORD, write_edited_pack
from support.editor import Editor, covered, path_of

MISSPELT = (
    "main: {states: {swing: {animation: cut}, roll: {animation: tumble}, idle: {animation: rest}}, x😀斩: 1, bad: 2}"
)


def test_a_mistake_shows_before_it_is_saved_and_goes_when_it_is_fixed(editor, sword):
    (found,) = editor.replace(sword, "state_name: roll", "state_name: rol")
    assert (found["code"], found["severity"], found["source"]) == ("unknown-client-state", 1, "chronos")
    assert covered(editor.texts[sword], found["range"]) == "rol"
    assert 'did you mean "roll"' in found["message"]
    assert editor.replace(sword, "rol\n", "roll\n") == []


def test_a_change_reaches_files_that_are_not_open_and_closing_takes_it_back(editor, root):
    client, sword = root / "client/hero.yml", root / "controllers/sword.yml"
    editor.open(client)
    editor.replace(client, "swing:", "swung:")
    assert editor.codes(sword) == ["unknown-client-state"]
    editor.close(client)
    editor.await_codes(sword, [])


def test_changes_on_disk_are_noticed_without_the_editor(editor, root, sword):
    (root / "client/hero.yml").unlink()
    editor.await_codes(sword, ["unknown-client"])
    (root / "client/hero.yml").write_text(CLIENT)
    editor.await_codes(sword, [])
    (root / "controllers/new.yml").write_text("a: [")
    editor.await_codes(root / "controllers/new.yml", ["yaml-syntax"])
    editor.close(sword)
    for _ in range(1000):  # Windows deletes no folder at a moment when the server is reading it.
        shutil.rmtree(root, ignore_errors=True)
        if not root.exists():
            break
    editor.notify("workspace/didChangeWatchedFiles", changes=[{"uri": root.as_uri(), "type": 3}])
    editor.await_codes(root / "controllers/new.yml", [])


def test_a_file_that_was_never_saved_counts(editor, root, sword):
    editor.replace(sword, "id: hero", "id: other")
    editor.open(root / "client/other.yml", CLIENT)
    editor.await_codes(sword, [])


def test_other_yaml_files_are_left_alone(editor, root, tmp_path):
    others = [tmp_path / "Menus/setting.yml", tmp_path / "notes.yml", root / "license.yml"]
    others += [tmp_path / "cluster/controllers/ingress.yaml", tmp_path / "site/client/openapi.yml"]
    for path in others:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("a: [")
        editor.open(path)
    editor.open(others[1], uri="untitled:Untitled-1")
    editor.open(others[1], uri="file:///c%3A/Users/%E6%88%91/Chronos/controllers/a.yml")
    editor.open(path := root / "client/hero.yml")
    editor.checked(path)
    assert not editor.diagnostics.keys() & others


def test_the_editors_own_spelling_of_a_uri_is_kept(editor, root):
    path = root / "client/hero.yml"
    uri = path.as_uri().replace("hero", "%68ero").replace("%E6", "%e6")
    editor.open(path, uri=uri)
    editor.checked(path)
    assert editor.heard[-1]["params"]["uri"] == uri


def test_only_real_line_ends_end_a_line(editor, root):
    path = root / "controllers/sword.yml"
    editor.open(path, "\ufeff" + SWORD.replace("😀", "😀\u2028          ").replace("\n", "\r\n"))
    (found,) = editor.replace(path, "value: evade", "value: evad")
    assert covered(editor.texts[path], found["range"]) == "evad", found


def test_a_burst_of_keystrokes_is_checked_once(editor, sword):
    editor.heard.clear()
    editor.write(*(editor.change(sword, 2, 2, "x") for _ in range(10)))
    editor.checked(sword)
    assert len([each for each in editor.heard if path_of(each["params"]["uri"]) == sword]) == 1


@pytest.mark.parametrize(
    ("offered", "codec", "unit"), [(None, "utf-16-le", 2), ("utf-8", "utf-8", 1), ("utf-32", "utf-32-le", 4)]
)
def test_columns_are_in_the_agreed_encoding(root, offered, codec, unit):
    def column(text):
        return len(text[: text.index("bad")].encode(codec)) // unit

    path, text = root / "client/hero.yml", "\ufeff" + MISSPELT
    with Editor(capabilities={"general": {"positionEncodings": [offered]}} if offered else {}) as editor:
        assert editor.capabilities["positionEncoding"] == (offered or "utf-16")
        editor.open(path, text)
        assert editor.checked(path)[-1]["range"]["start"] == {"line": 0, "character": column(text)}
        message = editor.change(path, 0, 0, "ze")
        place = {"line": 0, "character": column(text) + 3}
        message["params"]["contentChanges"][0]["range"] = {"start": place, "end": place}
        editor.write(message)
        assert '"badze"' in editor.checked(path)[-1]["message"]


def test_every_pack_of_a_workspace_is_checked_in_the_editors_language(tmp_path):
    paths = [write_edited_pack(tmp_path / name) / "controllers/sword.yml" for name in ("a", "b/plugins/Chronos")]
    for path in paths:
        path.write_text(SWORD.replace("value: evade", "value: evad"), encoding="utf-8")
    with Editor(rootUri=tmp_path.as_uri(), locale="zh-cn", cwd=paths[0].parent) as editor:
        for path in paths:
            editor.await_codes(path, ["unknown-key-id"])
        assert not editor.diagnostics[paths[0]][0]["message"].isascii()
        assert editor.request("shutdown") is None
        editor.notify("exit")
        assert editor.process.wait(60) == 0


def test_lang_comes_before_the_editors_language(root):
    with Editor("--lang=en", locale="zh-CN") as editor:
        editor.open(path := root / "client/hero.yml", "a: [")
        assert editor.checked(path)[0]["message"].isascii()


def test_bad_messages_do_not_end_the_server(editor, sword):
    editor.write(b"{not json", {"method": "textDocument/didChange", "params": {}})
    assert editor.exchange("textDocument/hover", position=3)["error"]["code"] == -32602
    assert editor.exchange("no/suchMethod")["error"]["code"] == -32601
    assert editor.replace(sword, "first", "1st") == []


def test_a_request_with_a_stray_key_a_strange_id_or_no_argument_is_no_bug(editor):
    editor.write({"id": [], "method": "workspace/symbol", "params": {"query": ""}})
    editor.write({"id": "stray", "method": "textDocument/hover", "parameters": {}})
    answer = editor.until(lambda message: "method" not in message)
    assert (answer["id"], answer["error"]["code"]) == ("stray", -32602)
    assert editor.exchange("workspace/executeCommand", command="chronos.runScript")["error"]["code"] == -32803


def test_a_baseline_hides_the_problems_that_it_lists(editor, root):
    sword, config = root / "controllers/sword.yml", root / "chronos.toml"
    sword.write_text(SWORD.replace("value: evade", "value: evad"), encoding="utf-8")
    config.write_text('baseline = "known.json"\n')
    editor.open(sword)
    editor.checked(sword)
    assert (editor.codes(sword), editor.codes(config)) == (["unknown-key-id"], ["bad-value"])
    assert chronos("validate", root, "--write-baseline", root / "known.json").code == 0
    editor.await_codes(sword, [])
    assert [each["code"] for each in editor.replace(sword, "[attack]", "[atack]")] == ["unknown-group"]
    assert editor.codes(config) == []


def test_a_change_that_cannot_be_undone_is_told_once_and_the_pack_is_still_checked(root):
    (root / JOURNAL_FILE).write_text("damaged")
    with Editor("--lang=en") as editor:
        editor.open(sword := root / "controllers/sword.yml")
        assert editor.checked(sword) == []
        editor.notify("textDocument/didSave", textDocument={"uri": sword.as_uri()})
        assert [each["code"] for each in editor.replace(sword, "value: evade", "value: evad")] == ["unknown-key-id"]
        assert editor.request("shutdown") is None
        (told,) = [each["params"] for each in editor.heard if each.get("method") == "window/showMessage"]
    assert told["type"] == 1
    assert "records an unfinished change, but cannot be read\ndelete it" in told["message"]


def test_a_pack_that_cannot_be_loaded_at_all_is_told_and_is_no_bug(root, monkeypatch, caplog):
    def refuse(*_, **__):
        raise ChronosError(msg("the schemas are missing"))

    monkeypatch.setattr(PackLoader, "load", refuse)
    server, told = Server(None), []
    monkeypatch.setattr(server, "window_show_message", told.append)
    server.publisher.schedule([server.packs.add(root)])
    server.inbox.work_while_quiet()
    assert ([each.message for each in told], caplog.text) == (["the schemas are missing"], "")
