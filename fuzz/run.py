"""Fuzzes one parser with atheris, and keeps the smallest input for each fault. See docs/development/fuzzing.md."""

import argparse
import importlib
import itertools
import os
import random
import re
import resource
import signal
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path

import atheris

TARGETS = sorted(path.stem for path in Path(__file__).with_name("targets").glob("*.py"))
LONGEST_INPUT = 4096
CPU_SECONDS = 10
MEMORY_BYTES = 2 * 1024**3
_TOKEN = re.compile(rb"""-?\d+(?:\.\d+)?|[\w\x80-\xff]+|"[^"\n]*"|\[[^][\n]*\]|\{[^{}\n]*\}""")


class TooSlow(BaseException):
    """No `except Exception` can swallow it."""


def _give_up(*_: object) -> None:
    raise TooSlow


def collecting(check: Callable[[bytes], None], folder: Path) -> Callable[[bytes], None]:
    """libFuzzer stops at the first exception, so each is filed under its type and place instead."""
    smallest: dict[str, int] = {}

    def guarded(data: bytes) -> None:
        try:
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
            check(data)
        except (Exception, TooSlow) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            place = traceback.extract_tb(error.__traceback__)[-2 if isinstance(error, TooSlow) else -1]
            name = f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
            if len(data) < smallest.get(name, sys.maxsize):
                smallest[name] = len(data)
                (folder / f"{name}.input").write_bytes(data)
                (folder / f"{name}.txt").write_text(traceback.format_exc(-12), "utf-8", "backslashreplace")

    return guarded


def for_cpu_seconds(check: Callable[[bytes], None], seconds: int) -> Callable[[bytes], None]:
    """libFuzzer's own limit goes by the clock, so on a busy machine it would do less than it says."""
    start, executions = time.process_time(), itertools.count()

    def limited(data: bytes) -> None:
        done = next(executions)
        if time.process_time() - start >= seconds:
            print(f"{done} executions in {seconds} seconds of CPU", flush=True)
            os._exit(0)  # libFuzzer takes an ordinary exit for a crash.
        check(data)

    return limited


def mutator(words: list[bytes]) -> Callable[[bytes, int, int], bytes]:
    """Most changes to bytes only break the syntax, so half of the changes are to a whole word, value or line."""

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        chance = random.Random(seed)
        tokens = list(_TOKEN.finditer(data, chance.randrange(len(data) + 1)))
        if not tokens or chance.random() < 0.5:
            return atheris.Mutate(data, most)
        start, end = tokens[0].span()
        word = chance.choice(words)
        if word.endswith(b"\n"):
            start = end = data.rfind(b"\n", 0, start) + 1
        elif chance.random() < 0.2:
            start = end
        return (data[:start] + word + data[end:])[:most]

    return mutate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("folder", type=Path, help="where the corpus and the faults are kept")
    parser.add_argument("--seconds", type=int, default=600, help="of CPU time")
    parser.add_argument("--replay", choices=("corpus", "faults"), help="run these saved inputs once, uninstrumented")
    options = parser.parse_args()
    corpus, faults = (options.folder / options.target / name for name in ("corpus", "faults"))
    if options.replay:
        check = importlib.import_module(f"targets.{options.target}").check
        for path in sorted(corpus.iterdir() if options.replay == "corpus" else faults.glob("*.input")):
            check(path.read_bytes())
        return

    # The block stays open, since the package imports many of its modules late.
    with atheris.instrument_imports(include=["chronos_cli"]):
        target = importlib.import_module(f"targets.{options.target}")
        corpus.mkdir(parents=True, exist_ok=True)
        faults.mkdir(exist_ok=True)
        seeds = [seed.encode() for seed in target.seeds()]
        for number, seed in enumerate(seeds):
            (corpus / f"seed-{number}").write_bytes(seed)
            target.check(seed)
        own = sorted({piece for seed in seeds for piece in (*_TOKEN.findall(seed), *seed.splitlines(keepends=True))})
        awkward = [word.encode() for word in target.WORDS]
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        signal.signal(signal.SIGPROF, _give_up)
        flags = [f"-max_len={LONGEST_INPUT}", f"-artifact_prefix={faults}/"]
        atheris.Setup(
            [sys.argv[0], *flags, "-timeout=1200", str(corpus)],
            for_cpu_seconds(collecting(target.check, faults), options.seconds),
            custom_mutator=mutator(own + awkward * (len(own) // len(awkward) + 1)),
        )
        atheris.Fuzz()


if __name__ == "__main__":
    main()
