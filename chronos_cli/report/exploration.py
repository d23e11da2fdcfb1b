"""What `chronos explore` found, for people and for programs."""

from collections.abc import Iterator, Mapping
from typing import Any

from chronos_cli.base.message import counted, msg, tr
from chronos_cli.explore.explorer import Exploration
from chronos_cli.explore.search.reach import Reachability
from chronos_cli.report.diagnostics.data import diagnostics_data
from chronos_cli.report.diagnostics.text import render_diagnostics
from chronos_cli.report.terminal import Paint, json_text, pad, safe, width
from chronos_cli.scenario.script_data import script_of
from chronos_cli.source.tree import Text

_STYLES = {True: "green", False: "bold red", None: "yellow"}
_MOST_STEPS = 12


def exploration_data(exploration: Exploration) -> dict[str, Any]:
    problems = exploration.problems
    diagnostics = diagnostics_data(problem.diagnostic for problem in problems)
    return {
        "complete": exploration.complete,
        "states": {state: _verdict_data(verdict) for state, verdict in exploration.states.items()},
        "diagnostics": [
            {**data, "script": script_of(problem.scenario)} for data, problem in zip(diagnostics, problems, strict=True)
        ],
        "controller": exploration.controller,
        "checks_complete": exploration.checked,
    }


def render_exploration(exploration: Exploration, texts: Mapping[str, Text], paint: Paint) -> str:
    lines = [paint(safe(msg('controller "{controller}"', controller=exploration.controller)), "bold")]
    lines += [*_rows(exploration.states, paint), ""]
    for diagnostic, scenario in exploration.problems:
        lines.append(render_diagnostics([diagnostic], texts, paint).rstrip("\n"))
        lines += [f"   = {safe(msg('to see it: {steps}', steps=_brief(script_of(scenario))))}", ""]
    verdicts = [verdict.reachable for verdict in exploration.states.values()]
    summary = msg(
        "{states}: {reachable} reachable, {unreachable} unreachable, {unknown} unknown; {problems}",
        states=counted("{count} state", "{count} states", len(verdicts)),
        reachable=verdicts.count(True),
        unreachable=verdicts.count(False),
        unknown=verdicts.count(None),
        problems=counted("{count} problem", "{count} problems", len(exploration.problems)),
    )
    sound = all(verdicts) and not exploration.problems
    return "\n".join([*lines, paint(str(summary), "bold green" if sound else "bold"), ""])


def _verdict_data(verdict: Reachability) -> dict[str, Any]:
    if verdict.scenario:
        return {"reachable": True, "script": script_of(verdict.scenario)}
    why = msg("{why} ({place})", why=verdict.why, place=verdict.span)
    return {"reachable": verdict.reachable, "why": str(why), **(verdict.span._asdict() if verdict.span else {})}


def _rows(states: Mapping[str, Reachability], paint: Paint) -> Iterator[str]:
    words = {True: tr("reachable"), False: tr("unreachable"), None: tr("unknown")}
    name_cells = max((width(safe(state)) for state in states), default=0)
    word_cells = max((width(words[verdict.reachable]) for verdict in states.values()), default=0)
    for state, verdict in states.items():
        word = paint(pad(words[verdict.reachable], word_cells), _STYLES[verdict.reachable])
        told = _brief(script_of(verdict.scenario)) if verdict.scenario else verdict.why
        yield f"  {pad(safe(state), name_cells)}  {word}  {safe(told)}"
        if verdict.span:
            yield " " * (name_cells + word_cells + 6) + paint(f"--> {safe(verdict.span)}", "dim")


def _brief(script: dict[str, Any]) -> str:
    """The steps as `simulate --input` takes them, then whatever else the script sets up."""
    steps = [_step(entry) for entry in script["timeline"]]
    if len(steps) > _MOST_STEPS:
        left_out = msg("({count} more)", count=len(steps) - _MOST_STEPS + 1)
        steps[_MOST_STEPS // 2 : 1 - _MOST_STEPS // 2] = [str(left_out)]
    setup = [f"{key}: {_value(script[key])}" for key in ("profession", "player") if key in script]
    if targets := script.get("targets"):
        crowd = counted(
            "{count} target at distance {distance}",
            "{count} targets at distance {distance}",
            len(targets),
            distance=targets[0]["distance"],
        )
        setup.append(str(crowd))
    text = " ".join(steps) or tr("no input")
    return str(msg("{steps}  (with {setup})", steps=text, setup=setup)) if setup else text


def _step(entry: dict[str, Any]) -> str:
    (_, at), (kind, value), *_ = entry.items()
    step = f"{kind}:{_value(value)}@{at}"
    return str(msg("{step} (every {ms} ms)", step=step, ms=entry["every"])) if "every" in entry else step


def _value(value: object) -> str:
    return value if isinstance(value, str) else json_text(value)
