"""A MythicMobs line is parsed, skipped or refused for its depth. Each word stands where it says, in the file too."""

import json

from material import NUMBERS, check_span

from chronos_cli.mythic import names, values
from chronos_cli.mythic.parser import TooDeepError, parse_line
from chronos_cli.pack.parse.mythic import parse_mythic_file
from chronos_cli.workspace.snapshot import SourceFile

WORDS = (*NUMBERS, *'{}[]";=@~?!-,: ', "<#>", " - ", "skill{s=[", "]}", "<caster.hp>", "50%", "ccs", "ctes", "delay")


def seeds() -> list[str]:
    return [
        "damage{a=3;pi=true;repeat=2;repeatInterval=5} @EIR{r=4;ignore=players} ~onTimer:20 ?!onground <50% 0.5",
        'CCS{ s="stagger"; d=20; } ~onAttack @trigger ?~distance{d=2to5} =30%-50%',
        "skill{s=[ - delay 10 - <#> ctes{s=a} <#>- heal - projectile{onHit=[ - ctes{s=<caster.var.x>} ]} ]} =400",
        'message{m="a; {b} %chronos_cooldown_dodge%"} @PIR{r=5}',
        "randomskill{skills=A 2,B,C 0.5} @self",
        "skill:Echo @Cone{a=90;r=3}",
        "potion{t=SLOW;d=40;l=1;cd=2.5;delay=3} @target",
    ]


def check(data: bytes) -> None:
    text = data.decode("utf-8", "replace")
    try:
        outer = parse_line(text)
    except TooDeepError as error:
        assert text[error.start] == "["
        outer = None
    for line in outer.with_nested() if outer else ():
        parts = list(filter(None, (line.mechanic, line.targeter, line.trigger, *line.conditions)))
        words = [*line.words, *names.skill_names(line.mechanic)]
        for word in (*words, *(word for part in parts for word in (part.name, *part.attributes.values()))):
            assert text[word.start : word.end] == word.text
            values.number(word.text)
            values.bounds(word.text)
    content = f"A:\n  Skills:\n  - {json.dumps(text, ensure_ascii=False)}\n"
    file = parse_mythic_file("Skills/a.yml", SourceFile("a.yml", content.encode()))
    for name in (*file.states, *file.cooldowns):
        check_span(name.span, file.document.text)
