"""The file that `retarget --map` reads: lines of `source bone: target bone`, in YAML or JSON."""

from chronos_cli.anim.model import Model
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.base.suggest import did_you_mean, suggest
from chronos_cli.pack.parse.opening import read_document
from chronos_cli.pack.schema.section import Reading
from chronos_cli.source.tree import Map
from chronos_cli.workspace.snapshot import SourceFile


def read_bone_map(file: SourceFile, source: Model, target: Model) -> dict[str, str | None]:
    """A bone with no value is to be left out."""
    document = read_document(file, None, Reading())
    for _, finding in document.faults:
        raise ChronosError(finding.message, finding.span, finding.mend)
    written, mend = document.root, msg('write one pair on each line, such as "arm: right_arm"')
    if not isinstance(written, Map):
        raise ChronosError(msg("this file pairs no bones"), Span.of_file(file.name), mend)
    pairs: dict[str, str | None] = {}
    for key, value in written.items():
        bone, span = _bone(key, source, written.key_span(key)), written.value_span(key)
        if isinstance(value, dict | list):
            raise ChronosError(msg('"{bone}" needs the name of one bone', bone=bone), span, mend)
        # YAML would make a number or a switch of a bone called 01 or "on".
        name = value if isinstance(value, str | None) else document.text.content[slice(*written.places[key][2:])]
        other = _bone(name, target, span) if name else None
        if other is not None and other in pairs.values():
            raise ChronosError(msg('two bones are paired with "{bone}"', bone=other), span)
        pairs[bone] = other
    return pairs


def _bone(name: str, model: Model, span: Span) -> str:
    if name in model.bones:
        return name
    closest = suggest(name, model.bones)
    mend = did_you_mean(closest) if closest else msg("its bones are: {names}", names=list(model.bones))
    raise ChronosError(msg('{file} has no bone "{bone}"', file=model.file, bone=name), span, mend)
