"""`chronos play`: an hour of two fighters with 30-bone models."""

import json
import shutil
import sys
import time
from array import array
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from resource import RUSAGE_SELF, getrusage
from statistics import fmean, quantiles

from measure import Row, measure, megabytes

BONES = 30
MINUTE_TICKS = 1200


def playing(folder: Path) -> Iterator[Row]:
    pack = Path(shutil.copytree(str(files("chronos_cli.packs") / "duel"), folder / "playing"))
    for model in pack.glob("models/*.bbmodel"):
        _add_bones(model)
    run = measure(__file__, str(pack))
    if run.code:
        sys.exit(f"the match did not do its work: it exited with {run.code}")
    mean, slow, delays, minute, hour = json.loads(run.output)
    figures = f"{mean:.1f} ms on average; 99 in 100 within {slow:.1f} ms"
    yield Row("`play`, two fighters of 30 bones: ms of a slow tick, out of 50", figures, slow, most=10)
    yield Row("`play`: ticks until a click shows in a frame", f"the worst of {len(delays):,}", max(delays), most=1)
    figures = f"{hour:.0f} MB; {minute:.0f} MB"
    yield Row("`play`, an hour: times the peak memory of its first minute", figures, hour / minute, most=1.25)


def _add_bones(path: Path) -> None:
    """A tail of bones, each of which moves in every clip."""
    model = json.loads(path.read_bytes())
    parent = model["outliner"][0]
    for number in range(BONES - json.dumps(model["outliner"]).count('"children"')):
        name = f"tail{number}"
        parent["children"].append(parent := {"name": name, "uuid": name, "origin": [0, 12, number], "children": []})
        for clip in model["animations"]:
            clip["animators"][name] = {**next(iter(clip["animators"].values())), "name": name}
    path.write_text(json.dumps(model), encoding="utf-8")


def _play_an_hour(pack: Path) -> list[object]:
    """In a process of its own, for its memory. A tick is all of the work but writing to the socket."""
    from chronos_cli.pack.records.scenario import Scenario
    from chronos_cli.play.lineup import first_lineup
    from chronos_cli.play.live_session import Replay
    from chronos_cli.play.match import Match
    from chronos_cli.play.workbench import Workbench
    from chronos_cli.web.clock import collect_in_small_bites

    bench = Workbench(pack)
    settings = first_lineup(bench.pack)._replace(bot="pressure").settings(bench.pack)
    for fighter in (settings, *settings["targets"]):
        fighter["player"] |= {"health": 1e6, "max_health": 1e6}
    match = Match(bench, replay=Replay(settings, Scenario("benchmark"), {}))
    match.set_away(False)
    match.lock_on(True)
    match.key("KeyW", True)
    collect_in_small_bites()
    spent, delays, peaks, clicked_at = array("f"), [], [], None
    for tick in range(60 * MINUTE_TICKS):
        if tick % 7 == 0:
            match.key("LEFT", True)
            match.key("LEFT", False)
            clicked_at = clicked_at if match.round.frame.state or clicked_at else tick
        began = time.process_time()
        match.tick()
        *_, frame = news = list(match.news())
        json.dumps(news)
        spent.append(1000 * (time.process_time() - began))
        if clicked_at and frame["move"]:
            delays.append(tick + 1 - clicked_at)
            clicked_at = None
        if (tick + 1) % MINUTE_TICKS == 0:
            peaks.append(megabytes(getrusage(RUSAGE_SELF)))
    if any(len(body["matrices"]) != 12 * (BONES + 1) or body["health"] > 999_000 for body in frame["bodies"]):
        sys.exit(1)
    return [fmean(spent), quantiles(spent, n=100)[-1], delays, peaks[0], peaks[-1]]


if __name__ == "__main__":
    print(json.dumps(_play_an_hour(Path(sys.argv[1]))))
