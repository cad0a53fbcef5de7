"""Graders that are asked through OpenCode, so that they use the providers and logins that the user has."""

import asyncio
import json
import tempfile
from pathlib import Path

from evalrun.cases.config import Config
from evalrun.cases.opencode_json import PLACES, PROVIDER_KEYS, read_config
from evalrun.environment.environment import Environment, EnvironmentSpec
from evalrun.errors import HarnessError
from evalrun.opencode.client import Client
from evalrun.opencode.events import Event, KeyRefused, Retry
from evalrun.opencode.install import OpenCode
from evalrun.opencode.launch import Access
from evalrun.opencode.refusals import provider_error
from evalrun.project import Project
from evalrun.runner import preflight
from evalrun.runner.limits import Budget
from evalrun.transcript.model import Usage

ANSWER_SECONDS = 600
AT_ONCE = 8


class OpenCodeGrader:
    """A model on a server of its own, which no prompt, tool or instruction of the project reaches.

    The server starts with the first question, or with `start`.
    """

    def __init__(
        self,
        model: str,
        *,
        project: Project,
        config: Config,
        opencode: OpenCode,
        scratch: Path,
        budget: Budget,
        sandbox: bool = True,
    ) -> None:
        self.model = model
        self.budget = budget
        self._scratch = scratch
        self._spec = EnvironmentSpec(
            project=project,
            tree=_providers_only([project.root, project.root / (config.workspace or "")], scratch),
            config=Config(),
            access=Access(models=[model], questions=True),
            opencode=opencode,
            sandbox=sandbox,
            bare=True,
        )
        self._environment: Environment | None = None
        self._directory: Path | None = None
        self._starting = asyncio.Lock()
        self._deadlines: set[asyncio.Timeout] = set()  # of the questions under way
        self._refusal: KeyRefused | None = None
        self._room = asyncio.Semaphore(AT_ONCE)

    async def start(self) -> tuple[Environment, Path]:
        """Start the server, and check that it has the model. Gives the folder that questions are asked in."""
        async with self._starting:
            if not self._environment:
                self._environment = Environment(self._scratch, self._spec)
                await self._environment.start()
            if not self._directory:
                client = await self._environment.server.client()
                async with self._environment.workspace() as workspace:
                    preflight.check_model(self.model, await client.models(workspace.project))
                    self._directory = workspace.project
            return self._environment, self._directory

    async def ask(self, system: str, prompt: str) -> tuple[str, Usage]:
        """Ask one question, which counts toward the run's caps."""
        environment, directory = await self.start()
        prompt = environment.redact(prompt)  # for an export, nothing else knows the providers' keys and the logins
        async with self._room:
            if self.budget.exceeded:
                raise HarnessError(self.budget.exceeded)
            try:
                reply, usage = await self._reply(await environment.server.client(), directory, system, prompt)
            except HarnessError as error:
                error.args = (environment.redact(str(error)),)  # a provider may repeat the key
                raise
        self.budget.spend(usage)
        return reply, usage

    async def _reply(self, client: Client, directory: Path, system: str, prompt: str) -> tuple[str, Usage]:
        client.watchers[str(directory)] = self._on_event
        deadline = asyncio.timeout(ANSWER_SECONDS)
        self._deadlines.add(deadline)
        try:
            async with deadline:
                return await client.ask(directory, self.model, system, prompt)
        except TimeoutError:
            raise self._refusal or HarnessError(f"{self.model} gave no answer in {ANSWER_SECONDS} s.") from None
        finally:
            self._deadlines.discard(deadline)

    def _on_event(self, event: Event) -> None:
        """OpenCode 1 tries an empty account again and again, so end all questions when it tells of one."""
        error = provider_error(self.model, message=event.cause) if isinstance(event, Retry) else None
        if isinstance(error, KeyRefused):
            self._refusal = error
            for deadline in self._deadlines:
                if not deadline.expired():
                    deadline.reschedule(0)

    async def close(self) -> None:
        if self._environment:
            await self._environment.close()


def _providers_only(folders: list[Path], scratch: Path) -> Project:
    """A tree whose OpenCode configs declare the providers of these folders, and nothing else."""
    root = Path(tempfile.mkdtemp(dir=scratch))
    for folder in folders:
        for place in PLACES:
            if (folder / place).is_file():
                config = read_config(folder / place)
                (root / place).parent.mkdir(exist_ok=True)
                (root / place).write_text(json.dumps({key: config[key] for key in PROVIDER_KEYS if key in config}))
    return Project(root)
