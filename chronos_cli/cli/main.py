"""The `chronos` program: streams, language and the last resort for errors. It imports almost nothing."""

import errno
import gc
import io
import os
import sys

from chronos_cli import __version__

# Importing makes many objects and frees none. At the default of 700, Python looks through them over and over.
_OBJECTS_BEFORE_COLLECTING = 100_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)
    # Our arrays are small. Starting threads for them would double the cost of importing numpy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Python gives None for a stream that was closed, as by `2>&-`.
    sys.stdout, sys.stderr = streams = [each or open(os.devnull, "w") for each in (sys.stdout, sys.stderr)]  # noqa: PTH123, SIM115
    for stream in streams:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    arguments = sys.argv[1:]
    if any('"' in argument for argument in arguments):
        from chronos_cli.cli.windows_line import as_typed

        arguments = as_typed(arguments)
    code = run(arguments)
    if code not in (0, 1):
        # Python flushes at exit, and would complain again of a closed pipe or a full disk.
        for stream in streams:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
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
    except Exception as error:
        if _is_closed_pipe(error):
            return 141
        if os.environ.get("CHRONOS_DEBUG") == "1":
            raise
        from contextlib import suppress

        from chronos_cli.cli.shared import show_failure

        with suppress(OSError):  # It may be stderr that has failed.
            show_failure(error)
        return 2


def _is_closed_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _dispatch(arguments: list[str]) -> int:
    if arguments == ["--version"]:
        print(f"chronos {__version__}")
        return 0
    from chronos_cli.cli.language import take_language

    arguments = take_language(arguments)
    names = [argument for argument in arguments[1:] if argument != "--strict"]
    if arguments[:1] == ["validate"] and not any(name.startswith("-") for name in names):
        return _validate(names, "--strict" in arguments)
    # Help is translated as the commands are imported, so the language comes first.
    from chronos_cli.cli.app import run_command

    return run_command(arguments)


def _validate(names: list[str], strict: bool) -> int:
    """What a hook runs on every commit. It has nothing to parse, and Typer would add a seventh to its time."""
    from chronos_cli.cli.paths import all_matches
    from chronos_cli.cli.validate_run import Request, validate

    return validate(Request(all_matches(names), strict))
