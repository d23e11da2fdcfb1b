"""Who is let in, and what a tab can and cannot do. Every request goes to the server that the test has started."""

import asyncio
import json
from http.client import HTTPConnection
from pathlib import Path

import aiohttp
import pytest

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.web.clock import Clock
from chronos_cli.web.guard import Allowance
from chronos_cli.web.messages import read_request
from support.playground import until


def get(served, path, **headers):
    connection = HTTPConnection("127.0.0.1", served.port, timeout=30)
    connection.request("GET", path.replace("TOKEN", served.address.partition("=")[2]), headers=headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def talk(served, conversation):
    async def run():
        async with aiohttp.ClientSession() as client, asyncio.timeout(30):
            address = served.address.replace("/?", "/socket?")
            return await conversation(lambda address=address, **options: client.ws_connect(address, **options))

    return asyncio.run(run())


async def hear(socket, wanted):
    while not wanted(news := await socket.receive_json()):
        pass
    return news


async def closing_code(socket):
    while (message := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
        pass
    return message.data


def test_the_token_or_its_cookie_opens_the_page(served):
    page = get(served, "/?token=TOKEN")
    cookie = page.getheader("Set-Cookie")
    assert (page.status, "HttpOnly" in cookie, "SameSite=Strict" in cookie) == (200, True, True)
    assert get(served, "/", Cookie=cookie.partition(";")[0]).text == page.text
    assert "default-src 'none'" in page.text


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/", {}, 403),
        ("/socket", {}, 403),
        ("/license.yml", {}, 403),
        ("/?token=", {}, 403),
        ("/?token=%E5%88%80%ff", {}, 403),
        ("/?token=TOKEN", {"Host": "other.example"}, 403),
        ("/?token=TOKEN", {"Host": "127.0.0.1:1"}, 403),
        ("/?token=TOKEN", {"Origin": "http://other.example"}, 403),
        ("/?token=TOKEN", {"Origin": "null"}, 403),
        ("/license.yml?token=TOKEN", {}, 404),
        ("/../license.yml?token=TOKEN", {}, 404),
        ("/controllers/sword.yml?token=TOKEN", {}, 404),
    ],
)
def test_all_else_is_refused(served, path, headers, status):
    response = get(served, path, **headers)
    assert (response.status, response.getheader("Set-Cookie"), "SECRET" in response.text) == (status, None, False)


def test_a_socket_needs_the_token_and_its_own_origin(served):
    async def conversation(connect):
        for options in ({"origin": "http://127.0.0.1:1"}, {"address": f"http://127.0.0.1:{served.port}/socket"}):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await connect(**options)

    talk(served, conversation)


@pytest.mark.parametrize(
    ("texts", "code"), [(["x" * 5000], 1009), (['{"type": "turn", "degrees": 1}'] * 5000, 1008)], ids=["size", "rate"]
)
def test_too_much_closes_the_socket_and_no_more(served, texts, code):
    async def conversation(connect):
        socket = await connect()
        for text in texts:
            await socket.send_str(text)
        assert await closing_code(socket) == code
        return await hear(await connect(), lambda news: news["type"] == "frame")

    assert talk(served, conversation)["tick"] == 0


@pytest.mark.parametrize(
    "text",
    [
        *["", "[]", "[" * 4000, b"{}", '{"type": []}', '{"type": "open"}', '{"type": "keep", "path": "../a.yml"}'],
        *['{"type": "turn", "degrees": NaN}', '{"type": "turn", "degrees": 1e999}', '{"type": "seek", "tick": -1}'],
        *['{"type": "speed", "speed": 0}', '{"type": "speed", "speed": true}', '{"type": "key", "code": "KeyW"}'],
        '{"type": "tune", "stage": 1, "handle": 0, "ms": "1\\nb: 2"}',
    ],
    ids=lambda text: str(text[:40]),
)
def test_a_strange_message_is_refused(text):
    with pytest.raises(ChronosError, match="does not understand"):
        read_request(text)


def test_a_second_tab_takes_the_match_with_no_key_down_and_a_closed_one_stops_it(served):
    async def conversation(connect):
        first = await connect()
        for message in ({"type": "away", "away": False}, {"type": "key", "code": "KeyW", "down": True}, {}):
            await first.send_str(json.dumps(message))
        await hear(first, lambda news: news.get("notes"))
        served.step(3)
        second = await connect()
        assert await closing_code(first) == 4000
        await second.send_json({"type": "away", "away": False})
        await hear(second, lambda news: news.get("running"))
        served.step(2)
        await second.close()

    talk(served, conversation)
    until(lambda: served.match.away)
    served.step(10)
    assert (served.match.round.frame.tick, served.match.round.session.player.presence.held) == (5, None)


def test_saving_a_file_reaches_the_page(served):
    async def conversation(connect):
        socket, file = await connect(), Path("controllers/sword.yml")
        file.write_text(file.read_text().replace("600", "700"))
        return await hear(socket, lambda news: "bars" in news and news["bars"][0]["duration"]["ms"] != 600)

    assert talk(served, conversation)["bars"][0]["duration"]["ms"] == 700


def test_the_clock_keeps_its_beat_and_makes_up_no_tick_after_a_sleep():
    now, waits = [0.0], []

    async def sleep(seconds):
        waits.append(round(seconds * 1000))
        now[0] += seconds

    async def run():
        clock = Clock(lambda: now[0], sleep)
        for busy in (0, 0.01, 3600, 0, 0):
            now[0] += busy
            await clock.wait(0.05)

    asyncio.run(run())
    assert waits == [50, 40, 25, 50, 50]


def test_an_idle_socket_saves_up_only_so_much():
    now = [0]
    allowance = Allowance(lambda: now[0])
    now[0] = 3600
    assert [allowance.spend(400), allowance.spend(1)] == [True, False]
