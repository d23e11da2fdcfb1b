"""Files that the server cannot read, or reads differently from how they look."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span
from chronos_cli.pack.pack import Pack
from chronos_cli.rules.engine.rule import rule
from chronos_cli.source.decoding import MACOS_COMPANION
from chronos_cli.workspace.layout import CONFIG_FILE, FOLDERS, is_macos_companion


@rule("yaml-syntax", Severity.ERROR, msg("nothing in this file is loaded"))
def yaml_syntax(pack: Pack) -> list[Finding]:
    """A file is not valid YAML.

    One mistake stops the whole file from loading. The usual causes are a line that is indented differently from its
    neighbours, a tab, a quote that is not closed, a `*` without quotes, and full-width punctuation from a Chinese input
    method.

    An anchor with a Chinese name works on the server, but this tool cannot read it: give it a Latin name.

    Bad:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand, in: {*: settle}}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand, in: {"*": settle}}
    """
    return []  # Found in loading: see `Pack.faults`.


@rule("toml-syntax", Severity.ERROR, msg("none of the settings in this file apply"))
def toml_syntax(pack: Pack) -> list[Finding]:
    """`chronos.toml` is not valid TOML.

    Unlike YAML, TOML puts `=` between a key and its value, and needs quotes around all text.

    Bad:
        --- chronos.toml
        client_release: current
    Good:
        --- chronos.toml
        client_release = "current"
    """
    return []  # Found in loading: see `Pack.faults`.


@rule(
    "encoding",
    Severity.ERROR,
    msg("the server reads the text wrongly with no warning, and different names become the same"),
)
def encoding(pack: Pack) -> list[Finding]:
    """A file is not saved as UTF-8.

    Notepad on Chinese Windows may save as GBK, which it calls "ANSI". The server loads such a file, but every Chinese
    name in it is read wrongly, so nothing finds it.

    Bad:
        --- keybinding.yml (saved as GBK)
        keys: {闪避: LEFT_ALT}
    Good:
        --- keybinding.yml
        keys: {闪避: LEFT_ALT}
    """
    return []  # Found in loading: see `Pack.faults`.


@rule("unreadable-file", Severity.ERROR, msg("nothing in it is loaded or checked"))
def unreadable_file(pack: Pack) -> list[Finding]:
    """A file or a folder of the pack cannot be opened.

    Permission may be denied, another program may hold it open, or it may be a link to something that is gone.

    Bad:
        --- keybinding.yml (a broken link)
    Good:
        --- keybinding.yml
        keys: {dodge: LEFT_ALT}
    """
    return []  # Found in loading: see `Pack.faults`.


@rule("limit-exceeded", Severity.ERROR, msg("it is not loaded, so nothing in it is checked or simulated"))
def limit_exceeded(pack: Pack) -> list[Finding]:
    """A file or a script is too large or too deeply nested.

    A file may have 8 MB (a model, 256 MB), 100 levels, and 200,000 values with its aliases written out; they may
    copy 16 MB of text. An Aria script may have 64 KB and 100 levels. A simulate script may run for 24 hours of game
    time.

    Bad:
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
        --- scripts/stand.yml
        client: hero
        until: 100000s
    Good:
        --- scripts/stand.yml
        client: hero
        until: 100s
    """
    return []  # Found in loading: see `Pack.faults`.


@rule("duplicate-key", Severity.ERROR, msg("the server drops the first one, and the order of the entries changes"))
def duplicate_key(pack: Pack) -> list[Finding]:
    """A key is written twice in one section.

    The server keeps the last value and moves the key to the last place. Order is priority among client states and
    combo branches, so a pasted copy can change which one wins.

    Bad:
        --- keybinding.yml
        keys:
          dodge: LEFT_ALT
          dodge: V
    Good:
        --- keybinding.yml
        keys:
          dodge: LEFT_ALT
          guard: V
    """
    return []  # Found in loading: see `Pack.faults`.


@rule("dotted-key", Severity.ERROR, msg("nothing has this name on the server, so whatever uses it does not work"))
def dotted_key(pack: Pack) -> list[Finding]:
    """A name holds a dot.

    The server reads a dot in a key as a step into a section, even inside quotes: `hit1.5` is a section `hit1` that
    holds `5`. A path that works, such as `cooldown.enable`, is fine, and so are dots in values.

    Bad:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            thrust1.5: {animation: thrust}
            idle: {animation: stand}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            thrust1_5: {animation: thrust}
            idle: {animation: stand}
    """
    return []  # Found in loading: see `Pack.faults`.


@rule("swallowed-text", Severity.ERROR, msg("the server does not get the text that is written here"))
def swallowed_text(pack: Pack) -> list[Finding]:
    """A value starts with `!` or `&`, and has no quotes.

    YAML takes `!` for a tag and `&` for an anchor. A condition loses its `!` and means the opposite, or stops the file
    from loading; text that starts with a colour code disappears.

    Bad:
        --- keybinding.yml
        category: &6Combat
    Good:
        --- keybinding.yml
        category: "&6Combat"
    """
    return []  # Found in loading: see `Pack.faults`.


@rule("ignored-file", Severity.WARNING, msg("nothing is loaded from this file, and the server does not say so"))
def ignored_file(pack: Pack) -> Iterator[Finding]:
    """A file looks like part of the pack, but the server loads nothing from it.

    Only names that end in `.yml`, in lower case, are loaded, and `professions/` has no sub-folders. Windows hides the
    `.txt` that Notepad may add. An empty file is reported too.

    A simulate script may also end in `.yaml`, with any capitals. A `._name.yml` that macOS added is only `info`.

    Bad:
        --- client/hero.yaml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
    Good:
        --- client/hero.yaml (deleted)
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
    """
    for path, file in pack.near_misses.items():
        if is_macos_companion(path):
            effect = msg("the server may log an error for it, but the real file is not affected")
            yield Finding(Span.of_file(file), MACOS_COMPANION, msg("delete it"), effect=effect, severity=Severity.INFO)
        else:
            yield Finding(Span.of_file(file), *_why_ignored(path))
    for path, document in pack.documents.items():
        if document.is_empty and path != CONFIG_FILE:
            yield Finding(Span.of_file(document.text.file), msg("this file is empty"), msg("fill it in, or delete it"))


def _why_ignored(path: str) -> tuple[Message, Message]:
    folder, _, rest = path.partition("/")
    if folder == "professions" and "/" in rest:
        return msg('the server does not look in sub-folders of "professions"'), msg('move it into "professions"')
    name = path.rpartition("/")[2]
    stem = name[: name.lower().rindex(".y")]
    stem = stem if folder in FOLDERS else stem.lower()
    return (
        msg('"{name}" is not loaded: a name must end in ".yml", and capital letters count', name=name),
        msg('rename it to "{name}"', name=stem.removesuffix(".yml") + ".yml"),
    )


RULES = (
    yaml_syntax,
    toml_syntax,
    encoding,
    unreadable_file,
    limit_exceeded,
    duplicate_key,
    dotted_key,
    swallowed_text,
    ignored_file,
)
