"""After any edits, creations and deletions, the diagnostics are those of a cold `validate` on the same text."""

import shutil
from pathlib import Path
from random import Random

import pytest

from chronos_cli import api
from chronos_cli.editor.live_pack import path_of
from chronos_cli.report.diagnostics.data import whole_text
from support.editor import position
from support.mutation import mutate_lines
from support.packs import EXAMPLES

STEPS = 25
CONFIGS = ("", 'ignore = ["unset-variable"]\n', "[server]\nimmunity = 40\n", '[functions]\n"self.dash" = []\n', "[")


def shared_start(first, second):
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(first), len(second)))


class Twins:
    """The server works on `root`. In `twin`, all that is typed is saved at once."""

    def __init__(self, editor, root, twin, random):
        self.editor, self.root, self.twin, self.random = editor, root, twin, random

    def names(self, pattern="**/*.yml"):
        return sorted(path.relative_to(self.twin).as_posix() for path in self.twin.glob(pattern))

    def text(self, name):
        return (self.twin / name).read_bytes().decode()

    def type(self, name, new):
        path = self.root / name
        if path in self.editor.texts:
            old = self.editor.texts[path]
            start = shared_start(old, new)
            kept = shared_start(old[start:][::-1], new[start:][::-1])
            self.editor.write(self.editor.change(path, start, len(old) - kept, new[start : len(new) - kept]))
        else:
            self.editor.open(path, new)
        (self.twin / name).write_bytes(new.encode())

    def put_on_disk(self, name, text):
        if self.root / name in self.editor.texts:
            self.editor.close(self.root / name)
        for path in (self.root / name, self.twin / name):
            path.unlink(missing_ok=True) if text is None else path.write_bytes(text.encode())
        self.editor.notify("workspace/didChangeWatchedFiles", changes=[{"uri": (self.root / name).as_uri(), "type": 2}])

    def step(self):
        random = self.random
        controller = random.choice(self.names("controllers/*.yml") or self.names())
        name = random.choice([controller, random.choice(self.names())])
        text, change = self.text(name), random.choice([self.type, self.type, self.put_on_disk])
        match random.randrange(10):
            case 0 if not name.startswith("client/"):
                self.put_on_disk(name, None)
            case 1:
                saved = self.root / name
                self.put_on_disk(name, saved.read_bytes().decode() if saved.exists() else None)
            case 2 | 3 if controller.startswith("controllers/"):
                parent = random.choice([controller[12:-4], "heir0", "heir1", controller[12:-5]])
                heir = self.text(controller).replace("setting:\n", f"setting:\n  extends: {parent}\n", 1)
                heir = random.choice([heir, heir.partition("\nstate:")[0], heir + "\n["])
                change(f"controllers/heir{random.randrange(2)}.yml", heir)
            case 4:
                change("chronos.toml", random.choice(CONFIGS))
            case 5 | 6:
                old, new = random.choice([("var.", "var.x"), ("00", "0"), ("self.", "self.x"), ("derive", "cancel")])
                change(name, text.replace(old, new, random.randrange(1, 4)))
            case _:
                change(name, mutate_lines(random, text.encode()).decode(errors="ignore"))

    def served(self):
        while True:
            # The answer comes after the checks that are due, unless a change on disk is noticed in between.
            self.editor.request("workspace/symbol", query="\0")
            yield sorted(
                (path.relative_to(self.root), each["code"], *each["range"]["start"].values(), each["message"])
                for path, found in self.editor.diagnostics.items()
                if self.root in path.parents
                for each in found
            )

    def validated(self):
        found = []
        for each in api.validate(api.load(self.twin)):
            path = path_of(each.span.file)
            line = path.read_text("utf-8").split("\n")[each.span.line - 1] if path.exists() else ""
            place = each.span.line - 1, position(line, each.span.column - 1)["character"]
            found.append((path.relative_to(self.twin), each.rule, *place, whole_text(each).replace("-twin", "")))
        return sorted(found)


@pytest.mark.parametrize("example", ["katana", "professions", "three-souls"])
def test_the_diagnostics_are_validates(editor, tmp_path, example):
    # Messages name files, and the server writes a drive's letter in lower case.
    top = Path(str(tmp_path).replace(tmp_path.drive, tmp_path.drive.lower(), 1))
    root, twin = (shutil.copytree(EXAMPLES / example, top / name) for name in ("pack", "pack-twin"))
    twins, rules = Twins(editor, root, twin, Random(example)), set()
    twins.type("chronos.toml", "")
    for _ in range(STEPS):
        for _ in range(twins.random.choice([1, 1, 3])):
            twins.step()
        wanted = twins.validated()
        for _, served in zip(range(20), twins.served(), strict=False):
            if served == wanted:
                break
        assert served == wanted
        rules.update(each[1] for each in wanted)
    assert len(rules) > 4
