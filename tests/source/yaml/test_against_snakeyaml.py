"""The example packs, with the small edits that people make, read by us and by the server's own library."""

import json
import random
import re

from chronos_cli.source.yaml.reader import read_yaml
from support.packs import EXAMPLES
from support.snakeyaml import needs_snakeyaml, read_by_snakeyaml

FILES = 2000
MOST_LINES = 40
# Where an edit is made, and what may be typed there in place of what was found.
EDITS = [
    (r"(?<=:) ", ["\t", " \t", "", "  ", "\u3000", " # note\n" + " " * 12, "\n\n" + " " * 12]),
    (r": ", ["：", "： ", " : ", "\t: ", " ", ":: "]),
    (
        r"$",
        ["\t", " ", " # note", "\t# note", "# note", " # a\tb", ",", "\n", "\n\t", "\n  \t", "\n# note", "\n   # note"],
    ),
    (r"^", [" ", "  ", "\t", "# ", "- ", "\u3000"]),
    (r"^ {1,2}", ["", "\t"]),
    (r"(?<=  )(?=\S)", ["\t"]),
    (r"(?<=:)$", [" &base", " &base # note", " &base\n", " &base\n  # note", " &base\t", " {}", " # note"]),
    (r"(?<=: )(?=[\[{|])", ["&base ", "&base # note\n" + " " * 12]),
    (r"(?<=[\[{,])", ["\t", " # note\n" + " " * 12, "\n" + " " * 12, "\n\n" + " " * 12, "\n # note\n" + " " * 12]),
    (r"(?=[\]}])", ["\t", ",", "?", ":", ", extra:", " # note\n" + " " * 12, "\n\n" + " " * 12]),
    (r"""[\[\]{},"']""", ["", "，", "”", "'", '"']),
    (r"""(?<=["'])""", ["\t", "\\/", "\\\\/", "\\n", "\\d", "?", " #", "\\"]),
    (r"(?<=: )[\w.]+", ["", "~", "yes", "Off", "010", "1e3", "-.5", "1:30", "0,2", "1_000", "+5", "0x1F", "a ? b : c"]),
    (
        r"(?<=: )[\w.]+",
        ["why?", "a/b", "50%", "%a%", "*", "a:b", "a #b", '"a\\/b"', "'it''s'", "攻击", "a\tb", "-", "@a"],
    ),
    (r"\|$", [">", "|-", "|+", "| # note", "|# note", "|\t", ""]),
    (r"[|>]\n +", [r"\g<0>" + "\t"]),
    (r"^.*\n", ["", r"\g<0>\g<0>", r"\g<0>" + "\n"]),
    (r"\A", ["---\n", "--- # note\n", "\n"]),
]


def excerpt(text, chance):
    """A long file is cut at a line that starts an entry near the top level, so that the test stays quick."""
    lines = text.splitlines(keepends=True)
    starts = [at for at, line in enumerate(lines) if re.match(r"(  )?\w.*:", line)]
    if len(lines) <= MOST_LINES or not starts:
        return text
    start = chance.choice(starts)
    return "part:\n" * lines[start].startswith(" ") + "".join(lines[start : start + MOST_LINES])


def edited(text, chance):
    edits = chance.choice([1, 1, 1, 1, 2, 3])
    while edits:
        pattern, typed = chance.choice(EDITS)
        if places := list(re.finditer(pattern, text, re.MULTILINE)):
            place, new = chance.choice(places), chance.choice(typed)
            text = text[: place.start()] + new.replace(r"\g<0>", place[0]) + text[place.end() :]
            edits -= 1
    return chance.choice(["", "", "\ufeff"]) + text.replace("\n", chance.choice(["\n", "\r\n"]))


def corpus(seed):
    chance = random.Random(seed)
    texts = [file.read_text(encoding="utf-8") for file in sorted(EXAMPLES.rglob("*.yml"))]
    return [edited(excerpt(text, chance), chance) for text in chance.choices(texts, list(map(len, texts)), k=FILES)]


def comparable(node):
    """A list or a section that stands as a key is no name to anyone, and each side prints it in its own way."""
    if isinstance(node, dict):
        return {"[]" if key.startswith(("[", "{")) else key: comparable(value) for key, value in node.items()}
    return list(map(comparable, node)) if isinstance(node, list) else node


def difference(text, theirs):
    ours = read_yaml(text.encode(), "a.yml", keep_nulls=True)
    rules = {fault.rule for fault in ours.faults}
    if "swallowed-text" in rules:  # An error either way, and our tree holds what was meant.
        return None
    if ours.readable != ("value" in theirs):
        return theirs.get("refused") or str(ours.faults[0].finding.message)
    # Bukkit, not SnakeYAML, moves a repeated key to the last place.
    trees = map(comparable, (ours.root, theirs.get("value")))
    ours, theirs = (json.dumps(tree, sort_keys="duplicate-key" in rules) for tree in trees)
    return None if ours == theirs else (ours, theirs)


@needs_snakeyaml
def test_we_load_what_snakeyaml_loads_with_the_same_values():
    texts = corpus(seed=1)
    answers = read_by_snakeyaml(texts)
    assert FILES / 4 < sum("refused" in answer for answer in answers) < FILES * 3 / 4
    assert [(text, why) for text, answer in zip(texts, answers, strict=True) if (why := difference(text, answer))] == []
