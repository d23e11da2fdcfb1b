"""AND and SEQUENCE inputs against the buffer that must hold them."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.pack.pack import Pack
from chronos_cli.rules.engine.rule import rule
from chronos_cli.semantics.follow_on import in_doubt
from chronos_cli.semantics.triggers import inputs_to_keep


@rule("buffer-too-small", Severity.ERROR, msg("the player can never perform this input"))
def buffer_too_small(pack: Pack) -> Iterator[Finding]:
    """An AND or a SEQUENCE has more inputs than the input buffer holds.

    They are matched against the player's latest inputs, of which the server keeps `input_buffer.max_size`: 3 unless
    you set it, and none when the buffer is off.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, input_buffer: {enabled: false}}
        state:
          slash: {controller: main, state_name: act, duration: 600}
        combo:
          slash: {input: {mode: AND, inputs: [{type: ACTION, value: JUMP}, {type: MOUSE_CLICK, value: LEFT}]}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
        combo:
          slash: {input: {mode: AND, inputs: [{type: ACTION, value: JUMP}, {type: MOUSE_CLICK, value: LEFT}]}}
    """
    for controller in pack.controllers.values():
        buffer = controller.input_buffer
        for node in controller.nodes():
            mode = node.trigger.mode
            if mode == "OR":
                continue
            needed = inputs_to_keep(node.trigger)
            if not buffer.enabled:
                message = msg("{mode} needs the input buffer, which is switched off", mode=mode)
                yield Finding(node.source.span, message, msg('set "input_buffer.enabled" to true under "setting"'))
            elif needed > buffer.max_size and not in_doubt(controller.source, "setting", "input_buffer", "max_size"):
                message = msg(
                    "this {mode} has {needed} inputs, but the input buffer keeps only {size}",
                    mode=mode,
                    needed=needed,
                    size=buffer.max_size,
                )
                mend = msg('set "input_buffer.max_size" to at least {needed} under "setting"', needed=needed)
                yield Finding(node.source.span, message, mend)


@rule("sequence-outlives-buffer", Severity.INFO, msg("the player has less time for this sequence than it says"))
def sequence_outlives_buffer(pack: Pack) -> Iterator[Finding]:
    """A SEQUENCE allows more time than the input buffer keeps an input.

    The server forgets an input after `input_buffer.lifetime`: 300 ms unless you set it. That is the real limit, however
    long `time_window` is.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
        combo:
          slash:
            input:
              mode: SEQUENCE
              time_window: 500
              inputs: [{type: ACTION, value: JUMP}, {type: MOUSE_CLICK, value: LEFT}]
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero, input_buffer: {lifetime: 500}}
        state:
          slash: {controller: main, state_name: act, duration: 600}
        combo:
          slash:
            input:
              mode: SEQUENCE
              time_window: 500
              inputs: [{type: ACTION, value: JUMP}, {type: MOUSE_CLICK, value: LEFT}]
    """
    for controller in pack.controllers.values():
        buffer = controller.input_buffer
        if not buffer.enabled or in_doubt(controller.source, "setting", "input_buffer", "lifetime"):
            continue
        for node in controller.nodes():
            if node.trigger.mode == "SEQUENCE" and (window := node.trigger.time_window) > buffer.lifetime:
                message = msg(
                    '"time_window" is {window} ms, but the input buffer forgets an input after {lifetime} ms',
                    window=window,
                    lifetime=buffer.lifetime,
                )
                mend = msg(
                    'set "input_buffer.lifetime" to {window} under "setting", or lower "time_window"', window=window
                )
                yield Finding(node.source.section("input").value_span("time_window"), message, mend)


RULES = (buffer_too_small, sequence_outlives_buffer)
