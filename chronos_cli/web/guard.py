"""The server can write files, so it lets in only whoever was given its address."""

import secrets
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from chronos_cli.base.message import tr

HOST = "127.0.0.1"
MOST_MESSAGE_BYTES = 4096
MESSAGES_A_SECOND = 200

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, port: int) -> None:
        self._token = secrets.token_urlsafe(24)
        self.address = f"http://{HOST}:{port}/?token={self._token}"
        # A browser leaves out port 80.
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}
        # Cookies do not tell ports apart, and two packs may be open at once.
        self._cookie = f"chronos-{port}"

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A foreign Host is how another site would reach this one through its own name."""
        host = request.headers.get("Host", "")
        is_local = host in self._hosts and request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        offered = request.query.get("token", request.cookies.get(self._cookie, ""))
        if not (is_local and secrets.compare_digest(offered.encode(errors="replace"), self._token.encode())):
            raise web.HTTPForbidden(text=tr('open the address that "chronos play" has printed'), headers=_HEADERS)
        return await handler(request)

    def page(self, html: str) -> web.Response:
        response = web.Response(body=html.encode(), content_type="text/html", charset="utf-8", headers=_HEADERS)
        response.set_cookie(self._cookie, self._token, httponly=True, samesite="Strict")
        return response


class Allowance:
    """How much one socket may still send. It fills at the allowed rate, up to two seconds' worth."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now, self._filled_at = now, now()
        self._left = 2.0 * MESSAGES_A_SECOND

    def spend(self, messages: int) -> bool:
        now = self._now()
        self._left = min(2 * MESSAGES_A_SECOND, self._left + (now - self._filled_at) * MESSAGES_A_SECOND) - messages
        self._filled_at = now
        return self._left >= 0
