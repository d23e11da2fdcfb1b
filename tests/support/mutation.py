"""Damages the example packs at random: their bytes, their lines, and the values in their trees."""

import json
import re
import shutil
import tomllib

import yaml

from support.cli import chronos
from support.packs import EXAMPLES

PACKS = sorted(path.name for path in EXAMPLES.iterdir() if (path / "client").is_dir())

SIGNS = [sign.encode() for sign in (*"\t\r\n\0 '\"#&*!|>%@.,:-?[]{}\\：，\u3000\u2028\ufeff\x1b", "<<: ", "\n---\n")]
NUMBERS = [0, -1, -2, 1, 2, 0.5, -0.5, 49, 1e-9, 5e-324, 10**9, 10**30, 10**400, float("inf"), float("nan")]
TEXTS = [
    "",
    " ",
    "*",
    "-",
    "a.b",
    "太刀",
    "5",
    "1e999",
    "0/0",
    "-1",
    "none",
    "[1]",
    "var.x",
    "self.",
    "throw 1",
    "../x",
]
OTHERS = [None, True, False, [], {}, [None], [[]], [{}], {"x": None}, {"x": {}}, [1, "a"]]


def mutate_bytes(random, data):
    at = random.randrange(len(data) + 1)
    put = random.choice([b"", random.randbytes(1), random.choice(SIGNS), random.choice(SIGNS)])
    return data[:at] + put + data[at + random.choice([0, 0, 1, 5, len(data)]) :]


def mutate_lines(random, data):
    lines = data.splitlines(keepends=True) or [b""]
    at, other = random.randrange(len(lines)), random.choice(lines)
    line = lines[at]
    lines[at] = random.choice([b"", line + line, other, other + line, b" " + line, b"  " + line, line[2:]])
    return b"".join(lines)


def mutate_tree(random, tree):
    slots = list(_slots(tree))
    for node, key in random.sample(slots, min(len(slots), random.choice([1, 1, 2, 4]))):
        slots_left = list(_slots(tree))
        if not slots_left or key not in (node if isinstance(node, dict) else range(len(node))):
            continue
        other_node, other_key = random.choice(slots_left)
        other = json.loads(json.dumps(other_node[other_key]))
        alike = NUMBERS if type(node[key]) in (int, float) else TEXTS
        match random.randrange(8):
            case 0:
                del node[key]
            case 1 if isinstance(node, dict):
                node[str(other_key)] = node.pop(key)
            case 2 if isinstance(node, dict):
                node[str(other_key)] = other
            case 3:
                node[key] = random.choice([other, [node[key]], other_key])
            case 4:
                node[key] = json.loads(json.dumps(random.choice(OTHERS + NUMBERS + TEXTS)))
            case _:
                node[key] = random.choice(alike)
    return tree


def _slots(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from _slots(node[key])


def mutate_file(random, path):
    data, way = path.read_bytes(), random.randrange(6)
    if way == 0:
        data = mutate_bytes(random, data)
    elif way == 1:
        data = mutate_lines(random, data)
    elif path.suffix == ".toml":
        table = mutate_tree(random, tomllib.loads(data.decode()))
        data = "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items()).encode()
    elif path.suffix == ".yml":
        tree = mutate_tree(random, yaml.load(data, yaml.CSafeLoader))
        data = yaml.dump(tree, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True).encode()
    else:
        data = json.dumps(mutate_tree(random, json.loads(data))).encode()
    path.write_bytes(data)


def check_damaged_pack(random, name, folder):
    """Every command ends with its own exit code, and each diagnostic has a place in a real file."""
    shutil.copytree(EXAMPLES / name, folder)
    script = random.choice(sorted(folder.glob("scripts/*.yml")))
    files = [script, *sorted(path for path in folder.rglob("*.*") if path.parent.name != "scripts")]
    for path in random.sample(files, random.choice([1, 1, 2])):
        mutate_file(random, path)

    checked = chronos("validate", folder, "--format", "json")
    found = checked.json["diagnostics"]
    assert checked.code == any(each["severity"] == "error" for each in found)
    for each in found:
        assert (1, 1) <= (each["line"], each["column"]) <= (each["end_line"], each["end_column"])
    shown = chronos("validate", folder)
    assert shown.code == checked.code
    assert not re.search("[\0\x1b]", shown.out)

    played = chronos("simulate", "--force", script, "--format", random.choice(["text", "jsonl"]))
    assert played.code in (0, 1, 2)
    assert played.out or played.err
