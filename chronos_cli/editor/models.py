"""The places that name a model, a clip or a bone. The index of names holds none of these."""

from chronos_cli.anim.model import Model
from chronos_cli.editor.cursor import Cursor
from chronos_cli.pack.pack import Pack
from chronos_cli.semantics.client_use import worn_models
from chronos_cli.workspace.layout import id_of


def models_of(pack: Pack, client_id: str) -> list[Model]:
    """Those that play the client's clips. While there is none, any of the pack's may be meant."""
    worn = [each.model for client, wearings in worn_models(pack) if client.id == client_id for each in wearings]
    return worn or list(pack.models.values())


def models_at(cursor: Cursor) -> list[Model]:
    return models_of(cursor.meaning.pack, id_of(cursor.view.inside) if cursor.view.kind == "client" else "")


def names_a_model(cursor: Cursor) -> bool:
    if cursor.view.kind == "controller":
        return not cursor.is_key and cursor.path in (["setting", "model"], ["setting", "animation"])
    return not cursor.is_key and cursor.view.kind in ("script", "forms") and cursor.path == ["model"]


def names_a_clip(cursor: Cursor) -> bool:
    if cursor.view.kind == "script":
        return cursor.is_key and cursor.path == ["clips"]
    return cursor.view.kind == "client" and not cursor.is_key and cursor.path[-1:] == ["animation"]


def names_a_bone(cursor: Cursor) -> bool:
    owner = cursor.path if cursor.is_key else [step for step in cursor.path if isinstance(step, str)]
    if cursor.view.kind == "script":
        return owner[-1:] == ["bones"]
    return cursor.view.kind == "client" and owner[-1:] == ["mask"]
