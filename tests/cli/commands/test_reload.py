import shutil
import socket
import struct
import subprocess
import threading
from pathlib import Path

import pytest

from chronos_cli.workspace import rcon
from chronos_cli.workspace.git import read_revision
from support.cli import chronos
from support.packs import EXAMPLES
from support.system import needs_git, symlink

PACK = Path("plugins/Chronos")
SWORD = PACK / "controllers/sword.yml"
PASSWORD = "芝麻 open"


@pytest.fixture(autouse=True)
def server_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    shutil.copytree(EXAMPLES / "starter", PACK)


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


def commit(path="."):
    git("init")
    git("add", path)
    git("commit", "-m", "save")


def edit(old, new):
    SWORD.write_text(SWORD.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def reload(*arguments):
    return chronos("reload", "--format", "json", *arguments)


@needs_git
def test_changes_since_the_last_commit():
    shutil.copy(PACK / "client/hero.yml", PACK / "client/太刀 动画.yml")
    commit()
    edit("duration: 600", "duration: 650")
    (PACK / "client/太刀 动画.yml").unlink()
    data = reload().json
    assert data["ok"] is True
    assert data["registered"].items() >= {"clients": ["hero"], "controllers": ["sword"], "keys": []}.items()
    assert [(each["change"], each["file"], each["path"], each["new"]) for each in data["changes"]] == [
        ("removed", "client/太刀 动画.yml", [], None),
        ("changed", "controllers/sword.yml", ["state", "slash1", "duration"], 650),
    ]
    assert "    ~ state.slash1.duration: 600 -> 650\n" in chronos("reload").out
    commit()
    assert reload().json["changes"] == []
    assert reload("--against", "HEAD~1").json["changes"] == data["changes"]


def test_changes_since_a_folder():
    shutil.copytree(PACK, "live")
    edit("duration: 600", "duration: 650")
    assert [(each["old"], each["new"]) for each in reload(PACK, "--against", "live").json["changes"]] == [(600, 650)]


@needs_git
def test_only_the_packs_own_files_are_read_from_git():
    for name in ("license.yml", "client/.hidden.yml", "../other.yml"):
        (PACK / name).write_text("a: 1")
    commit()
    assert list(read_revision(PACK, "HEAD", 10_000).files) == [
        "chronos.toml",
        "client/hero.yml",
        "controllers/sword.yml",
        "professions/common.yml",
        "scripts/combo.yml",
        "setting.yml",
    ]


@needs_git
def test_a_linked_folder_is_not_a_change():
    (PACK / "client").rename("animations")
    symlink((PACK / "client"), "../../animations")
    commit()
    assert reload(PACK).json["changes"] == []


@needs_git
def test_a_hooks_variables_do_not_mislead(monkeypatch):
    commit()
    monkeypatch.setenv("GIT_DIR", ".git")
    assert reload().json["against"] == "HEAD"


@needs_git
def test_without_history_there_is_a_notice_and_no_changes(monkeypatch):
    def notice():
        result = reload()
        assert (result.code, result.json["against"], result.json["changes"]) == (0, None, [])
        return result.err

    assert "is not in a git repository" in notice()
    git("init")
    assert "has no commit yet" in notice()
    Path("notes.txt").write_text("")
    commit("notes.txt")
    assert "does not hold this pack" in notice()
    monkeypatch.setenv("PATH", "")
    assert "git is not installed" in notice()


@pytest.mark.parametrize("against", ["nope", "--all"])
@needs_git
def test_an_unknown_revision(against):
    commit()
    result = reload(f"--against={against}")
    assert result.code == 2
    assert "is neither a folder nor a git revision" in result.err


def test_errors_fail_the_reload():
    edit("duration: 600", "duration: [600]")
    result = reload()
    assert (result.code, result.json["ok"], result.json["diagnostics"][0]["rule"]) == (1, False, "wrong-type")


def test_the_old_setting_needs_a_restart():
    shutil.rmtree(PACK / "professions")
    (PACK / "setting.yml").write_text("default_controller: sword\n")
    assert reload().json["restart_needed"] is True
    assert "restart the server" in chronos("reload").out


class LoopbackServer:
    def __init__(self, listener):
        self.listener = listener
        self.address = f"127.0.0.1:{listener.getsockname()[1]}"
        self.commands = []

    def serve_once(self, reply):
        """With a `reply` of None it hangs up on the command."""
        threading.Thread(target=self._serve, args=[reply], daemon=True).start()

    def _serve(self, reply):
        with self.listener.accept()[0] as connection, connection.makefile("rb") as stream:
            while header := stream.read(12):
                size, request, kind = struct.unpack("<iii", header)
                text = stream.read(size - 8)[:-2].decode()
                if kind == 3:
                    answer = struct.pack("<ii", request if text == PASSWORD else -1, 2)
                elif kind != 2:
                    continue
                else:
                    self.commands.append(text)
                    if reply is None:
                        return
                    answer = struct.pack("<ii", request, 0) + reply.encode()
                connection.sendall(struct.pack("<i", len(answer) + 2) + answer + b"\0\0")


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("CHRONOS_RCON_PASSWORD", PASSWORD)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield LoopbackServer(listener)


def test_rcon_shows_the_reply_safely(server):
    server.serve_once(f"§a重载完成\x1b[2J\n{PASSWORD}")
    result = chronos("reload", "--rcon", server.address)
    assert (result.code, server.commands) == (0, ["chronos reload"])
    assert result.out.endswith("which replies:\n  重载完成\\x1b[2J\n  ***\n")


def test_rcon_reply_in_json(server):
    server.serve_once("")
    assert reload("--rcon", server.address).json["reply"] == ""


def test_rcon_does_not_connect_for_a_broken_pack(server):
    edit("duration: 600", "duration: [600]")
    assert reload("--rcon", server.address).code == 1
    server.listener.setblocking(False)
    with pytest.raises(BlockingIOError):
        server.listener.accept()


def failure(address):
    result = chronos("reload", "--rcon", address)
    assert result.code == 2
    return result.out + result.err


def test_rcon_wrong_password(server, monkeypatch):
    monkeypatch.setenv("CHRONOS_RCON_PASSWORD", "mistaken")
    server.serve_once("")
    shown = failure(server.address)
    assert "CHRONOS_RCON_PASSWORD is wrong" in shown
    assert "mistaken" not in shown
    assert server.commands == []


def test_rcon_time_out(server, monkeypatch):
    monkeypatch.setattr(rcon, "TIMEOUT_SECONDS", 0.05)
    assert "no answer came" in failure(server.address)


def test_rcon_has_one_deadline_and_sends_nothing_after_it(server, monkeypatch):
    """The login's answer drips in, each byte well within the time-out, and is whole only after chronos gave up."""
    monkeypatch.setattr(rcon, "TIMEOUT_SECONDS", 0.5)
    given_up, afterwards = threading.Event(), []

    def serve():
        with server.listener.accept()[0] as connection:
            _, request = struct.unpack_from("<ii", connection.recv(4096))
            for byte in struct.pack("<iii", 210, request, 2) + bytes(202):
                given_up.wait(0.02)
                connection.sendall(bytes([byte]))
            afterwards.append(connection.recv(4096))

    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    assert f"nothing was sent to {server.address}: no answer came" in failure(server.address)
    given_up.set()
    thread.join()
    assert afterwards == [b""]


def test_rcon_deadline_covers_the_reply(server, monkeypatch):
    monkeypatch.setattr(rcon, "TIMEOUT_SECONDS", 0.5)
    # A reply of this length says that more may follow, and this server never says that it is over.
    server.serve_once("x" * 4096)
    assert f"command was sent to {server.address}, but no answer came" in failure(server.address)
    assert server.commands == ["chronos reload"]


def test_rcon_hang_up_after_the_command(server):
    server.serve_once(None)
    assert f"was sent to {server.address}, but the server closed the connection" in failure(server.address)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "not valid RCON\n   = help: the port is rcon.port"),
        (b"\x01", "the port is rcon.port"),
        (struct.pack("<iii", -5, 1, 2), "its answer is not valid RCON"),
    ],
    ids=["http", "short", "negative"],
)
def test_rcon_rubbish(server, answer, words):
    def serve():
        with server.listener.accept()[0] as connection:
            connection.recv(4096)
            connection.sendall(answer)

    threading.Thread(target=serve, daemon=True).start()
    assert words in failure(server.address)


def test_rcon_reply_that_is_cut_short(server):
    def serve():
        with server.listener.accept()[0] as connection:
            for kind, size, rest in ((2, 10, b"\0\0"), (0, 40, b"Reloaded")):
                _, request = struct.unpack_from("<ii", connection.recv(4096))
                connection.sendall(struct.pack("<iii", size, request, kind) + rest)

    threading.Thread(target=serve, daemon=True).start()
    assert "the command was sent" in failure(server.address)


def test_rcon_refused(server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "the connection was refused" in failure(f"127.0.0.1:{deaf.getsockname()[1]}")


def test_rcon_needs_a_password(server, monkeypatch):
    monkeypatch.delenv("CHRONOS_RCON_PASSWORD")
    assert "CHRONOS_RCON_PASSWORD is not set" in failure(server.address)


@pytest.mark.parametrize(
    "address", ["", "25575", ":25575", "127.0.0.1", "127.0.0.1:0", "127.0.0.1:65536", "127.0.0.1:00000199999"]
)
def test_rcon_has_no_default_host_or_port(address):
    assert "--rcon takes HOST:PORT" in failure(address)
