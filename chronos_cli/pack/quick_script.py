"""`--input "click:LEFT@0 click:LEFT@300"` as the tree of a script, with places in the text that was typed."""

import re
from collections.abc import Mapping

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.span import COMMAND_LINE
from chronos_cli.source.tree import Document, Map, Seq, Text
from chronos_cli.source.yaml.unquoted_values import resolve

_STEP = re.compile(
    r"(?:(?P<by>\w+)\.)?(?P<kind>\w+)(?::(?P<value>.+))?@(?P<at>[^@+*]+)(?:\+(?P<every>[^@+*]+)(?:\*(?P<times>[^@+*]+))?)?"
)
_PAIR = re.compile(r"([^=,]+)=([^,]*)")


def quick_document(options: Mapping[str, str], steps: str) -> Document:
    """`options` are top-level keys of a script, such as `controller`, or else `dummy` and `rival`."""
    prefix = "".join(f"--{key} {value} " for key, value in options.items()) + '--input "'
    text = Text(COMMAND_LINE, f'{prefix}{steps}"')
    root, timeline, faults, at = Map(text), Seq(text), [], 0
    for key, value in options.items():
        start = at + len(key) + 3
        root[key], root.places[key] = value, (at, start - 1, start, start + len(value))
        at = start + len(value) + 1
    _add_targets(root)
    root["timeline"], root.places["timeline"] = timeline, (at, at + len("--input"), len(prefix), len(text.content) - 1)
    for word in re.compile(r"\S+").finditer(text.content, len(prefix), len(text.content) - 1):
        if found := _STEP.fullmatch(text.content, *word.span()):
            timeline.append(_step(text, found))
            timeline.places.append((*word.span(), *word.span()))
        else:
            mend = msg("write what happens, a colon, its value, @ and the time, such as click:LEFT@300")
            faults.append(Fault("bad-value", Finding(text.span(*word.span()), msg("this is not a step"), mend)))
    return Document(text, root, faults, readable=True)


def _step(text: Text, found: re.Match[str]) -> Map:
    step = Map(text)
    kind, value = found["kind"], found["value"]
    step.places[kind] = (*found.span("kind"), *found.span("value" if value else "kind"))
    if value and "=" in value:
        step[kind] = pairs = Map(text)
        for pair in _PAIR.finditer(text.content, *found.span("value")):
            pairs[pair[1]], pairs.places[pair[1]] = resolve(pair[2]), (*pair.span(1), *pair.span(2))
    else:
        step[kind] = resolve(value) if value else True
    for key in ("at", "every", "times", "by"):
        if found[key]:
            step[key], step.places[key] = resolve(found[key]), (*found.span(key), *found.span(key))
    return step


def _add_targets(root: Map) -> None:
    """Turns `--arena`, `--dummy 3@30` and `--rival ID` into the keys of a script. `--bot` plays the rival."""
    targets = Seq(root.text)
    if "rival" in root:
        root.places.setdefault("arena", root.places["rival"])
    if "arena" in root.places:
        root["arena"] = True
    for name in ("rival", "dummy"):
        if name in root:
            value, place, target = root.pop(name), root.places.pop(name), Map(root.text)
            numbers = dict(zip(("distance", "angle"), map(resolve, value.split("@", 1)), strict=False))
            for key, each in {"name": name, **({"controller": value} if name == "rival" else numbers)}.items():
                target[key], target.places[key] = each, place
            if name == "rival" and "bot" in root:
                target["bot"], target.places["bot"] = root.pop("bot"), root.places.pop("bot")
            targets.append(target)
            targets.places.append(place)
            root["targets"], root.places["targets"] = targets, place
