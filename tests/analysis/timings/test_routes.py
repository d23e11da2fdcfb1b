"""Frame data against the real simulator, which is played in every way that a player could."""

import tempfile

from hypothesis import example, given
from hypothesis import strategies as st

from chronos_cli.analysis.timings.controller import controller_timings
from chronos_cli.analysis.timings.forms import form_timings
from chronos_cli.api import load
from chronos_cli.base.span import Span
from chronos_cli.game.targets import Target
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.buttons import Press
from chronos_cli.pack.records.steps.forms import WeaponAttack
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.setup import start_world
from support.awkward import key, move, pack_text
from support.packs import EXAMPLES, write_pack

NOWHERE = Span.of_file("")
DUMMY = Target("dummy", 1, 0, 1e6, 1e6)
STRIKE = "self.attack(self.getNearestLivingEntity(5))"

times = st.integers(0, 24).map(lambda n: n * 25) | st.integers(0, 600)
ranges = st.lists(st.tuples(times, times).map(lambda two: {"start": min(two), "end": max(two)}), min_size=1, max_size=2)
windows = ranges.map(lambda parts: {"ranges": parts})
loops = st.fixed_dictionaries(
    {
        "count": st.integers(2, 5),
        "interval": st.integers(50, 200),
        "time_domain": st.sampled_from(["STATE", "REAL"]),
        "catch_up": st.sampled_from(["COALESCE", "RUN_MISSED", "SKIP_MISSED"]),
    }
)
states = st.fixed_dictionaries(
    {
        "duration": st.integers(200, 600) | times,
        "speed": st.sampled_from([1, 1, 0.7, 1.1, 1.5, 3]),
        "windows": st.fixed_dictionaries({"derive": windows}, optional={"cancel": windows, "invincible": windows}),
    },
    optional={
        "buffer_at": times,
        "group": st.sampled_from("gh"),
        "conditions": st.just({"blocked_group": ["g"]}),
        "cooldown": st.fixed_dictionaries({"enable": st.just(True), "time": times, "group": st.sampled_from("ab")}),
        "execute": st.fixed_dictionaries(
            {"cut": st.fixed_dictionaries({"at": times, "expression": st.just(STRIKE)}, optional={"loop": loops})}
        ),
    },
).map(lambda keys: move(**keys))
kinds = st.sampled_from(["press", "press", "press", "AUTO", "FORCE", "FORCE in derive"])


def line_of(moves):
    combo = None
    for at, (_, kind) in reversed(list(enumerate(moves))):
        node = key(f"m{at}") if kind == "press" or at == 0 else {"input": {"type": kind.split()[0]}}
        node |= {"force_window": "derive"} if kind.endswith("derive") and at else {}
        combo = {f"m{at}": node | ({"derive": combo} if combo else {})}
    with tempfile.TemporaryDirectory() as folder:
        pack = load(write_pack(folder, pack_text({f"m{at}": state for at, (state, _) in enumerate(moves)}, combo)))
    return pack, controller_timings(pack, pack.controllers["sword"], 10)


def start(pack, **named):
    names = {option: Name(name, NOWHERE) for option, name in named.items()}
    return start_world(pack, Scenario("", targets=(DUMMY,), **names))


def presses(*places):
    return [Press(f"m{place}") for place in places]


def happened(frame, kind, state):
    return any(event.type == kind and event.fields["state"] == state for event in frame.events)


def shortest(pack, count):
    """Breadth first, with any of the keys still to come pressed on each tick."""
    plays = [start(pack, controller="sword")]
    for tick in range(200):
        onward = {}
        for play in plays:
            running = play.player.server.runner.action
            later = range(int(running.name[1]) + 1 if running else 1, count)
            for chosen in range(2 ** len(later)):
                twin = play.copy()
                keys = [0] * (tick == 0) + [place for bit, place in enumerate(later) if chosen >> bit & 1]
                frame, combat = twin.step(presses(*keys)), twin.player.server.combat
                if happened(frame, "leave", f"m{count - 1}"):
                    return tick
                if frame.state:
                    onward[frame.state, frame.state_time, combat.pre_input, *combat.ready_at.items()] = twin
        plays = list(onward.values())
    return None


def waiting_pays():
    shared = {"enable": True, "time": 700, "group": "a"}
    wide = {"derive": {"start": 50, "end": 400}}
    return [
        (move(cooldown=shared, windows=wide), "press"),
        (move(windows=wide), "press"),
        (move(cooldown=shared), "press"),
    ]


@given(st.lists(st.tuples(states, kinds), min_size=1, max_size=4))
@example(waiting_pays())
def test_the_shortest_time_is_the_best_that_any_player_gets(moves):
    pack, timings = line_of(moves)
    (route,) = timings.routes
    assert (route.total.ticks if route.total else None) == shortest(pack, len(moves))
    assert (route.total is None) == (route.impossible is not None)


@given(states, states, st.booleans())
@example(move(duration=0, windows={"derive": {"start": 0, "end": 50}}), move(), True)
def test_a_link_is_open_on_the_ticks_where_the_simulator_takes_it(first, second, after_auto):
    lead = [(move(duration=100), "press")] * after_auto
    pack, timings = line_of([*lead, (first, "AUTO"), (second, "press")])
    last, begins, works = len(lead) + 1, 2 * after_auto, []
    for pressed in range(25):
        play = start(pack, controller="sword")
        due = [presses(*[0] * (tick == 0), *[last] * (tick == begins + pressed)) for tick in range(30)]
        if any(happened(play.step(steps), "enter", f"m{last}") for steps in due):
            works.append(pressed)
    assert [tick for span in timings.routes[0].links[-1].open for tick in span] == works


@given(states)
def test_a_move_hits_and_opens_its_windows_as_in_the_simulator(state):
    pack, timings = line_of([(state, "press")])
    (timing,), play = timings.moves, start(pack, controller="sword")
    frames = [play.step(presses(0) * (tick == 0)) for tick in range(timing.duration.ticks + 1)]
    assert happened(frames[-1], "leave", "m0")
    struck = [frame.tick for frame in frames for event in frame.events if event.type == "hit"]
    assert [hit.at.ticks for hit in timing.hits] == struck
    for frame in frames[:-1]:
        assert sorted({window.kind for window in timing.windows if frame.tick in window.ticks}) == frame.windows


def test_the_ground_combo_of_each_form_agrees_with_the_simulator():
    pack = load(EXAMPLES / "three-souls")

    def frames(form, *ticks):
        play = start(pack, form=form)
        return [play.step([WeaponAttack("normal")] * ticks.count(tick)) for tick in range(80)]

    for form in pack.forms.forms.values():
        timings = form_timings(pack.forms, form, 10)
        route, first = timings.routes[0], timings.moves[0]
        hits = [frame.tick for frame in frames(form.id, 0) if any(event.type == "hit" for event in frame.events)]
        assert hits[0] == first.startup.ticks
        second = first.duration.ticks
        for link, before, begins in zip(route.links, [(0,), (0, 1)], [0, second], strict=True):
            (span,) = link.open
            for tick in (span[0] - 1, span[0], span[-1], span[-1] + 1)[not begins :]:
                played = frames(form.id, *before, begins + tick)
                assert any(happened(frame, "enter", link.target) for frame in played) == (tick in span)
        assert happened(frames(form.id, 0, 1, second + 1)[route.total.ticks], "leave", "attack3")
