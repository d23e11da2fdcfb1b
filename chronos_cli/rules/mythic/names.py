"""Skills and mobs that scripts name, and states that skill lines name."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.rules.engine.rule import rule, semantic_rule
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.occurrence import Occurrence, Role


@semantic_rule("unknown-mythic-skill", Severity.WARNING, msg("the move plays, but its skill does nothing"))
def unknown_mythic_skill(meaning: Meaning) -> Iterator[Finding]:
    """A script casts a skill that no MythicMobs file defines.

    A skill's name is a key at the top of a file under `Skills`, and capital letters count. If a MythicMobs file cannot
    be read, the skill may be in it, so this is only an `info`.

    Bad:
        --- chronos.toml
        mythic = "MythicMobs"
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
              wave: {at: 100, expression: "self.castMythicMobSkill('BladeWave', 1)"}
        --- MythicMobs/Skills/sword.yml
        Bladewave:
          Skills:
          - damage{a=3} @EIR{r=4}
    Good:
        --- MythicMobs/Skills/sword.yml
        BladeWave:
          Skills:
          - damage{a=3} @EIR{r=4}
    """
    if mythic := meaning.pack.mythic:
        for cast in _casts(meaning):
            if cast.name not in mythic.skills:
                message = msg('no MythicMobs file defines the skill "{skill}"', skill=cast.name)
                mend = msg('write the name of a skill from a file under "Skills", or add it there')
                severity = None if mythic.whole else Severity.INFO
                yield Finding(cast.span, message, mend, suggest(cast.name, mythic.skills), severity=severity)


@semantic_rule("ambiguous-mythic-skill", Severity.WARNING, msg("only one of them runs, and it may be the wrong one"))
def ambiguous_mythic_skill(meaning: Meaning) -> Iterator[Finding]:
    """A script casts a skill that two MythicMobs files define.

    All files and packs of MythicMobs share one list of names. A copy that was kept as a backup is loaded too, even
    if its name ends in `.txt`.

    Bad:
        --- chronos.toml
        mythic = "MythicMobs"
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
              wave: {at: 100, expression: "self.castMythicMobSkill('BladeWave', 1)"}
        --- MythicMobs/Skills/sword.yml
        BladeWave:
          Skills:
          - damage{a=3} @EIR{r=4}
        --- MythicMobs/Skills/old.yml
        BladeWave:
          Skills:
          - damage{a=30} @EIR{r=4}
    Good:
        --- MythicMobs/Skills/old.yml (deleted)
    """
    if mythic := meaning.pack.mythic:
        for cast in _casts(meaning):
            if len(entries := mythic.skills.get(cast.name, ())) > 1:
                places = [str(entry.span) for entry in entries]
                message = msg('the skill "{skill}" is defined more than once: {places}', skill=cast.name, places=places)
                yield Finding(cast.span, message, msg("keep one of them, and rename or remove the others"))


@semantic_rule("unknown-mythic-state", Severity.WARNING, msg("the line does nothing to the player"))
def unknown_mythic_state(meaning: Meaning) -> Iterator[Finding]:
    """A MythicMobs line names a state that no controller has.

    `chronosControlledState` (`ccs`) and `chronosTryEnterState` (`ctes`) take an id from under `state`. Lines inside
    lists are checked too. A value with a placeholder, such as `<caster.var.next>`, is not.

    Bad:
        --- chronos.toml
        mythic = "MythicMobs"
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          stagger: {controller: main, state_name: act, duration: 600}
        --- MythicMobs/Mobs/ogre.yml
        Ogre:
          Skills:
          - ccs{s=stager;d=800} @target ~onAttack
    Good:
        --- MythicMobs/Mobs/ogre.yml
        Ogre:
          Skills:
          - ccs{s=stagger;d=800} @target ~onAttack
    """
    for use in meaning.names.unknown_in_mythic(Kind.STATE):
        message = msg('no controller has the state "{state}"', state=use.name)
        mend = msg('write an id from under "state", or add it there')
        yield Finding(use.span, message, mend, suggest(use.name, meaning.names.candidates(use)))


@rule("unknown-mythic-mob", Severity.ERROR, msg("the script is not run"))
def unknown_mythic_mob(pack: Pack) -> list[Finding]:
    """A target of a simulate script is a mob that no MythicMobs file defines.

    A mob's name is a key at the top of a file under `Mobs`, and capital letters count.

    Bad:
        --- chronos.toml
        mythic = "MythicMobs"
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- MythicMobs/Mobs/ogre.yml
        Ogre: {Health: 200}
        --- scripts/boss.yml
        client: hero
        arena: true
        targets: [{name: boss, mob: Orge}]
        timeline: [{at: 0, move: forward}]
    Good:
        --- scripts/boss.yml
        client: hero
        arena: true
        targets: [{name: boss, mob: Ogre}]
        timeline: [{at: 0, move: forward}]
    """
    return []  # Found with the script's other names: see `scenario_faults`.


def _casts(meaning: Meaning) -> Iterator[Occurrence]:
    """By any entity, not only by the player."""
    files = meaning.names.files.own
    return (each for file in files for each in file.by_kind[Kind.MYTHIC_SKILL] if each.role is not Role.COMPUTED)


RULES = (unknown_mythic_skill, ambiguous_mythic_skill, unknown_mythic_state, unknown_mythic_mob)
