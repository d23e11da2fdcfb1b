import pytest

from support.marked_packs import BASE, assert_marks

CASES = {
    "misspelt rules in the config, whatever is selected": (
        BASE,
        """
        --- chronos.toml
        select = ["shadowed-stat"] #! bad-value -> shadowed-state
        ignore = ["unknwon-key"] #! bad-value -> unknown-key
        [severity]
        legacy = "error" #! bad-value -> legacy-key
        """,
    ),
    "select, ignore and severity": (
        """
        --- chronos.toml
        select = ["shadowed-state", "unknown-key"]
        ignore = ["unknown-key"]
        severity = {shadowed-state = "info"}
        --- client/hero.yml
        main:
          initial_state: nope
          states:
            idle: {animation: stand, sped: 2}
            jump: {animation: leap} #! shadowed-state:info
        """,
    ),
    "an unreadable config blames nothing that it might have allowed": (
        """
        --- chronos.toml
        dialect = extended #! toml-syntax
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {fade: {length: 2}}}}
        """,
    ),
    "an alias is blamed once": (
        BASE,
        """
        --- controllers/axe.yml
        setting: {client_controller_id: hero}
        state:
          one: &move {controller: main, state_name: slahs, duration: 90, x: 1} #! unknown-client-state #! unknown-key
          two: *move
        """,
    ),
    "ignore comments": (
        """
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            # chronos: ignore[unknown-key, bad-value] #! unused-ignore
            run: {animation: run, note: x}
            walk: {animation: w, x: 1} # chronos: ignore[unknwon-key] #! unused-ignore -> unknown-key #! unknown-key
            idle: {animation: stand} # chronos: ignore[] #! unused-ignore
            wave: {animation: wave} # chronos: ignore[bad-value, unused-ignore]
        --- client/later.yml
        # chronos: ignore[ignored-file]
        """,
    ),
    "a comment for a rule that did not run is not unused": (
        """
        --- chronos.toml
        ignore = ["unknown-key"]
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: a}}} # chronos: ignore[unknown-key, unknown-animation]
        """,
    ),
    "nor is one whose rule an unreadable file silences": (
        BASE,
        """
        --- client/hero.yml
        main: a: b #! yaml-syntax
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state: {cut: {controller: main, state_name: later, duration: 600}} # chronos: ignore[unknown-client-state]
        """,
    ),
    "old keys under the new schema": (
        BASE,
        """
        --- setting.yml
        schema_version: 3
        default_controller: nothing #! legacy-key:info
        """,
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_marks(case, tmp_path):
    assert_marks(tmp_path, "".join(part.rstrip(" ") for part in CASES[case]))


@pytest.mark.parametrize(
    ("path", "mend"),
    [
        ("client/a.yaml", 'rename it to "a.yml"'),
        ("client/my.youth.YML", 'rename it to "my.youth.yml"'),
        ("client/a.yml.txt", 'rename it to "a.yml"'),
        ("Setting.yml", 'rename it to "setting.yml"'),
        ("professions/old/a.yml", 'move it into "professions"'),
    ],
)
def test_an_ignored_file_is_told_its_name(path, mend, tmp_path):
    (found,) = assert_marks(tmp_path, f"{BASE}--- {path}\na: 1 #! ignored-file\n")
    assert str(found.mend) == mend
