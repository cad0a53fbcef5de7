"""Gives each trial's workspace the mock servers of its case, and no others."""

import asyncio
import secrets
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Self

from evalrun.cases.mocks import Mocks, merge_mocks
from evalrun.mocks.answers import input_schema
from evalrun.opencode.client import Client

if TYPE_CHECKING:
    from evalrun.mocks.server import MockServer


class MockHost:
    """Starts its server when a trial first has a mock.

    Between two trials with the same tools only the answers are swapped, as OpenCode is slow to load a directory anew.
    """

    def __init__(self) -> None:
        self._server: MockServer | None = None
        self._starting = asyncio.Lock()
        # By workspace and server name. A trial cannot guess the path of another's server.
        self._paths: dict[tuple[Path, str], str] = defaultdict(lambda: secrets.token_hex(16))
        self._listed: dict[Path, object] = {}  # the tools that OpenCode last heard of, by workspace

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._server:
            await asyncio.to_thread(self._server.stop)

    async def provide(self, client: Client, directory: Path, of_config: Mocks, of_case: Mocks) -> None:
        """Call this before each trial's session starts, with or without mocks."""
        mocks = merge_mocks(of_config, of_case)
        listing = _listing(mocks)
        if client.added_servers.get(directory) and self._listed.get(directory) != listing:
            await client.forget(directory)
        self._listed[directory] = listing
        for name, tools in mocks.items():
            server = await self._started()
            path = self._paths[directory, name]
            server.tools[path] = tools
            if name not in client.added_servers.get(directory, ()):
                await client.add_mcp_server(directory, name, f"{server.url}/{path}")

    async def _started(self) -> "MockServer":
        async with self._starting:
            self._server = self._server or await asyncio.to_thread(_start_server)
            return self._server


def _start_server() -> "MockServer":
    from evalrun.mocks.server import MockServer

    return MockServer()


def _listing(mocks: Mocks) -> object:
    """All that OpenCode keeps of these servers."""
    return {
        server: {name: (tool.description, input_schema(tool)) for name, tool in tools.items()}
        for server, tools in mocks.items()
    }
