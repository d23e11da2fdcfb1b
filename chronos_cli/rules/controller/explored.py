"""The rules that only playing can judge. `chronos explore` finds their mistakes, so the checks here find none."""

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.pack.pack import Pack
from chronos_cli.rules.engine.rule import rule


@rule("invincible-loop", Severity.WARNING, msg("a player who keeps doing this cannot be hurt"))
def invincible_loop(pack: Pack) -> list[Finding]:
    """Inputs can be repeated for ever with an `invincible` window open in every frame.

    The next move can start before the window of the last one closes, and no cooldown or cost stops the loop.

    Bad:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          roll:
            controller: main
            state_name: act
            duration: 500
            windows: {invincible: {start: 0, end: 350}, derive: {start: 300, end: 500}}
        combo:
          roll: {input: {type: MOUSE_CLICK, value: RIGHT}, back: true}
        --- client/hero.yml
        main: {initial_state: idle, states: {act: {animation: act}, idle: {animation: stand}}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          roll:
            controller: main
            state_name: act
            duration: 500
            windows: {invincible: {start: 0, end: 200}, derive: {start: 300, end: 500}}
        combo:
          roll: {input: {type: MOUSE_CLICK, value: RIGHT}, back: true}
    """
    return []


@rule("control-never-returns", Severity.ERROR, msg("the player is stuck until the controller is reloaded"))
def control_never_returns(pack: Pack) -> list[Finding]:
    """A minute after a state is entered a move still runs, and no input ends it.

    The usual causes are a circle of AUTO moves with no way out, and a `duration` with too many zeros.

    Bad:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 500000}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
        --- client/hero.yml
        main: {initial_state: idle, states: {act: {animation: act}, idle: {animation: stand}}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 500}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
    """
    return []


@rule("script-fails", Severity.ERROR, msg("the rest of the script is skipped"))
def script_fails(pack: Pack) -> list[Finding]:
    """A script stops with an error as it runs.

    It may fail only for some values of its variables, which `chronos validate` cannot know.

    Bad:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 500
            execute:
              shout:
                expression: |
                  cries = ["ha", "hey"]
                  self.sendMessage(cries[2])
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
        --- client/hero.yml
        main: {initial_state: idle, states: {act: {animation: act}, idle: {animation: stand}}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 500
            execute:
              shout:
                expression: |
                  cries = ["ha", "hey"]
                  self.sendMessage(cries[1])
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
    """
    return []


@rule("tight-link", Severity.WARNING, msg("the move starts only if the player is lucky"))
def tight_link(pack: Pack) -> list[Finding]:
    """A derive window is open on fewer than two ticks in a row, or a cancel window on only one.

    The server takes inputs once every 50 ms, and `speed` makes a window shorter than it is written.

    Bad:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 500, windows: {derive: {start: 200, end: 240}}}
          thrust: {controller: main, state_name: act, duration: 500}
        combo:
          slash:
            input: {type: MOUSE_CLICK, value: LEFT}
            derive: {thrust: {input: {type: MOUSE_CLICK, value: LEFT}}}
        --- client/hero.yml
        main: {initial_state: idle, states: {act: {animation: act}, idle: {animation: stand}}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 500, windows: {derive: {start: 200, end: 400}}}
          thrust: {controller: main, state_name: act, duration: 500}
        combo:
          slash:
            input: {type: MOUSE_CLICK, value: LEFT}
            derive: {thrust: {input: {type: MOUSE_CLICK, value: LEFT}}}
    """
    return []


RULES = (invincible_loop, control_never_returns, script_fails, tight_link)
