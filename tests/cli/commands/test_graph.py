import html
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from chronos_cli.game.reserved import RESERVED
from chronos_cli.report.terminal import safe
from support.awkward import NAMES, awkward_pack, key, move, pack_text
from support.cli import chronos
from support.packs import EXAMPLES

needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz's dot is not installed")


def arrows(*arguments):
    """Each as the first lines of its two boxes, with its label between them."""
    text = chronos("graph", "--force", *arguments).out
    text = re.sub(r"#(\d+);", lambda found: html.escape(chr(int(found[1]))), text)
    boxes = {id_: label.split("<br>")[0] for id_, label in re.findall(r'(n\d+)\(?\["(.*)"\]', text)}
    found = re.findall(r'(n\d+) [-.=]+>(?:\|"(.*)"\|)? (n\d+)', text)
    return [
        (boxes[source], html.unescape(label.replace("<br>", " ")), boxes[target]) for source, label, target in found
    ]


def drawn(*arguments):
    dot = chronos("graph", "--force", "--format", "dot", *arguments).out
    svg = subprocess.run(["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True).stdout
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_a_combo_shows_inputs_loops_and_scripts():
    assert {
        ("slash1", "MOUSE_CLICK RIGHT", "thrust"),
        ("no move", "ACTION SNEAK and MOUSE_CLICK LEFT", "dive"),
        ("dive", "FORCE", "land"),
        ("iai", "AUTO", "sheathe"),
        ("thrust", "goto MOUSE_CLICK LEFT", "slash2"),
        ("slash3", "back MOUSE_CLICK LEFT", "slash1"),
        ("action.damage", "tryEnterControlledState", "stagger"),
    } <= set(arrows(EXAMPLES / "katana", "--controller", "katana"))


def test_named_chains_and_states_that_scripts_enter(pack_folder):
    script = "self.forceEnterStateFromRoot('b')\nself.tryEnterState(var.next)"
    states = {"a": move(execute={"x": {"expression": script}}), "b": move(), "c": move()}
    pack_folder(pack_text(states, {"a": key("a"), "b": key("b")}, combo_chains={"skills": {"c": key("c")}}))
    assert arrows()[2:] == [
        ("skill", "", "c"),
        ("a", "forceEnterStateFromRoot", "b"),
        ("a", "tryEnterState", "a state that the script works out"),
    ]


def test_a_client_shows_priorities_drivers_and_clips(pack_folder):
    states = {"run": {}, "walk": {"to": {"*": "stop"}}, "act": {"in": {"run": "skid"}}, "rest": {}}
    client = {
        "main": {
            "initial_state": "rest",
            "states": {name: {"animation": name, **keys} for name, keys in states.items()},
        }
    }
    pack_folder(pack_text({"a": move()}, {"a": key("a")}, client))
    assert arrows("--client", "hero") == [
        ("first true", "1. speed > 0 && sprinting", "run"),
        ("first true", "2. speed > 0.1", "walk"),
        ("first true", "otherwise", "rest"),
        ("server", "sword/a", "act"),
        ("walk", "to: stop", "any state"),
        ("run", "in: skid", "act"),
    ]


def test_the_extended_dialect_shows_groups_and_transitions():
    assert {
        ("start", "", "ground"),
        ("air", "starts in", "leap"),
        ("ground", "2. !on_ground", "fall"),
        ("land", "5. exit_time 0.8", "move"),
    } <= set(arrows(EXAMPLES / "locomotion", "--client", "walker"))


def test_each_reserved_state_has_a_condition_of_its_own():
    assert len({state.shown for state in RESERVED.values()}) == len(RESERVED)
    assert RESERVED["shield_block_left"].shown == "using: left, shield"


@needs_dot
def test_dot_draws_every_name_as_it_is(pack_folder):
    pack_folder(awkward_pack())
    combos, client = drawn("--controller", "sword"), drawn("--client", "hero")
    for name in map(safe, NAMES):
        assert {name, f"KEY_PRESS {name}"} <= set(combos)
        assert {name, f"in: {name}", f'sub-controller "{name}"'} <= set(client)


@needs_dot
def test_dot_draws_a_name_of_any_length(pack_folder):
    pack_folder(pack_text({"a": move()}, {"a": key("x" * 50_000)}))
    assert "KEY_PRESS " + "x" * 189 + "…" in drawn()


def test_mermaid_labels_hold_no_syntax(pack_folder):
    pack_folder(awkward_pack())
    labels = re.findall(r'n\d+\["(.*)"\]', chronos("graph", "--force").out)
    assert [re.sub(r"#(\d+);", lambda found: chr(int(found[1])), label) for label in labels] == list(map(safe, NAMES))
    assert all(
        re.fullmatch(r"(?:[\w ,/“”（）、，：；]|#\d+;)+", label) and "direction " not in label for label in labels
    )
