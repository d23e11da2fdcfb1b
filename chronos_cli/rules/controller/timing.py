"""Windows and steps against the length of their state."""

from collections.abc import Iterator

from chronos_cli.base.clock import EPSILON, TICK_MS
from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.state import Execute, Range, State
from chronos_cli.rules.engine.rule import rule
from chronos_cli.semantics.family import own_states
from chronos_cli.semantics.follow_on import in_doubt


@rule("window-order", Severity.ERROR, msg("the window never opens"))
def window_order(pack: Pack) -> Iterator[Finding]:
    """A window does not start before it ends.

    `start` and `end` are both counted from the beginning of the state: `end` is not a length.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            windows:
              derive: {start: 500, end: 200}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            windows:
              derive: {start: 200, end: 500}
    """
    for _, kind, window in _windows(pack):
        if window.start > window.end:
            message = msg(
                'the "{kind}" window starts at {start} ms, after its end at {end} ms',
                kind=kind,
                start=window.start,
                end=window.end,
            )
            mend = msg('swap the two numbers, or raise "end": both count from the beginning of the state')
            yield Finding(window.source.span, message, mend)


@rule("window-after-end", Severity.ERROR, msg("the state is over by then, so the window never opens"))
def window_after_end(pack: Pack) -> Iterator[Finding]:
    """A window starts when its state is already over.

    Windows and `duration` both change with `speed`, so a lower `speed` does not help.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            windows:
              cancel: {start: 650, end: 800}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            windows:
              cancel: {start: 450, end: 600}
    """
    for state, kind, window in _windows(pack):
        duration = state.constant_duration
        if duration is not None and duration < window.start <= window.end:
            message = msg(
                'the "{kind}" window starts at {start} ms, but the state lasts only {duration} ms',
                kind=kind,
                start=window.start,
                duration=duration,
            )
            yield Finding(window.source.span, message, msg('start the window earlier, or raise "duration"'))


@rule("execute-after-end", Severity.ERROR, msg("the state is over by then, so the step never runs"))
def execute_after_end(pack: Pack) -> Iterator[Finding]:
    """A step of `execute` comes when its state is already over.

    A state that ends skips its remaining steps. `at` and `duration` both change with `speed`, so a lower `speed` does
    not help, unless the step's loop has `time_domain: REAL`.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            execute:
              hit: {at: 750, expression: self.bounce()}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            execute:
              hit: {at: 250, expression: self.bounce()}
    """
    for step, room in _steps(pack):
        if step.at > room + EPSILON:
            message = msg(
                'the step "{step}" is due at {at} ms, but the state lasts only {duration} ms',
                step=step.name,
                at=step.at,
                duration=room,
            )
            yield Finding(step.source.span, message, msg('lower "at", or raise "duration"'))


@rule("window-past-end", Severity.INFO, msg("the window closes when the state ends"))
def window_past_end(pack: Pack) -> Iterator[Finding]:
    """A window ends later than its state.

    That is harmless if you mean "until the end", but the part after `duration` gives the player no more time.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            windows:
              cancel: {start: 400, end: 900}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            windows:
              cancel: {start: 400, end: 600}
    """
    for state, kind, window in _windows(pack):
        duration = state.constant_duration
        if duration is not None and window.start <= duration < window.end:
            message = msg(
                'the "{kind}" window ends at {end} ms, but the state lasts only {duration} ms',
                kind=kind,
                end=window.end,
                duration=duration,
            )
            mend = msg('set "end" to {duration}, or raise "duration"', duration=duration)
            yield Finding(window.source.span, message, mend)


@rule("loop-past-end", Severity.INFO, msg("the runs after the end of the state are dropped"))
def loop_past_end(pack: Pack) -> Iterator[Finding]:
    """A loop needs more time than its state has.

    If the state ends before the last of five hits, fewer hits happen, and no run sees
    `chronos_execution_last`.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            execute:
              hit: {expression: self.bounce(), loop: {count: 5, interval: 200}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            execute:
              hit: {expression: self.bounce(), loop: {count: 4, interval: 200}}
    """
    for step, room in _steps(pack):
        if step.at <= room + EPSILON < step.at + (step.runs - 1) * step.interval:
            fitting = int((room + EPSILON - step.at) // step.interval) + 1
            message = msg(
                'the state lasts {duration} ms, which is enough for only {fitting} of the {runs} runs of "{step}"',
                duration=room,
                fitting=fitting,
                runs=step.runs,
                step=step.name,
            )
            yield Finding(step.source.span, message, msg('lower "count" or "interval", or raise "duration"'))


@rule("short-invincible", Severity.WARNING, msg("the player may be hit even after dodging at the right time"))
def short_invincible(pack: Pack) -> Iterator[Finding]:
    """An invincible window is shorter than one tick.

    The server looks at the windows once every 50 ms, so a shorter one can open and close between two checks. A `speed`
    above 1 shortens the window further.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            windows:
              invincible: {start: 110, end: 130}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            windows:
              invincible: {start: 100, end: 150}
    """
    for state in own_states(pack):
        if "invincible" not in state.windows or in_doubt(state.source, "speed"):
            continue
        speed, duration = _constant_speed(state) or 1, state.constant_duration
        for window in _joined(state.windows["invincible"]):
            length = (window.end - window.start) / speed
            if length + EPSILON < TICK_MS and window.end >= 0 and (duration is None or window.start <= duration):
                message = msg(
                    'the "invincible" window is open for {length} ms of real time, less than one tick of {tick} ms',
                    length=length,
                    tick=TICK_MS,
                )
                mend = msg('put "end" at least {least} ms after "start"', least=TICK_MS * speed)
                yield Finding(window.source.span, message, mend)


def _windows(pack: Pack) -> Iterator[tuple[State, str, Range]]:
    for state in own_states(pack):
        for kind, ranges in state.windows.items():
            for window in ranges:
                yield state, kind, window


def _steps(pack: Pack) -> Iterator[tuple[Execute, float]]:
    """Each step, with the length of its state on the step's own clock, where that is known."""
    for state in own_states(pack):
        duration = state.constant_duration
        if duration is None:
            continue
        for step in state.executes:
            speed = _constant_speed(state) if step.real_time else 1
            if speed and not in_doubt(step.source, "loop", "time_domain"):
                yield step, duration / speed


def _constant_speed(state: State) -> float | None:
    return None if state.speed is None or in_doubt(state.source, "speed") else state.speed.constant


def _joined(ranges: tuple[Range, ...]) -> list[Range]:
    """Ranges that touch are one window."""
    joined: list[Range] = []
    for part in sorted((part for part in ranges if part.start <= part.end), key=lambda part: part.start):
        if joined and part.start <= joined[-1].end + 1:
            joined[-1] = joined[-1]._replace(end=max(part.end, joined[-1].end))
        else:
            joined.append(part)
    return joined


RULES = (window_order, window_after_end, execute_after_end, window_past_end, loop_past_end, short_invincible)
