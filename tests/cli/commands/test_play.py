"""`chronos play` as a program."""

import re
import signal
import socket
from urllib.request import ProxyHandler, build_opener

import pytest

from support.cli import chronos, interruptible
from support.playground import SWORD
from support.system import needs_ctrl_c


@needs_ctrl_c
def test_it_prints_its_address_first_and_ends_on_ctrl_c(pack_folder):
    pack_folder(SWORD)
    with interruptible("play", "--no-browser") as process:
        try:
            address = process.stdout.readline().decode()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{32}\n", address)
            with build_opener(ProxyHandler({})).open(address.strip()) as page:
                assert b"chronos play" in page.read()
        finally:
            process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, out, len(err.splitlines())) == (0, b"", 1)


def test_a_port_in_use(pack_folder):
    pack_folder(SWORD)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = chronos("play", "--port", taken.getsockname()[1])
    assert (result.code, result.out, "is already in use" in result.err) == (2, "", True)


@pytest.mark.parametrize(
    ("more", "arguments", "code", "said"),
    [
        ("", ["--controller", "swrod"], 2, 'did you mean "sword"'),
        ("", ["--profession", "monk"], 2, 'there is no profession "monk"'),
        ("", ["--form", "a", "--script", "b.yml"], 2, "give only one of"),
        ("--- scripts/a.yml\ncontroller: axe\n", ["--script", "scripts/a.yml"], 2, "scripts/a.yml:1"),
        ("--- controllers/axe.yml\nstate: [\n", [], 1, "controllers/axe.yml"),
    ],
)
def test_it_does_not_start_on_a_mistake(pack_folder, more, arguments, code, said):
    pack_folder(SWORD + more)
    result = chronos("play", *arguments)
    assert (result.code, result.out, said in result.err) == (code, "", True)
