from pathlib import Path
from typing import Annotated, Literal

import pytest
import typer

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.cli.usage import Command


def parse(line):
    app = typer.Typer()

    @app.command(cls=Command)
    def command(
        count: Annotated[int, typer.Option(min=1, max=9)] = 3,
        share: float | None = None,
        kind: Literal["a", "b"] = "a",
        file: list[Path] | None = None,
    ):
        return count, share, kind, file

    return typer.main.get_command(app).main(line.split(), standalone_mode=False)


def test_values_and_defaults():
    assert parse("") == (3, None, "a", None)
    assert parse("--count 9 --share .5 --kind b --file x --file y") == (9, 0.5, "b", [Path("x"), Path("y")])


def test_an_argument_has_limits_and_other_types_are_left_to_typer():
    app = typer.Typer()

    @app.command(cls=Command)
    def command(count: Annotated[int, typer.Argument(min=1)], size: tuple[int, int] = (0, 0)):
        return count, size

    main = typer.main.get_command(app).main
    assert main(["1", "--size", "2", "3"], standalone_mode=False) == (1, (2, 3))
    with pytest.raises(ChronosError, match="at least 1"):
        main(["0"], standalone_mode=False)


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("--count 1.5", "a whole number"),
        ("--count 0", "at least 1"),
        ("--count 10", "at most 9"),
        ("--share nan", "a number"),
    ],
)
def test_bad_values(line, wanted):
    with pytest.raises(ChronosError) as caught:
        parse(line)
    assert str(caught.value.message).endswith(f"it must be {wanted}")
