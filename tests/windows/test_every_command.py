import asyncio
import json
import subprocess
from importlib import import_module

import aiohttp
import pytest

from chronos_cli.cli.app import COMMANDS
from support.cli import chronos
from support.editor import Editor

# For each command: the example pack that it runs in, the rest of its line, and words that it prints.
RUNS = {
    "init": ("starter", "../新包 --template katana --lang zh-CN", "../新包"),
    "validate": ("duel", "--strict", "no problems"),
    "simulate": ("duel", "scripts/tr*.yml --html 页面.html --junit report.xml", "hit"),
    "timings": ("duel", "--controller katana", "slash1"),
    "graph": ("starter", "--controller sword", "slash1"),
    "reload": ("starter", "--against .", "sword"),
    "explore": ("starter", "--write 探索", "slash1"),
    "rename": ("starter", "controller sword 太刀", "controllers/太刀.yml"),
    "clip list": ("duel", "models/ronin.bbmodel", "walk"),
    "clip check": ("duel", "--controller katana", "no problems"),
    "clip compress": ("duel", "models/ronin.bbmodel -o 小.bbmodel", "小.bbmodel"),
    "clip retarget": ("duel", "models/ronin.bbmodel --to models/knight.bbmodel -o 新.animation.json", "新.animation"),
    "clip bake": ("locomotion", "scripts/slope.yml --name 爬坡 -o 新.bbmodel", "爬坡"),
    "explain": ("starter", "shadowed-state", "shadowed-state"),
    "schema": ("starter", "controller", '"properties"'),
    "eval": ("starter", '"太"+"刀"', "太刀"),
}
WITH_THEIR_OWN_TEST = {"lsp", "balance", "play"}


def test_no_command_is_left_out():
    groups = {name: getattr(import_module(f"chronos_cli.cli.commands.{name}"), "COMMANDS", [""]) for name in COMMANDS}
    assert {f"{name} {part}".strip() for name in groups for part in groups[name]} == {*RUNS, *WITH_THEIR_OWN_TEST}
    assert all(f"test_{name}" in globals() for name in WITH_THEIR_OWN_TEST)


@pytest.mark.parametrize("command", RUNS)
def test_command(program, example, command):
    template, rest, words = RUNS[command]
    done = subprocess.run([*program, *command.split(), *rest.split()], cwd=example(template), capture_output=True)
    assert done.returncode == 0, done
    assert words in (done.stdout + done.stderr).decode()


def test_lsp(program, example):
    sword = example("starter") / "controllers/sword.yml"
    with Editor(program=program) as editor:
        editor.open(sword)
        assert editor.checked(sword) == []
        assert [each["code"] for each in editor.replace(sword, "duration: 600", "duration: [600]")] == ["wrong-type"]
        (client := sword.parents[1] / "client/hero.yml").write_text("a: '")
        editor.await_codes(client, ["yaml-syntax"])


def test_balance(program, example):
    """Enough duels for two workers, which must give what one process gives."""
    pack = example("duel")
    line = ["balance", pack, "--controller", "katana", "--controller", "spear", "--seconds", "1", "--duels", "24"]
    line += ["--format", "json"]
    done = subprocess.run([*program, *line, "--jobs", "2"], capture_output=True)
    assert done.returncode == 0, done
    assert json.loads(done.stdout) == chronos(*line, "--jobs", "1").json


def test_play(program, example):
    pack = example("starter")

    async def play(address):
        async with aiohttp.ClientSession() as client, asyncio.timeout(120):
            assert "chronos play" in await (await client.get(address)).text()
            socket = await client.ws_connect(address.replace("/?", "/socket?"))
            await socket.send_json({"type": "away", "away": False})
            while (await socket.receive_json()).get("tick", 0) < 3:
                pass
            (pack / "setting.yml").write_text("a: '")
            while "setting.yml" not in await socket.receive_str():
                pass

    with subprocess.Popen([*program, "play", pack, "--no-browser"], stdout=subprocess.PIPE) as process:
        try:
            asyncio.run(play(process.stdout.readline().decode().strip()))
        finally:
            process.terminate()
