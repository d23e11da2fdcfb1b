"""Weapons that are small enough to work out on paper, and their figures."""

from chronos_cli.scenario.staging import Staging
from support.cli import chronos
from support.exploring import SURROUNDINGS
from support.packs import write_pack


def weapon(name, duration=600, at=100, reach=3, stagger=0, more=""):
    """One cut, and with `stagger`, that many ms of it after each blow."""
    action = f"action: {{damage: \"self.tryEnterControlledState('reel', {stagger})\"}}" if stagger else ""
    return f"""
--- controllers/{name}.yml
setting:
  client_controller_id: hero
  {action}
state:
  cut:
    controller: main
    state_name: act
    duration: {duration}
    execute:
      blow: {{at: {at}, expression: "for (e in self.getLivingEntitiesInBox(1, {reach}, 4)) {{ self.attack(e) }}"}}
      {more}
  reel: {{controller: main, state_name: act, duration: 100}}
combo:
  cut:
    input: {{type: MOUSE_CLICK, value: LEFT}}
"""


def pack_with(folder, *files, config=""):
    return write_pack(folder, "".join((SURROUNDINGS, *files, f"\n--- chronos.toml\n{config}\n")))


def figures(folder, *options):
    result = chronos("balance", folder, "--format", "json", "--jobs", 1, *options)
    assert result.code == 0, result.err
    return result.json


def last_frame(folder, script):
    *_, (last, _) = Staging().from_data(script, folder)
    return last
