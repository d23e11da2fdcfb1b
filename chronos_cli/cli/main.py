"""The `chronos` program: streams, language and the last resort for errors. It imports almost nothing."""

import gc
import io
import os
import sys

from chronos_cli import __version__

# Importing makes many objects and frees none. At the default of 700, Python looks through them over and over.
_OBJECTS_BEFORE_COLLECTING = 100_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    code = run(sys.argv[1:])
    if code not in (0, 1) and sys.stdout:
        # Python flushes at exit, and would complain again of a closed pipe or a full disk.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # Or Python would look through everything once more on its way out.
    sys.exit(code)


def run(arguments: list[str]) -> int:
    """The exit code. Those of Ctrl-C and of a closed pipe are the ones that shells use."""
    try:
        try:
            return _dispatch(arguments)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 141
    except Exception as error:
        if os.environ.get("CHRONOS_DEBUG") == "1":
            raise
        from chronos_cli.cli.shared import show_failure

        show_failure(error)
        return 2


def _dispatch(arguments: list[str]) -> int:
    if arguments == ["--version"]:
        print(f"chronos {__version__}")
        return 0
    from chronos_cli.cli.language import take_language

    arguments = take_language(arguments)
    # Help is translated as the commands are imported, so the language comes first.
    from chronos_cli.cli.app import run_command

    return run_command(arguments)
