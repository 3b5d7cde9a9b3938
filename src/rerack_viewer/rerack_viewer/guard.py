"""Decides which requests may reach the page. Its controls move a robot."""

import hmac
import ipaddress
import os
import secrets
import socket

from aiohttp import web

from rerack_core.errors import InputError

TOKEN_VARIABLE = "RERACK_TOKEN"
SHORTEST_TOKEN = 16
# Even if a name got into the page as markup, it could neither run nor load anything.
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Decides which requests the server answers."""

    def __init__(self, host: str, address: str) -> None:
        """`host` is what the user asked to listen on, and `address` what that resolved to."""
        self._is_local = ipaddress.ip_address(address).is_loopback
        self._names = {"localhost", host.lower()}
        self.token = ""
        if not self._is_local:
            machine = socket.gethostname().lower()
            self._names |= {machine, f"{machine}.local"}
            self.token = os.environ.get(TOKEN_VARIABLE) or secrets.token_urlsafe(SHORTEST_TOKEN)
            if len(self.token) < SHORTEST_TOKEN:
                raise InputError(
                    f"{TOKEN_VARIABLE} is too easy to guess. Give it {SHORTEST_TOKEN} characters "
                    "or more, or unset it."
                )

    def refusal(self, request: web.Request, *, needs_token: bool) -> str:
        """Why a request is not answered, or nothing."""
        host = request.headers.get("Host", "").lower()
        if not self._is_own(host):
            return "This is not the viewer's host name. Use the address that Rerack printed."
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
            return "Another site may not use the viewer."
        given = request.query.get("token", "").encode(errors="replace")
        if needs_token and self.token and not hmac.compare_digest(given, self.token.encode()):
            return "The token is missing or wrong. Use the whole address that Rerack printed."
        return ""

    def _is_own(self, host: str) -> bool:
        """Another site can point its own name at this machine, but cannot be a bare address."""
        name, _, port = host.rpartition(":")
        name = name if port.isdecimal() else host
        try:
            address = ipaddress.ip_address(name.removeprefix("[").removesuffix("]"))
        except ValueError:
            return name in self._names
        return address.is_loopback or not self._is_local
