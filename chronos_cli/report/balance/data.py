"""The figures for programs and spreadsheets."""

from collections.abc import Iterator
from typing import Any

from chronos_cli.analysis.balance.figures import Advantage, Dodge, Doubts, MoveFigures, Run, Score, WeaponFigures
from chronos_cli.analysis.balance.readings import FigureName, Reading, Trend, readings_of
from chronos_cli.analysis.balance.settings import WeaponName
from chronos_cli.analysis.balance.study import Study
from chronos_cli.base.rounding import rounded
from chronos_cli.report.balance.words import assumptions, name_of
from chronos_cli.report.tables import csv_of, csv_text
from chronos_cli.scenario.script_data import script_of

_COLUMNS = ("kind", "weapon", "move", "against", "figure", "value", "low", "high", "not_simulated", "version", "note")


def study_data(study: Study) -> dict[str, Any]:
    balance, comparison, sweep = study.balance, study.comparison, study.sweep
    settings = balance.settings
    return {
        "settings": {
            **{key: getattr(settings, key) for key in ("damage", "attack_speed", "seconds", "duels", "bot", "ping")},
            "server": balance.server._asdict(),
        },
        **{
            f"{kind}s": {each.weapon.id: _weapon(each) for each in balance.weapons if each.weapon.kind == kind}
            for kind in ("controller", "form")
        },
        "matchups": [
            {"a": a.id, "b": b.id, **_score(score), "a_kind": a.kind, "b_kind": b.kind}
            for a, b, score in balance.matchups
        ],
        "mobs": [
            {"mob": mob, **_named("weapon", weapon), **_score(score), "skills": {it.skill: _dodge(it) for it in dodges}}
            for mob, weapon, score, dodges in balance.mobs
        ],
        "bounds": [
            {"key": key, "limit": limit, **_figure(figure), "reading": _reading(reading), "verdict": verdict}
            for key, limit, figure, reading, verdict in study.checks
        ],
        "against": comparison and {"revision": comparison.revision, "figures": list(map(_trend, comparison.trends))},
        "sweep": sweep
        and {
            **sweep._asdict(),
            "trends": list(map(_trend, sweep.trends)),
            "refused": [{"value": value, "why": str(why)} for value, why in sweep.refused],
        },
        "assumes": {figure: str(text) for figure, text in assumptions(balance).items()},
    }


def _shown_by(run: Run, doubts: Doubts) -> dict[str, Any]:
    return {"not_simulated": list(map(str, doubts)), "script": script_of(run.scenario)}


def _named(key: str, weapon: WeaponName) -> dict[str, str]:
    return {key: weapon.id, f"{key}_kind": weapon.kind}


def _weapon(figures: WeaponFigures) -> dict[str, Any]:
    rotation = figures.rotation
    return {
        "attack_damage": figures.attack_damage,
        "attack_speed": figures.attack_speed,
        "rotation": {
            "damage": rotation.damage,
            "dps": rotation.dps,
            "proved": rotation.proved,
            "moves": [{"tick": tick, "move": move} for tick, move in rotation.moves],
            "hits": [hit._asdict() for hit in rotation.hits],
            "over_time": rotation.over_time,
            **_shown_by(rotation.run, rotation.doubts),
        },
        "lost": {
            **rotation.lost._asdict(),
            "share": rounded(rotation.lost.share),
            "hits": [hit._asdict() for hit in rotation.hits if hit.to_strength or hit.to_immunity],
        },
        "moves": {move.name: _move(move) for move in figures.moves},
    }


def _move(move: MoveFigures) -> dict[str, Any]:
    shapes = [shape.to_json() for shape in move.shapes]
    return {
        "reach": move.reach,
        "travel": move.travel,
        "shapes": [{key: it for key, it in shape.items() if key not in ("inside", "missed")} for shape in shapes],
        "advantage": list(map(_advantage, move.advantage)),
        **_shown_by(move.run, move.doubts),
    }


def _advantage(advantage: Advantage) -> dict[str, Any]:
    return {
        **_named("against", advantage.victim),
        **{key: getattr(advantage, key) for key in ("ticks", "victim_wait", "attacker_wait", "distance")},
        "punish": advantage.punish and advantage.punish._asdict(),
        **_shown_by(advantage.run, advantage.doubts),
    }


def _score(score: Score) -> dict[str, Any]:
    return {
        **{key: getattr(score, key) for key in ("wins", "losses", "draws")},
        "share": score.share and rounded(score.share),
        "interval": list(map(rounded, score.interval)),
        "seconds_to_win": score.seconds_to_win,
        "not_simulated": list(map(str, score.doubts)),
        "examples": {outcome: script_of(run.scenario) for outcome, run in score.examples.items()},
    }


def _dodge(dodge: Dodge) -> dict[str, Any]:
    return {
        "avoidable": dodge.avoidable,
        "move": dodge.move,
        "lead_ticks": dodge.lead,
        "still_controlled": dodge.still_controlled,
        **_shown_by(dodge.run, dodge.doubts),
    }


def _figure(figure: FigureName) -> dict[str, Any]:
    against = name_of(figure.against) or None
    return {"figure": figure.quantity, **_named("weapon", figure.weapon), "move": figure.move, "against": against}


def _reading(reading: Reading | None) -> dict[str, Any] | None:
    return reading and _rounded_share(reading)._asdict()


def _rounded_share(reading: Reading) -> Reading:
    """Rounded only here: a percentage made from four decimals can be one off."""
    if reading.interval is None:
        return reading
    low, high = map(rounded, reading.interval)
    return reading._replace(value=rounded(reading.value), interval=(low, high))


def _trend(trend: Trend) -> dict[str, Any]:
    readings = list(map(_reading, trend.readings))
    return {**_figure(trend.figure), "changed": trend.moves, "may_be_chance": trend.may_be_chance, "readings": readings}


def render_csv(study: Study) -> str:
    """A row for each figure of the pack as it is, and then for each of a revision or a sweep, under its `version`."""
    return csv_of(_COLUMNS, _rows(study))


def _rows(study: Study) -> Iterator[dict[str, object]]:
    balance, comparison, sweep = study.balance, study.comparison, study.sweep
    notes = {
        FigureName("damage", it.weapon): "proved" if it.rotation.proved else "not proved" for it in balance.weapons
    }
    scores = [(FigureName("win_share", a, None, b), score) for a, b, score in balance.matchups]
    scores += [(FigureName("win_share", it.weapon, None, it.mob), it.score) for it in balance.mobs]
    for weapon, *_, moves in balance.weapons:
        notes |= {
            FigureName("advantage", weapon, move.name, each.victim): f"punished by {each.punish.move}"
            for move in moves
            for each in move.advantage
            if each.punish
        }
    for figure, reading in readings_of(balance).items():
        yield {**_row(figure, reading), "note": csv_text(notes.get(figure))}
    for figure, score in scores:
        for key in ("wins", "losses", "draws"):
            yield {**_row(figure, Reading(getattr(score, key), bool(score.doubts))), "figure": key}
    for key, limit, figure, _, verdict in study.checks:
        yield {**_row(figure, Reading(limit, False)), "figure": key, "note": verdict}
    if comparison:
        version = csv_text(comparison.revision)
        yield from ({**_row(figure, it), "version": version} for figure, (it, _) in comparison.trends if it)
    if sweep:
        for figure, readings in sweep.trends:
            pairs = zip(sweep.values, readings, strict=True)
            yield from ({**_row(figure, it), "version": value} for value, it in pairs if it)


def _row(figure: FigureName, reading: Reading) -> dict[str, object]:
    reading = _rounded_share(reading)
    low, high = reading.interval or (None, None)
    return {
        "kind": figure.weapon.kind,
        "weapon": csv_text(figure.weapon.id),
        "move": csv_text(figure.move),
        "against": csv_text(name_of(figure.against)),
        "figure": figure.quantity,
        "value": reading.value,
        "low": low,
        "high": high,
        "not_simulated": "yes" if reading.doubtful else "",
    }
