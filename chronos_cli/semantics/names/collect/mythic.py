"""The names in a MythicMobs file."""

from chronos_cli.base.name_kind import Kind
from chronos_cli.mythic.names import skill_names
from chronos_cli.mythic.syntax import Line
from chronos_cli.pack.records.mythic import MythicFile
from chronos_cli.pack.schema.section import Name
from chronos_cli.semantics.names.collect.file_names import FileNames
from chronos_cli.semantics.names.occurrence import MYTHIC, Role

_KEYS_THAT_NAME_A_SKILL = ("skill", "oncooldownskill", "onfailskill", "failedconditionsskill")


def chronos_names(file: MythicFile) -> FileNames:
    names = FileNames(file.document.text)
    for state in file.states:
        names.add_name(Kind.STATE, Role.REFERENCE, MYTHIC, "state", state)
    for group in file.cooldowns:
        names.add_name(Kind.COOLDOWN, Role.REFERENCE, MYTHIC, "chronos_cooldown", group)
    return names


def mythic_skill_names(file: MythicFile) -> FileNames:
    """This parses every line, so no rule asks for it. A call from one skill to another is not judged."""
    names = FileNames(file.document.text)
    for entry in file.entries:
        names.holder = entry
        if file.kind == "skill":
            names.add_name(Kind.MYTHIC_SKILL, Role.DEFINITION, MYTHIC, "", Name(entry.name, entry.span))
        for key in _KEYS_THAT_NAME_A_SKILL:
            for written in entry.texts(key):
                called = Name(written.value, written.span_of(0, len(written.value)))
                names.add_name(Kind.MYTHIC_SKILL, Role.MENTION, MYTHIC, key, called)
        for written in entry.texts("skills"):
            parsed = written.parsed()
            for line in parsed.with_nested() if isinstance(parsed, Line) else ():
                for word in skill_names(line.mechanic):
                    names.add_name(Kind.MYTHIC_SKILL, Role.MENTION, MYTHIC, line.mechanic.key, written.name_of(word))
    return names
