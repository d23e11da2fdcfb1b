from pathlib import Path

import pytest

from support.cli import chronos
from support.edited_pack import CLIENT, SCRIPT, SWORD
from support.editor import Editor, applied, covered, path_of, position


def labels(editor, path, marked):
    return [item["label"] for item in editor.ask("completion", path, marked)["items"]]


def read(editor, path):
    return editor.texts.get(path) or path.read_bytes().decode()


def places(editor, locations):
    paths = [path_of(each["uri"]) for each in locations]
    return [
        (path.name, covered(read(editor, path), each["range"])) for path, each in zip(paths, locations, strict=True)
    ]


def apply(editor, edit):
    """Open files stay unsaved."""
    for change in edit["documentChanges"]:
        if change.get("kind") == "rename":
            path_of(change["oldUri"]).rename(path_of(change["newUri"]))
        elif (path := path_of(change["textDocument"]["uri"])) in editor.texts:
            editor.replace(path, editor.texts[path], applied(editor.texts[path], change["edits"]))
        else:
            path.write_bytes(applied(read(editor, path), change["edits"]).encode())


def actions(editor, path, diagnostic):
    found = editor.ask("codeAction", path, range=diagnostic["range"], context={"diagnostics": [diagnostic]})
    return {action["title"]: action["edit"] for action in found}


def test_completion_replaces_the_half_typed_word(editor, sword):
    editor.replace(sword, "    speed: 2", "    spe")
    items = editor.ask("completion", sword, "    spe|")["items"]
    (item,) = (item for item in items if item["label"] == "speed")
    assert "How fast" in item["documentation"]
    assert applied(editor.texts[sword], [item["textEdit"]]) == SWORD.replace("speed: 2", "speed: ")


def test_signature_help_follows_the_commas(editor, sword):
    found = editor.ask("signatureHelp", sword, "dash(1, |0.5")
    (signature,) = found["signatures"]
    assert signature["label"].startswith("dash(")
    assert found["activeParameter"] == 1
    assert signature["parameters"][1]["label"] in signature["label"]


def test_hover_is_markdown_in_which_names_stay_text(editor, sword):
    editor.replace(sword, "  dodge:", "  '```<b>':")
    contents = editor.ask("hover", sword, "<b|>")["contents"]
    assert contents["kind"] == "markdown"
    assert contents["value"].startswith("``````text\nmove")
    assert editor.ask("hover", sword, "# The fi|rst") is None


def test_definition_and_references_cross_files_and_enter_scripts(editor, sword):
    assert places(editor, editor.ask("definition", sword, "swi|ng")) == [("hero.yml", "swing")]
    assert places(editor, editor.ask("definition", sword, "id: he|ro")) == [("hero.yml", "")]
    assert places(editor, editor.ask("definition", sword, "eva|de")) == [("keybinding.yml", "evade")]
    for with_definition in (True, False):
        found = editor.ask("references", sword, "!= '斩|击", context={"includeDeclaration": with_definition})
        assert places(editor, found) == [("sword.yml", "斩击")] * (2 + with_definition) + [("slash.yml", "斩击")]


def test_symbols(editor, root, sword):
    symbols = editor.ask("documentSymbol", sword)
    assert [each["name"] for each in symbols] == ["spirit", "斩击", "dodge"]
    assert covered(SWORD, symbols[2]["range"]).endswith("'斩击'\"")
    found = [each["location"] for each in editor.request("workspace/symbol", query="SWg")]
    assert places(editor, [each for each in found if root in path_of(each["uri"]).parents]) == [("hero.yml", "swing")]


def test_rename_changes_unsaved_and_closed_files(editor, root, sword):
    script = root / "scripts/slash.yml"
    script.write_bytes(SCRIPT.replace("\n", "\r\n").encode())
    editor.replace(sword, "# The first", "# 😀\n# The first")
    assert editor.ask("prepareRename", sword, "!= '斩|击")["placeholder"] == "斩击"
    assert editor.ask("prepareRename", sword, "dura|tion") is None
    before = editor.texts[sword]
    apply(editor, editor.ask("rename", sword, "!= '斩|击", newName="cut"))
    assert editor.texts[sword] == before.replace("斩击", "cut")
    assert script.read_bytes() == SCRIPT.replace("斩击", "cut").replace("\n", "\r\n").encode()


def test_a_refused_rename_says_why(editor, sword):
    error = editor.exchange("textDocument/rename", **editor.at(sword, "dod|ge"), newName="a.b")["error"]
    assert (error["code"], "a.b" in error["message"]) == (-32803, True)


def test_renaming_a_client_moves_its_file_and_moving_it_renames_it(editor, root, sword):
    def will_move(old, new):
        files = [{"oldUri": (root / old).as_uri(), "newUri": (root / new).as_uri()}]
        return editor.request("workspace/willRenameFiles", files=files)

    edit = editor.ask("rename", sword, "id: he|ro", newName="英雄")
    assert will_move("client/hero.yml", "client/英雄.yml") is None
    apply(editor, edit)
    assert (root / "client/英雄.yml").read_text("utf-8") == CLIENT
    apply(editor, will_move("client/英雄.yml", "client/hero.yml"))
    assert editor.texts[sword] == SWORD


@pytest.mark.parametrize(
    ("old", "new", "title"),
    [
        ("\ncombo:\n", "\ncombo:\n  guard: {input: {type: MOUSE_CLICK, value: RIGHT}}\n", 'Create the state "guard"'),
        ("state_name: roll", "state_name: tumble", 'Create the state "tumble" in the client "hero"'),
        ("self.dash", "self.dsah", 'Ignore "unknown-function" here'),
        ("[attack]", "[atack] # why", 'Ignore "unknown-group" here'),
    ],
)
def test_an_action_takes_its_diagnostic_away(editor, sword, old, new, title):
    (found,) = editor.replace(sword, old, new)
    apply(editor, actions(editor, sword, found)[title])
    editor.await_codes(sword, [])


def test_hints_are_real_ticks(editor, sword):
    start, end = position(SWORD, 0), position(SWORD, len(SWORD))
    hints = editor.ask("inlayHint", sword, range={"start": start, "end": end})
    found = [(covered(SWORD, {"start": start, "end": each["position"]})[-3:], each["label"]) for each in hints]
    assert found == [("600", "12t"), ("300", "6t"), ("550", "11t"), ("200", "4t"), ("400", "4t")]


def test_scripts_are_coloured(editor, sword):
    legend = editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
    data, line, column, found = editor.ask("semanticTokens/full", sword)["data"], 0, 0, {}
    for lines, columns, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + lines, columns + (0 if lines else column)
        place = {"start": {"line": line, "character": column}, "end": {"line": line, "character": column + length}}
        found[covered(SWORD, place)] = legend[kind]
    wanted = {"// 😀": "comment", "dash": "function", "spirit": "variable", "'斩击'": "string", "&&": "operator"}
    assert wanted.items() <= found.items()
    assert "600" not in found


@pytest.mark.parametrize("form", ["{uri}\ud800.yml", "{uri}%00.yml", "file://[", "{path}\ud800.yml", "{path}\0.yml"])
def test_a_name_that_no_file_can_have_is_of_no_pack(editor, root, form):
    name = form.format(uri=(root / "scripts/a").as_uri(), path=root / "scripts/a")
    assert editor.request("textDocument/codeLens", textDocument={"uri": name}) == []
    refusal = editor.exchange("workspace/executeCommand", command="chronos.runScript", arguments=[name])["error"]
    assert "is not in the scripts folder" in refusal["message"]


def test_a_lens_runs_the_unsaved_script_on_the_unsaved_pack(editor, root, sword):
    def run():
        return editor.request("workspace/executeCommand", command=command["command"], arguments=command["arguments"])

    play = editor.ask("codeLens", sword)[0]["command"]
    folder, controller = play["arguments"]
    assert (play["command"], Path(folder), controller) == ("chronos.playController", root, "sword")
    editor.open(script := root / "scripts/slash.yml")
    command = editor.ask("codeLens", script)[0]["command"]
    assert (command["command"], *map(Path, command["arguments"])) == ("chronos.runScript", script)
    assert run()["ok"]
    editor.replace(script, "at: 100", "at: 900")
    assert "斩击" in run()["details"]
    editor.replace(sword, "duration: 600", "duration: 1000")
    assert run()["ok"]
    editor.replace(sword, "id: hero", "id: nobody")
    assert "unknown-client" in run()["details"]


def test_mythic_files_are_served_with_their_pack(editor, tmp_path, root):
    root = root.rename(tmp_path / "Chronos")
    skills = tmp_path / "MythicMobs/Skills/sword.yml"
    skills.parent.mkdir(parents=True)
    skills.write_text("Wave:\n  Skills:\n  - ccs{s=dodge;d=100} @self\n")
    editor.open(skills)
    (found,) = editor.replace(skills, "dodge", "dodg")
    assert covered(editor.texts[skills], found["range"]) == "dodg"
    assert labels(editor, skills, "s=dod|g") == ["斩击", "dodge"]
    editor.open(sword := root / "controllers/sword.yml", SWORD.replace("dash(1, 0.5)", "castMythicMobSkill('"))
    assert labels(editor, sword, "Skill('|") == ["Wave"]


def test_an_editor_with_no_optional_capability_is_served(root):
    with Editor(capabilities={}) as editor:
        editor.open(sword := root / "controllers/sword.yml")
        assert editor.ask("hover", sword, "dura|tion")["contents"]["kind"] == "plaintext"
        assert places(editor, [each["location"] for each in editor.ask("documentSymbol", sword)])[1][1] == "斩击"
        for uri, edits in editor.ask("rename", sword, "swi|ng", newName="chop")["changes"].items():
            path_of(uri).write_bytes(applied(read(editor, path_of(uri)), edits).encode())
        assert "chop" in (root / "client/hero.yml").read_text("utf-8")
        assert chronos("validate", "--strict", root).code == 0
        editor.close(sword)
        editor.open(sword)
        refusal = editor.exchange("textDocument/rename", **editor.at(sword, "id: he|ro"), newName="x")
        assert "chronos rename" in refusal["error"]["message"]
        assert not [each for each in editor.heard if "id" in each and "method" in each]


def test_a_pack_with_twenty_mistakes_is_made_sound_from_the_editor(editor, root):
    mistakes = {
        "controllers/sword.yml": {
            "  model: knight": "\tmodel: knigt",
            "action:": "action：",
            "    controller: main": "    controller: mian",
            "state_name: swing": "stateName: swing",
            "duration: 600": "duration: 600ms",
            "group: attack": "gruop: attack",
            "start: 300": "start: '300'",
            "at: 200": "at: 0.2",
            "var.spirit += 1 ": "var.spirit += 1； ",
            "self.dash(1, 0.5)": "self.dahs(1， 0.5)",
            "state_name: roll": "state_name: rol",
            "[attack]": "[atack]",
            "var.spirit > 0": "var.spirt > 0",
            "value: LEFT": "value: left",
            "  dodge:\n    input": "  dogde:\n    input",
            "value: evade": "value: evad",
        },
        "client/hero.yml": {"initial_state: idle": "initial_state: idel", "tumble": "tumbel"},
    }
    sound = {root / name: read(editor, root / name) for name in mistakes}
    for name, slips in mistakes.items():
        text = sound[root / name]
        for right, wrong in slips.items():
            assert right in text
            text = text.replace(right, wrong, 1)
        editor.open(root / name, text)
        editor.checked(root / name)
    for _ in range(25):
        offers = (
            edit
            for path in sound
            for found in editor.diagnostics[path]
            for title, edit in actions(editor, path, found).items()
            if not title.startswith(("Ignore", "Create"))
        )
        if edit := next(offers, None):
            apply(editor, edit)
    assert [editor.diagnostics[path] for path in sound] == [[], []]
    assert {path: editor.texts[path].replace("+= 1;", "+= 1") for path in sound} == sound
