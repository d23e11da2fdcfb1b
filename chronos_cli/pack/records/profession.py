"""`professions/*.yml`, and `setting.yml` and `keybinding.yml` beside them."""

from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.section import Name, Section

ANY_CONTROLLER = "*"
OLD_SETTING_KEYS = ("default_controller", "switch_by_main_hand", "triggers")


class Keybinding(NamedTuple):
    """`keys` maps key ids to physical keys."""

    keys: Registry[Name]
    skill_slots: tuple[Name, ...]
    source: Section


class Setting(NamedTuple):
    """`profession` is what the plugin converts the old form of the file into, at start-up."""

    default_profession: str | None
    profession: "Profession | None"
    source: Section

    @property
    def old_form(self) -> bool:
        return self.profession is not None


class RouterTrigger(NamedTuple):
    """`conditions` are (fact, path or placeholder, value), without those that lack either half."""

    name: str
    controller: Name | None
    conditions: tuple[tuple[str, str, str], ...]
    source: Section


class Router(NamedTuple):
    by_main_hand: bool
    main_hand_path: str
    by_triggers: bool
    triggers: tuple[RouterTrigger, ...]
    triggers_source: Section


class SkillRoute(NamedTuple):
    chain: str | None
    entry: str | None
    source: Section


class Selector(NamedTuple):
    interaction: str
    timeout_ticks: int


class ProfessionSkill(NamedTuple):
    id: str
    trigger: str
    routes: Mapping[str, SkillRoute]
    selector: Selector | None
    source: Section


class Slot(NamedTuple):
    skill: Name | None
    level: int
    source: Section


class Profession(NamedTuple):
    """`converted` is the one made from the old `setting.yml`, whose `source` is that file."""

    id: str | None
    routed: bool
    allowed: Registry[Name]
    default: Name | None
    router: Router
    allowed_skills: Registry[Name]
    loadout: Mapping[str, Slot]
    skills: Registry[ProfessionSkill]
    converted: bool
    source: Section
