"""How a player's input reaches the server: their buttons, and the network in each direction."""

from chronos_cli.pack.records.combo import Input
from chronos_cli.pack.records.scenario import Latency
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.sim.actor.buttons import Buttons
from chronos_cli.sim.actor.wire import Wire
from chronos_cli.sim.runner import Drive
from chronos_cli.sim.state.copying import stateful


@stateful
class Controls:
    """`sent` is what the server last told the client to play, and `received` what the client last heard."""

    buttons: Buttons
    uplink: Wire[Input | Step]
    downlink: Wire[Drive | None]
    # What reached the server while it lagged.
    backlog: list[Input | Step]
    sent: Drive | None
    received: Drive | None

    def __init__(self, latency: Latency, seed: str) -> None:
        self.buttons = Buttons()
        self.uplink = Wire(latency.up, latency.jitter, f"up {seed}")
        self.downlink = Wire(latency.down, latency.jitter, f"down {seed}")
        self.backlog = []
        self.sent = self.received = None

    def relay(self, drive: Drive | None, now: int) -> None:
        """Sends the server's drive if it is new, and lets the client hear what has arrived."""
        if self.downlink.is_instant:
            self.sent = self.received = drive
        elif drive != self.sent:
            self.sent = drive
            self.downlink.send(drive, now)
        if self.downlink.on_the_way:
            for arrived in self.downlink.arrivals(now):
                self.received = arrived
