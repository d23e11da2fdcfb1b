"""A pack with ordinary mistakes, all at once, is made sound with the first quick fix that each problem offers."""

import shutil
from pathlib import Path

from support.cli import chronos
from support.editor import applied

KATANA = Path(__file__).parents[2] / "packs/katana"
# For each file: what is right, and what was typed in its place.
MISTAKES = {
    "keybinding.yml": [("LEFT_ALT", "LEFT_ATL")],
    "client/katana.yml": [("initial_state: idle", "initial_state: idel"), ("[LOCK, DIRECTION]", "[LOCK，DIRECTION]")],
    "controllers/katana.yml": [
        ("client_controller_id: katana", "client_controller_id: Katana"),
        ("extends: unarmed", "extends: unarmd"),
        ("duration: 700", "duration：700"),
        ("    move_cancel: 600", "\tmove_cancel: 600"),
        ("[stunned]", "[stuned]"),
        ("turnToCone", "turnTocone"),
        ("state_name: attack2", "state_name: atack2"),
        ("group: attack\r\n    # An", " group: attack\r\n    # An"),
        ("buffer_at: 550", "bufer_at: 550"),
        ("var.spirit >= 30", "var.spirt >= 30"),
        ("duration: 2000", "duration: 2s"),
        ("charge: true", "charge:true"),
        ("'BladeWave'", "'BladeWav'"),
        ("controller: arms", "controller: arm"),
        ('"!self.isOnGround()"', "!self.isOnGround()"),
        ("dive(1.5)", "dive（1.5）"),
        ("goto: slash2", "goto: slash22"),
        ("type: AUTO", "type: auto"),
        ("value: dodge", "value: doge"),
    ],
    "scripts/combo.yml": [("state: slash3", "state: slahs3")],
}


def test_quick_fixes_restore_every_byte(editor, tmp_path):
    root, sound = shutil.copytree(KATANA, tmp_path / "太刀"), {}
    for name, mistakes in MISTAKES.items():
        text = sound[root / name] = "\ufeff" + (root / name).read_text("utf-8").replace("\n", "\r\n")
        for right, typed in mistakes:
            assert right in text
            text = text.replace(right, typed, 1)
        (root / name).write_bytes(text.encode())

    for path in sound:
        editor.open(path)
        problems = editor.checked(path)
        for _ in range(2 * len(MISTAKES[path.relative_to(root).as_posix()])):
            if not problems:
                break
            fixes = (
                action
                for problem in problems
                for action in editor.ask("codeAction", path, range=problem["range"], context={"diagnostics": [problem]})
                if not action["title"].startswith(("Ignore", "Create"))
            )
            fix = next(fixes, None)
            assert fix, problems
            text = editor.texts[path]
            problems = editor.replace(path, text, applied(text, fix["edit"]["documentChanges"][0]["edits"]))
        path.write_bytes(editor.texts[path].encode())

    assert {path: editor.texts[path] for path in sound} == sound
    assert chronos("validate", "--strict", str(root)).code == 0
