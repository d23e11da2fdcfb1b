"""Sends one command to the owner's server."""

import os
import socket
import struct
import sys
from concurrent.futures import Future
from contextlib import redirect_stderr, redirect_stdout
from threading import Thread
from typing import NamedTuple

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import Message, msg
from chronos_cli.workspace.files import cause_of

# Importing mctools lets colorama replace both streams. This puts ours back.
with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
    from mctools import RCONClient
    from mctools.errors import MCToolsError, ProtoConnectionClosed, RCONAuthenticationError, RCONLengthError
    from mctools.protocol import RCONProtocol

PASSWORD_VARIABLE = "CHRONOS_RCON_PASSWORD"
TIMEOUT_SECONDS = 10

# A server splits its reply at 4096 characters.
_LARGEST_PACKET_BYTES = 64 * 1024
_FAILURES = (OSError, MCToolsError, ValueError, struct.error)
# This is how the game's own port answers, or a web server's. Windows may call a reset an abort.
_OF_ANOTHER_PORT = (ProtoConnectionClosed, ConnectionResetError, ConnectionAbortedError, ValueError)
_WHICH_PORT = msg("the port is rcon.port in the server's server.properties, usually 25575")


class RconAddress(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def server_at(address: str) -> RconAddress:
    """Also checks that there is a password. A bad address is not repeated, in case a password was typed into it."""
    host, _, port = address.rpartition(":")
    if (
        not host
        or any(sign in host for sign in ":@/")
        or not (port.isdecimal() and len(port) <= 5 and 0 < int(port) < 2**16)
    ):
        raise ChronosError(
            msg("--rcon takes HOST:PORT, where HOST is a name or an IPv4 address"),
            mend=_WHICH_PORT,
        )
    if not os.environ.get(PASSWORD_VARIABLE):
        raise ChronosError(
            msg("the environment variable {name} is not set", name=PASSWORD_VARIABLE),
            mend=msg("set it to rcon.password of the server's server.properties"),
        )
    return RconAddress(host, int(port))


def send(server: RconAddress, command: str) -> str:
    """The server's reply. From looking up its name to its last byte, all must be over in `TIMEOUT_SECONDS`."""
    password = os.environ[PASSWORD_VARIABLE]
    exchange = _Exchange(server, password, command)
    # The client's time-out is for each read, and none covers the look-up. So it runs in a thread that can be left.
    Thread(target=exchange.run, daemon=True).start()
    try:
        return exchange.reply.result(TIMEOUT_SECONDS).replace(password, "***")
    except _FAILURES as error:
        cause = _cause(error)
        if not exchange.sending.cancel():
            message = msg("the command was sent to {server}, but {cause}", server=str(server), cause=cause)
            raise ChronosError(message, mend=msg("look in the server's console to see whether it ran")) from None
        message = msg("nothing was sent to {server}: {cause}", server=str(server), cause=cause)
        raise ChronosError(message, mend=_WHICH_PORT if isinstance(error, _OF_ANOTHER_PORT) else None) from None


class _BoundedProtocol(RCONProtocol):  # type: ignore[misc]
    def read_tcp(self, length: int) -> bytes:
        """What is not RCON can claim any length, and Windows would set gigabytes aside for it."""
        if not 0 <= length <= _LARGEST_PACKET_BYTES:
            raise ValueError
        return bytes(super().read_tcp(length))


class _Exchange:
    def __init__(self, server: RconAddress, password: str, command: str) -> None:
        self.client = RCONClient(server.host, server.port, format_method=RCONClient.RAW, timeout=TIMEOUT_SECONDS)
        self.client.proto = _BoundedProtocol(server.host, server.port, TIMEOUT_SECONDS)
        self.password = password
        self.command = command
        self.reply: Future[str] = Future()
        # Either it starts or it is cancelled, so that no command goes out after "nothing was sent".
        self.sending: Future[None] = Future()

    def run(self) -> None:
        try:
            with self.client:
                if not self.client.login(self.password):
                    raise RCONAuthenticationError(PASSWORD_VARIABLE)
                if self.sending.set_running_or_notify_cancel():
                    self.reply.set_result(self.client.command(self.command))
        except Exception as error:
            self.reply.set_exception(error)


def _cause(error: Exception) -> Message:
    match error:
        case RCONAuthenticationError() | RCONLengthError():
            return msg("the password in {name} is wrong", name=PASSWORD_VARIABLE)
        case ConnectionRefusedError():
            return msg("the connection was refused; check that the server runs, with enable-rcon=true and this port")
        case TimeoutError():
            return msg("no answer came within {seconds} seconds", seconds=TIMEOUT_SECONDS)
        case socket.gaierror():
            return msg("no host has this name")
        case ProtoConnectionClosed() | ConnectionError():
            return msg("the server closed the connection")
        case OSError():
            return cause_of(error)
    return msg("its answer is not valid RCON")
