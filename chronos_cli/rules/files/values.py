"""Keys and values, against the schemas."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.profession import OLD_SETTING_KEYS
from chronos_cli.pack.schema.catalog import linked_schema
from chronos_cli.rules.engine.rule import rule
from chronos_cli.rules.files.bare_words import bare_words
from chronos_cli.source.tree import Map
from chronos_cli.workspace.layout import kind_of


@rule("unknown-key", Severity.WARNING, msg("the server ignores this key with no warning"))
def unknown_key(pack: Pack) -> list[Finding]:
    """A key is unknown in this section.

    It is misspelt, or indented under the wrong section. Capital letters count. In a simulate script this is an error.

    Bad:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand, intick: 2}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand, inTick: 2}
    """
    return []  # Found in loading: see `Pack.faults`.


@rule("wrong-type", Severity.ERROR, msg("the value is not used as it is written"))
def wrong_type(pack: Pack) -> list[Finding]:
    """A value is of the wrong kind, such as text where a number belongs.

    The server uses the default instead, and says nothing. A number in quotes is text, and a fraction where a whole
    number belongs is cut off.

    Bad:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand, inTick: "3"}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand, inTick: 3}
    """
    return []  # Found in loading: see `Pack.faults`.


@rule("bad-value", Severity.ERROR, msg("the value is refused, or does not do what was meant"))
def bad_value(pack: Pack) -> list[Finding]:
    """A value is not one that its key allows.

    This covers numbers out of range, fixed words, the shape of an id, keys that cannot be used together, rule names in
    `chronos.toml`, and steps that cannot work in their kind of simulate script.

    Bad:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand, moveLimit: 30}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand, moveLimit: 0.3}
    """
    return []  # Found in loading: see `Pack.faults`.


@rule("missing-key", Severity.ERROR, msg("this entry cannot work without it"))
def missing_key(pack: Pack) -> list[Finding]:
    """A required key is missing.

    A key with nothing after its colon, or with `~`, counts as not written. A misspelt key is reported here if the
    right one is required.

    Bad:
        --- client/hero.yml
        main:
          states:
            idle: {animation: stand}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand}
    """
    return []  # Found in loading: see `Pack.faults`.


@rule("unquoted-word", Severity.WARNING, msg("the text is not the one that is written, so it may never match"))
def unquoted_word(pack: Pack) -> Iterator[Finding]:
    """`yes`, `no`, `on` or `off` stands without quotes where text belongs.

    YAML reads these words as `true` and `false`. So a trigger that waits for a placeholder to say `yes` never fires.

    Bad:
        --- keybinding.yml
        category: off
    Good:
        --- keybinding.yml
        category: "off"
    """
    for path, document in pack.documents.items():
        if document.has_switch_words and isinstance(document.root, Map) and (kind := kind_of(path)):
            # An alias may bring one word to many places.
            found = bare_words(document.root, linked_schema(kind, True))
            yield from {finding.span: finding for finding in found}.values()


@rule("legacy-key", Severity.INFO, msg("it still works, but a later plugin release may stop reading it"))
def legacy_key(pack: Pack) -> Iterator[Finding]:
    """A key belongs to an earlier release of the plugin.

    `stateName` is now `state_name`. The old `setting.yml`, with `default_controller`, is converted into the profession
    `chronos:common` when the server starts, but not by a reload; under `schema_version: 3` its keys are ignored.

    Bad:
        --- client/hero.yml
        main: {initial_state: idle, states: {slash: {animation: slash}, idle: {animation: stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          cut: {controller: main, stateName: slash, duration: 600}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          cut: {controller: main, state_name: slash, duration: 600}
    """
    for controller in pack.controllers.values():
        for state in controller.own_states.values():
            if "stateName" not in state.source.node:
                continue
            span, message = state.source.key_span("stateName"), msg('"stateName" is the old spelling of "state_name"')
            if state.client_state_key == "stateName":
                yield Finding(span, message, msg('write "{name}"', name="state_name"), "state_name")
            else:
                yield Finding(span, message, msg("remove it"), effect=msg('"state_name" is used instead'))
    yield from _old_setting(pack)


def _old_setting(pack: Pack) -> Iterator[Finding]:
    setting = pack.setting.source
    old_keys = [key for key in setting.node if key in OLD_SETTING_KEYS]
    mend = msg('move the routing into a file under "professions", and write "schema_version: 3" here')
    if pack.setting.old_form:
        effect = msg("the plugin converts it when the server starts, but a reload cannot read it")
        yield Finding(setting.key_span(old_keys[0]), msg("this is the old form of setting.yml"), mend, effect=effect)
    elif setting.has("schema_version"):
        for key in old_keys:
            yield Finding(
                setting.key_span(key),
                msg('"{key}" belongs to the old form of setting.yml', key=key),
                msg('move the routing into a file under "professions"'),
                effect=msg('the server ignores it, because the file has "schema_version: 3"'),
            )


@rule("unused-ignore", Severity.WARNING, msg("nothing changes in the game, but it could hide a later mistake"))
def unused_ignore(pack: Pack) -> list[Finding]:
    """An ignore comment silences nothing.

    The mistake was fixed, the line moved, or the rule's name is misspelt. A comment for a rule that `chronos.toml`
    switches off is not reported.

    Bad:
        --- keybinding.yml
        keys:
          dodge: LEFT_ALT  # chronos: ignore[duplicate-key]
    Good:
        --- keybinding.yml
        keys:
          dodge: LEFT_ALT
    """
    # Only `ignores`, which sees what every other rule found, can tell.
    return []


RULES = (unknown_key, wrong_type, bad_value, missing_key, unquoted_word, legacy_key, unused_ignore)
