"""`validate` beside yamllint, check-jsonschema and libyaml alone, and how it grows with the pack."""

import json
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from generated import write_mythic, write_pack
from measure import Command, Row, in_start_ups, time_ratio, typical

TIMES_AS_FAST = {10: 3, 100: 5}
SIZES = (10, 100, 1000)
# A key that only one kind of the generated files has. The rest are clients.
TELLING_KEYS = {"setting": "controller", "timeline": "script", "keys": "keybinding"}


def joined_schema(folder: Path) -> Path:
    """check-jsonschema takes one schema a run. This picks ours by the file's kind, so that it starts only once."""
    schemas = Path(str(files("chronos_cli.schemas")))
    schema: dict[str, object] = {"$ref": (schemas / "client.schema.json").as_uri()}
    for key, kind in TELLING_KEYS.items():
        own = {"$ref": (schemas / f"{kind}.schema.json").as_uri()}
        schema = {"if": {"required": [key]}, "then": own, "else": schema}
    path = folder / "joined.schema.json"
    path.write_text(json.dumps({"$schema": "http://json-schema.org/draft-07/schema#", **schema}), encoding="utf-8")
    return path


def validating(folder: Path) -> Iterator[Row]:
    schema, runs = joined_schema(folder), []
    for size in SIZES:
        pack = folder / f"pack{size}"
        write_pack(pack, size)
        paths = sorted(map(str, pack.rglob("*.yml")))
        ours = Command("chronos", ["validate", "--strict", str(pack)], f"no problems in {len(paths)} files")
        what = f"`validate`, {size:,} controllers"
        if size in TIMES_AS_FAST:
            # yamllint warns of every file that does not start with "---", so the last one shows how far it got.
            yamllint = Command("yamllint", ["--config-data", "default", *paths], paths[-1])
            checker = Command("check-jsonschema", ["--schemafile", str(schema), *paths], "ok -- validation done")
            events = Command(str(Path(__file__).with_name("yaml_events.py")), paths, f"in {len(paths)} files")
            own, linted, checked, floor = typical(ours, yamllint, checker, events)
            figures = f"{own.seconds:.2f} s; yamllint {linted.seconds:.2f} s; check-jsonschema {checked.seconds:.2f} s"
            ratio = min(linted.seconds, checked.seconds) / own.seconds
            yield Row(f"{what}: times as fast as the quicker tool", figures, ratio, least=TIMES_AS_FAST[size])
            yield time_ratio(f"{what}: times as long as libyaml's events alone", own, floor)
        else:
            (own,) = typical(ours)
        if runs:
            yield time_ratio(f"{what}: times as long as {size // 10}", own, runs[-1], most=11)
        runs.append(own)
    figures = "; ".join(f"{run.megabytes:.0f} MB for {size:,}" for size, run in zip(SIZES, runs, strict=True))
    yield Row(f"`validate`, {SIZES[-1]:,} controllers: peak MB", figures, runs[-1].megabytes, most=1000)


def reading_mythic(folder: Path) -> Iterator[Row]:
    alone, beside = folder / "alone/Chronos", folder / "beside/Chronos"
    for pack in (alone, beside):
        write_pack(pack, 10)
    write_mythic(beside.with_name("MythicMobs"), 2000)
    proofs = {pack: f"{len(list(pack.parent.rglob('*.yml')))} files" for pack in (beside, alone)}
    both, own = typical(*(Command("chronos", ["validate", "--strict", str(it)], proofs[it]) for it in proofs))
    what = "`validate`, 10 controllers and 2,000 MythicMobs skills: times as long as without them"
    yield time_ratio(what, both, own, most=1.5)


def starting(_: Path) -> Iterator[Row]:
    yield in_start_ups("`--version`", *typical(Command("chronos", ["--version"], "chronos ")), most=8)
