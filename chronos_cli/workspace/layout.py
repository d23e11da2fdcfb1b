"""Which paths inside a pack mean what."""

import re

CONFIG_FILE = "chronos.toml"
# It is there only while files are being changed, or after that was stopped half-way.
JOURNAL_FILE = ".chronos-journal"
ROOT_FILES = {CONFIG_FILE: "config", "setting.yml": "setting", "keybinding.yml": "keybinding", "forms.yml": "forms"}
FOLDERS = {
    "client": "client",
    "controllers": "controller",
    "professions": "profession",
    "forms": "form",
    "weapons": "weapon",
    "skills": "skill",
    "charms": "charm",
    "scripts": "script",
}
MYTHIC_FOLDERS = {"skills": "skill", "mobs": "mob", "items": "item"}
# Of every file that is read, or that is reported for nearly being one.
ENDINGS = (".yml", ".yaml", ".yml.txt", ".yaml.txt", ".toml", ".bbmodel", ".animation.json", ".geo.json")
_YAML_ENDING = re.compile(r"\.ya?ml(\.txt)?$", re.IGNORECASE)


def kind_of(path: str) -> str | None:
    """The kind of file at this path from the pack's root, or None if it is not loaded."""
    folder, slash, rest = path.partition("/")
    if not slash:
        return ROOT_FILES.get(path)
    if is_macos_companion(path):
        return None
    if folder == "scripts":
        return "script" if is_script_name(rest) else None
    if not rest.endswith(".yml") or (folder == "professions" and "/" in rest):
        return None
    return FOLDERS.get(folder)


def is_script_name(name: str) -> bool:
    """The server never reads a simulate script, so its rule for names does not apply."""
    return name.lower().endswith((".yml", ".yaml"))


def is_macos_companion(path: str) -> bool:
    """macOS adds `._name.yml` beside `name.yml` in a zip or on a shared drive. The server takes it for YAML."""
    folder, _, name = path.rpartition("/")
    in_plugin_folder = folder.partition("/")[0] in ("client", "controllers", "professions")
    return in_plugin_folder and name.startswith("._") and name.endswith(".yml")


def is_near_miss(path: str) -> bool:
    """Whether a file that is not loaded looks as if it was meant to be."""
    if not _YAML_ENDING.search(path):
        return False
    folder, slash, _ = path.partition("/")
    if slash:
        return folder in FOLDERS
    return _YAML_ENDING.sub("", path).lower().removesuffix(".yml") + ".yml" in ROOT_FILES


def id_of(path: str) -> str:
    return path.partition("/")[2].removesuffix(".yml")


def mythic_kind_of(path: str) -> str | None:
    """`skill`, `mob` or `item`, for a path from the MythicMobs folder. None if it is not loaded."""
    *folders, name = path.lower().split("/")
    if name == "packinfo.yml" or not name.endswith((".yml", ".txt")):
        return None
    if folders[:1] == ["packs"]:
        folders = folders[2:]
        if folders[:1] == ["files"]:
            return next((kind for kind in ("skill", "mob") if name.endswith(f".{kind}.yml")), None)
    return MYTHIC_FOLDERS.get(folders[0]) if folders else None
