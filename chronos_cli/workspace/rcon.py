"""Sends one command to the owner's server."""

import os
import socket
from contextlib import closing
from typing import NamedTuple

from rcon.exceptions import EmptyResponse, SessionTimeout, UnexpectedTerminator, WrongPassword
from rcon.source import Client
from rcon.source.proto import LOGGER

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import Message, msg
from chronos_cli.workspace.files import cause_of

PASSWORD_VARIABLE = "CHRONOS_RCON_PASSWORD"
TIMEOUT_SECONDS = 10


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
            mend=msg("the port is rcon.port in the server's server.properties, usually 25575"),
        )
    if not os.environ.get(PASSWORD_VARIABLE):
        raise ChronosError(
            msg("the environment variable {name} is not set", name=PASSWORD_VARIABLE),
            mend=msg("set it to rcon.password of the server's server.properties"),
        )
    return RconAddress(host, int(port))


def send(server: RconAddress, command: str) -> str:
    """The server's reply."""
    password = os.environ[PASSWORD_VARIABLE]
    LOGGER.disabled = True  # Or it would print bytes of a bad answer.
    with closing(Client(server.host, server.port, timeout=TIMEOUT_SECONDS, passwd=password)) as client:
        sent = False
        try:
            client.connect(login=True)
            sent = True
            reply: str = client.run(command, raise_unexpected_terminator=True)
        except (OSError, ValueError, EmptyResponse, SessionTimeout, UnexpectedTerminator, WrongPassword) as error:
            if sent:
                message = msg("the command was sent to {server}, but {cause}", server=str(server), cause=_cause(error))
                raise ChronosError(message, mend=msg("look in the server's console to see whether it ran")) from None
            raise ChronosError(
                msg("nothing was sent to {server}: {cause}", server=str(server), cause=_cause(error))
            ) from None
    return reply.replace(password, "***")


def _cause(error: Exception) -> Message:
    match error:
        case WrongPassword():
            return msg("the password in {name} is wrong", name=PASSWORD_VARIABLE)
        case ConnectionRefusedError():
            return msg("the connection was refused; check that the server runs, with enable-rcon=true and this port")
        case TimeoutError():
            return msg("no answer came within {seconds} seconds", seconds=TIMEOUT_SECONDS)
        case socket.gaierror():
            return msg("no host has this name")
        case EmptyResponse() | ConnectionError():
            return msg("the server closed the connection")
        case OSError():
            return cause_of(error)
    return msg("its answer is not RCON that can be read")
