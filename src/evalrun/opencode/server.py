"""A private OpenCode server on loopback."""

import asyncio
import os
import re
import secrets
import signal
from collections.abc import Mapping, Sequence
from contextlib import suppress

from evalrun.opencode.client import Client
from evalrun.opencode.events import ModelInfo, ServerError
from evalrun.opencode.launch import CLIENTS, Launch, pin_efforts

START_SECONDS = 90
MOST_STARTS = 5
URL = re.compile(rb"http://127\.0\.0\.1:\d+")


class Server:
    """Starts when first needed, and again if it has died."""

    def __init__(self, launch: Launch, confine: Sequence[str]) -> None:
        self.launch = launch
        self.confine = confine  # the command line that puts what follows it into the sandbox
        self.password = secrets.token_urlsafe(24)
        self.starts = 0
        self.lock = asyncio.Lock()
        self.process: asyncio.subprocess.Process | None = None
        self.current: Client | None = None
        self.tasks: list[asyncio.Task[object]] = []

    async def client(self) -> Client:
        async with self.lock:
            if self.current and self.process and self.process.returncode is None:
                return self.current
            await self.stop()
            if self.starts == MOST_STARTS:
                raise ServerError(f"OpenCode died {MOST_STARTS} times. Its last words:\n{self.last_words()}")
            self.starts += 1
            try:
                async with asyncio.timeout(START_SECONDS):
                    self.current = await self._start()
            except TimeoutError:
                raise ServerError(f"OpenCode did not start in {START_SECONDS} s.\n{self.last_words()}") from None
            return self.current

    async def _start(self) -> Client:
        kind = CLIENTS[self.launch.opencode.major]
        self.launch.data.mkdir(parents=True, exist_ok=True)
        with (self.launch.data / "stderr.log").open("wb") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.confine,
                self.launch.opencode.path,
                *kind.SERVE,
                cwd=self.launch.data,
                env=self.launch.environment | {kind.PASSWORD: self.password},
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                start_new_session=True,  # Ctrl-C is ours to handle
            )
        # Loaded while the server starts, as httpx takes a good part of that time to import.
        from evalrun.opencode.connection import Connection

        connection = Connection(self.password)
        assert self.process.stdout
        async for line in self.process.stdout:
            if url := URL.search(line):
                break
        else:
            raise ServerError(f"OpenCode ended as it started. Try `evalrun doctor`.\n{self.last_words()}")
        connection.url = url[0].decode()
        efforts = {kind.agent_id(agent.path, agent.name): agent.effort for agent in self.launch.efforts}
        client = kind(connection, data=self.launch.data, open_folders=self.launch.open_folders, efforts=efforts)
        connected = asyncio.Event()
        self.tasks = [asyncio.create_task(client.listen(connected)), asyncio.create_task(self.process.stdout.read())]
        await client.log_in(self.launch.logins)
        await connected.wait()
        return client

    def last_words(self) -> str:
        logs = [*self.launch.data.glob("log/*.log"), self.launch.data / "stderr.log"]
        return "".join(log.read_text(errors="replace") for log in logs if log.exists())[-1500:].strip()

    async def keep_efforts(self, models: Mapping[str, ModelInfo]) -> None:
        """Give subagents the efforts that they ask for, now that the model's are known. That takes a new start."""
        if pin_efforts(self.launch, models):
            async with self.lock:
                await self.stop()
                self.starts -= 1

    async def restart_if(self, client: Client) -> None:
        """End a server that no longer serves, unless it has been replaced already."""
        async with self.lock:
            if client is self.current:
                await self.stop()

    async def stop(self) -> None:
        # Its database is in memory, so there is nothing to shut down gently.
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for task in self.tasks:
            task.cancel()
        if self.current:
            await self.current.connection.close()
        if self.process:
            await self.process.wait()
        self.process, self.current, self.tasks = None, None, []
