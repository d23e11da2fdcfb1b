"""What `init` wrote, and what to do next."""

from chronos_cli.base.message import msg, tr
from chronos_cli.report.terminal import pad, safe, width


def render_new_pack(folder: str, files: list[str]) -> str:
    script = next(file for file in files if file.startswith("scripts/"))
    steps = {
        f"chronos play {_argument(folder)}": tr("try it in the browser"),
        f"chronos simulate {_argument(f'{folder}/{script}')}": tr("play a script, tick by tick"),
        f"chronos simulate {_argument(folder)}": tr("run all its scripts as tests"),
        f"chronos validate {_argument(folder)} --watch": tr("check it whenever you save a file"),
    }
    column = max(map(width, steps))
    return "\n".join(
        [
            safe(msg('wrote a pack in "{folder}":', folder=folder)),
            *(f"  {file}" for file in files),
            "",
            tr("next:"),
            *(f"  {pad(line, column)}  {purpose}" for line, purpose in steps.items()),
            "",
            tr("an editor with YAML support, such as VS Code with its YAML extension, completes and explains each key"),
        ]
    )


def _argument(path: str) -> str:
    # Double quotes work in every shell, Windows' too.
    return safe(path if all(sign.isalnum() or sign in "_-./" for sign in path) else f'"{path}"')
