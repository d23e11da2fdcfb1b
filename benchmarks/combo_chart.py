"""The katana's clicks and roll as a sismic statechart, stepped once a tick. It prints its steps a second."""

import sys
import time

from sismic.interpreter import Interpreter
from sismic.model import BasicState, CompoundState, Statechart, Transition

TICK_SECONDS = 0.05
# Each move's duration and derive window in seconds, and what a click leads to.
MOVES = {
    "slash1": (0.7, (0.3, 0.65), {"left": "slash2", "right": "thrust"}),
    "slash2": (0.75, (0.15, 0.7), {"left": "slash3", "right": "whirl"}),
    "slash3": (0.9, (0.6, 0.9), {"left": "slash1"}),
    "thrust": (0.6, (0.35, 0.6), {"left": "slash2"}),
    "whirl": (0.9, (0, 0), {}),
    "roll": (0.5, (0, 0), {}),
}
EVERY_TICKS = {"left": 4, "right": 34, "dodge": 62}


def chart() -> Statechart:
    katana = Statechart("katana", preamble="spirit = 0")
    katana.add_state(CompoundState("player", initial="idle"), None)
    katana.add_state(BasicState("idle"), "player")
    for name in MOVES:
        katana.add_state(BasicState(name, on_entry="began = time; spirit += 10"), "player")
    katana.add_transition(Transition("idle", "slash1", event="left"))
    katana.add_transition(Transition("idle", "roll", event="dodge"))
    for name, (duration, (start, end), links) in MOVES.items():
        katana.add_transition(Transition(name, "idle", guard=f"after({duration})"))
        for event, target in links.items():
            katana.add_transition(Transition(name, target, event=event, guard=f"{start} <= time - began <= {end}"))
    return katana


def main(ticks: int) -> None:
    interpreter = Interpreter(chart())
    began = time.perf_counter()
    for tick in range(ticks):
        interpreter.clock.time = tick * TICK_SECONDS
        for event, every in EVERY_TICKS.items():
            if tick % every == 0:
                interpreter.queue(event)
        interpreter.execute()
    seconds = time.perf_counter() - began
    if interpreter.context["spirit"] < ticks / 2:
        sys.exit("the chart hardly moved")
    print(round(ticks / seconds))


if __name__ == "__main__":
    main(int(sys.argv[1]))
