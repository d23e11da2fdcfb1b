"""Fighters' settings, and replays of what a search found."""

from functools import cache
from importlib.resources import files

from chronos_cli import api
from chronos_cli.bots.practice import DUMMY_HEALTH
from chronos_cli.game.facts import Facts
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.step import NOWHERE
from chronos_cli.pack.schema.section import Name
from chronos_cli.scenario.script_data import script_of
from chronos_cli.scenario.staging import Staging


@cache
def example(name):
    return api.load(str(files("chronos_cli.packs") / name), with_scripts=False)


def fighter(controller=None, *, form=None, profession=None, arena=None, **facts):
    played = {"controller": controller, "form": form, "profession": profession}
    names = {key: Name(text, NOWHERE) for key, text in played.items() if text}
    return Scenario("test", facts=Facts(**facts), arena=arena, **names)


def replayed(pack, scenario):
    """The damage to the dummy, when it is written as a script and read again."""
    *_, (last, _) = Staging(force=True).from_data(script_of(scenario), pack)
    return DUMMY_HEALTH - last.targets[0].health
