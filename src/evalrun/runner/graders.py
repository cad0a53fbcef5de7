"""Graders that are asked through OpenCode, so that they use the providers and logins that the user has."""

import asyncio
import json
import tempfile
from pathlib import Path

from evalrun.cases.config import Config
from evalrun.cases.opencode_json import PLACES, PROVIDER_KEYS, read_config
from evalrun.environment.environment import Environment, EnvironmentSpec
from evalrun.errors import HarnessError
from evalrun.opencode.install import OpenCode
from evalrun.opencode.launch import Access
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
        async with self._room:
            if self.budget.exceeded:
                raise HarnessError(self.budget.exceeded)
            try:
                async with asyncio.timeout(ANSWER_SECONDS):
                    client = await environment.server.client()
                    reply, usage = await client.ask(directory, self.model, system, prompt)
            except TimeoutError:
                raise HarnessError(f"{self.model} gave no answer in {ANSWER_SECONDS} s.") from None
            except HarnessError as error:
                error.args = (environment.redact(str(error)),)  # a provider may repeat the key
                raise
        self.budget.spend(usage)
        return reply, usage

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
