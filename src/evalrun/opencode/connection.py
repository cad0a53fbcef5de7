"""HTTP and the event stream of one server."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import httpx
import httpx_sse
import msgspec

from evalrun.opencode.events import Refused, ServerError
from evalrun.opencode.stored import whole_characters

CALL_SECONDS = 90  # generous: a new directory on a busy machine is slow
SILENCE_SECONDS = 25  # a live stream sends a heartbeat at least every 15 s
RECONNECT_SECONDS = 0.5


class Connection:
    def __init__(self, password: str) -> None:
        self.url = ""  # known once the server listens
        self.http = httpx.AsyncClient(
            auth=("opencode", password),
            timeout=CALL_SECONDS,
            # An idle connection is dropped before the server drops it under a request.
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=8, keepalive_expiry=3),
            trust_env=False,  # no proxy for loopback
            verify=False,  # plain HTTP: loading certificates would only cost time
            headers={"accept-encoding": "identity"},
        )

    async def request(self, method: str, path: str, **options: Any) -> bytes:
        deadline = time.monotonic() + CALL_SECONDS
        # OpenCode 2 says so until a directory's plug-ins are up, which on a busy machine takes longer than it waits.
        while (response := await self._send(method, path, **options)).status_code == 503:
            if time.monotonic() >= deadline:
                raise ServerError(f"OpenCode was not ready after {CALL_SECONDS} s: {response.text[:600]}")
            await asyncio.sleep(RECONNECT_SECONDS)
        # A prompt can be settled before our reply arrives.
        if response.is_error and not (response.status_code == 404 and path.endswith("/reply")):
            raise Refused(f"{method} {path}", response.status_code, response.text[:600])
        return whole_characters(response.content)

    async def _send(self, method: str, path: str, **options: Any) -> httpx.Response:
        if self.http.is_closed:
            raise ServerError("OpenCode stopped answering, and was started anew.")
        try:
            return await self.http.request(method, self.url + path, **options)
        except httpx.HTTPError as error:
            raise ServerError(f"OpenCode stopped answering ({type(error).__name__}).") from None

    async def events(self, path: str) -> AsyncIterator[Any]:
        """For ever: a stream that drops or goes silent is opened again."""
        while True:
            with suppress(httpx.HTTPError, msgspec.DecodeError):
                async with httpx_sse.aconnect_sse(self.http, "GET", self.url + path, timeout=SILENCE_SECONDS) as stream:
                    async for sent in stream.aiter_sse():
                        yield msgspec.json.decode(whole_characters(sent.data.encode() or b"{}"))
            await asyncio.sleep(RECONNECT_SECONDS)

    async def close(self) -> None:
        await self.http.aclose()
