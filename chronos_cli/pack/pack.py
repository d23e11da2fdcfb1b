"""A whole pack."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from chronos_cli.base.diagnostic import Fault
from chronos_cli.base.message import Message, msg
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.config import Config
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.forms import Forms
from chronos_cli.pack.records.models import Models
from chronos_cli.pack.records.profession import Keybinding, Profession, Setting
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.registry import Registry
from chronos_cli.source.tree import Document

if TYPE_CHECKING:
    from chronos_cli.pack.records.mythic import Mythic


class Pack(NamedTuple):
    """`documents` and `near_misses` go by the path from `root`. `faults` are what parsing and linking found.

    `professions` has the first of each id, and `all_professions` every one that was read, by path.
    `forms` is None in a pack with none of their files. `other_folders` stand in `root`, and are not read.
    """

    root: Path
    config: Config
    clients: Registry[Client]
    controllers: Registry[Controller]
    keybinding: Keybinding
    setting: Setting
    professions: Registry[Profession]
    all_professions: tuple[Profession, ...]
    forms: Forms | None
    models: Models
    scenarios: tuple[Scenario, ...]
    documents: Mapping[str, Document]
    near_misses: Mapping[str, str]
    other_folders: tuple[str, ...]
    faults: tuple[Fault, ...]
    mythic: "Mythic | None" = None

    @property
    def all_documents(self) -> list[Document]:
        """With those of the MythicMobs folder."""
        return [*self.documents.values(), *(file.document for file in (self.mythic.files if self.mythic else ()))]

    def mythic_notices(self) -> Iterator[Message]:
        """What could not be read of the MythicMobs folder. These are no faults of the pack."""
        if self.mythic:
            for document in (file.document for file in self.mythic.files if not file.document.readable):
                span, why = document.faults[0].finding[:2]
                yield msg("{place}: this MythicMobs file is skipped: {why}", place=span, why=why)
        elif self.config.mythic_folder is not None and self.config.source.has("mythic"):
            place, name = self.config.source.value_span("mythic"), self.config.mythic_folder
            yield msg('{place}: there is no folder "{name}", so MythicMobs is not checked', place=place, name=name)

    def client_of(self, controller: Controller) -> Client | None:
        return None if controller.client_id is None else self.clients.get(controller.client_id)

    def users_of(self, client_id: str) -> Iterator[Controller]:
        return (controller for controller in self.controllers.values() if controller.client_id == client_id)
