"""A client machine on an actor of its own, ticked by hand."""

import json
import tempfile

from chronos_cli.anim.formats.reader import read_model
from chronos_cli.api import load
from chronos_cli.sim.client.machine import ClientMachine
from chronos_cli.sim.runner import Drive
from chronos_cli.sim.world import World
from support.packs import write_pack

EXTENDED = 'dialect = "extended"'


def model_of(**clips):
    """Each clip is an entry of an `.animation.json`."""
    return read_model(json.dumps({"animations": clips}).encode(), "hero.animation.json")


def load_client(client, script="", config=EXTENDED):
    files = {"chronos.toml": config, "client/hero.yml": client, "scripts/run.yml": "client: hero\n" + script}
    with tempfile.TemporaryDirectory() as folder:
        return load(write_pack(folder, "".join(f"--- {name}\n{text}\n" for name, text in files.items())))


class Rig:
    def __init__(self, pack, model=None):
        self.world = World(pack.scenarios[0])
        self.actor = self.world.player
        self.machine = ClientMachine(pack.clients["hero"], model, pack.scenarios[0], pack.config, self.actor)
        self.driving = None
        self.events = []
        self._entries = 0

    def drive(self, state, speed=1, sub="main"):
        self._entries += 1
        self.driving = state and Drive(sub, state, speed, self._entries)
        return self

    def set(self, **values):
        self.machine.set_parameters(values)
        return self

    def tick(self, count=1, **facts):
        """Run `count` ticks, and give the last one's first sub-controller."""
        self.actor.set_facts(facts)
        for _ in range(count):
            self.frame = self.machine.tick(self.driving, self.actor.facts)
            self.events += [(self.world.tick, event) for event in self.actor.events]
            self.actor.events = []
            self.world.skip(1)
        return next(iter(self.frame.subs.values()))

    def seen(self, kind, field):
        return [(tick, event.fields[field]) for tick, event in self.events if event.type == kind]

    @property
    def notices(self):
        return [str(notice) for notice in self.world.notices.values()]


def rig(client, script="", config=EXTENDED, model=None):
    return Rig(load_client(client, script, config), model)
