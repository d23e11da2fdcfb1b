"""The occurrences of every file of a pack. A file is collected again only when it has been parsed again."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TypeVar

from chronos_cli.base.name_kind import Kind
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.state import State
from chronos_cli.semantics.names.collect import professions
from chronos_cli.semantics.names.collect.clients import client_names
from chronos_cli.semantics.names.collect.controllers import controller_names
from chronos_cli.semantics.names.collect.file_names import FileNames
from chronos_cli.semantics.names.occurrence import Occurrence

Record = TypeVar("Record")


class PackNames:
    """`own` are all the files but the simulate scripts and those of MythicMobs."""

    def __init__(self, pack: Pack, earlier: "PackNames | None") -> None:
        self._pack = pack
        # By the id of what the parser made, which is kept here so that its id stays its own.
        self._collected: dict[int, tuple[object, FileNames]] = {}
        self._earlier = earlier._collected if earlier else {}
        self.controllers = {
            name: self._of(controller_names, each, each.source) for name, each in pack.controllers.items()
        }
        self.clients = {name: self._of(client_names, each, each.source) for name, each in pack.clients.items()}
        self.own = [
            *self.controllers.values(),
            *self.clients.values(),
            self._of(professions.keybinding_names, pack.keybinding, pack.keybinding.source),
            self._of(professions.setting_names, pack.setting, pack.setting.source),
            *(self._of(professions.profession_names, each, each) for each in pack.all_professions),
            *self._forms(),
        ]

    @cached_property
    def scenarios(self) -> dict[str, FileNames]:
        from chronos_cli.semantics.names.collect.scenarios import scenario_names

        tops = {document.text.file: document.root for document in self._pack.documents.values()}
        return {
            each.file: self._of(partial(scenario_names, top=tops[each.file]), each, each)
            for each in self._pack.scenarios
        }

    @cached_property
    def mythic(self) -> list[FileNames]:
        """The states and cooldown groups that MythicMobs files name."""
        if self._pack.mythic is None:
            return []
        from chronos_cli.semantics.names.collect.mythic import chronos_names

        return [self._of(chronos_names, each, each) for each in self._pack.mythic.files]

    def mythic_skills(self, file: str | None = None) -> list[FileNames]:
        """The skills that MythicMobs files, or just this one, define and call."""
        if self._pack.mythic is None:
            return []
        from chronos_cli.semantics.names.collect.mythic import mythic_skill_names

        files = (each for each in self._pack.mythic.files if file in (None, each.document.text.file))
        return [self._of(mythic_skill_names, each, each.document) for each in files]

    def running_under(self, controller: Controller, kind: Kind) -> Iterator[Occurrence]:
        """Those in the controller's file, and in the states that it inherits."""
        yield from self.controllers[controller.id].by_kind[kind]
        for ancestor in controller.ancestors:
            for each in self.controllers[ancestor].by_kind[kind]:
                if isinstance(each.holder, State) and controller.states[each.holder.id].owner == ancestor:
                    yield each

    def _forms(self) -> Iterator[FileNames]:
        if setup := self._pack.forms:
            from chronos_cli.semantics.names.collect import forms

            yield self._of(forms.setup_names, setup, setup.source)
            yield from (self._of(forms.form_names, each, each.source) for each in setup.forms.values())
            yield from (self._of(forms.weapon_names, each, each.source) for each in setup.weapons.values())
            yield from (self._of(forms.skill_names, each, each.source) for each in setup.skills.values())
            yield from (self._of(forms.charm_names, each, each.source) for each in setup.charms.values())

    def _of(self, collect: Callable[[Record], FileNames], record: Record, parsed: object) -> FileNames:
        if id(parsed) not in self._collected:
            self._collected[id(parsed)] = self._earlier.get(id(parsed)) or (parsed, collect(record))
        return self._collected[id(parsed)][1]
