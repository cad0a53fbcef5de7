"""A server and its pool of warm workspaces, for all trials that start from the same files."""

import asyncio
import os
import secrets
import subprocess
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from msgspec import Struct

from evalrun import redaction as redact
from evalrun.cases.config import Config
from evalrun.cases.definitions import read_definitions
from evalrun.cases.plan import Definition
from evalrun.environment import template
from evalrun.environment.sandbox.exposure import credential_files, shell_environment
from evalrun.environment.sandbox.policy import Policy, real_shell, write_policy, write_shell
from evalrun.environment.scratch import OWNER, scratch_folder
from evalrun.environment.workspace import PARTS, Workspace
from evalrun.errors import InputError
from evalrun.opencode import adapt
from evalrun.opencode.account import inherited_files
from evalrun.opencode.client import Client
from evalrun.opencode.events import AgentInfo, Refused
from evalrun.opencode.install import OpenCode
from evalrun.opencode.launch import CLIENTS, DOWNLOADS, Access, prepare
from evalrun.opencode.server import Server
from evalrun.project import Project

SETUP_SECONDS = 1800


class EnvironmentSpec(Struct, kw_only=True):
    project: Project
    agent_files: Project  # the project itself, or the export of its merge base
    config: Config
    variants: list[Definition] = []
    access: Access
    opencode: OpenCode
    sandbox: bool = True
    bare: bool = False  # only the agent files, to ask about them


class Environment:
    def __init__(self, scratch: Path, recipe: EnvironmentSpec, slots: int) -> None:
        self.recipe = recipe
        self.fenced = scratch.parent
        # Names that cannot be guessed, in folders that cannot be listed: not even a link leads to another trial.
        self.template, self.home, self.shared = (scratch / secrets.token_hex(4) for _ in range(3))
        self.slots = [Workspace(scratch / secrets.token_hex(4), self.template) for _ in range(slots)]
        self.cold = list(self.slots)
        self.warm: list[Workspace] = []
        self.copying = asyncio.Lock()

        for part in PARTS:
            (self.template / part).mkdir(parents=True)
        self.subagents: dict[str, str] = {}
        adapted = self._lay_agent_files()
        write_shell(self.shared / "bash", self.shared / "policies")
        launch = prepare(recipe.opencode, self.home, self.shared / "bash", recipe.access, adapted)
        launch.environment[OWNER] = str(self.home)
        providers = [model.partition("/")[0] for model in recipe.access.models]
        hidden = credential_files(recipe.project.root, providers) + inherited_files(self.fenced)
        writable = [self.home, DOWNLOADS, *(slot.root for slot in self.slots)]
        confine = write_policy(self.home.with_suffix(".policy"), self._policy(writable, hidden), outer=True)
        self.server = Server(launch, confine)
        known = [dict(os.environ), launch.logins, adapted.keys, {"password": self.server.password}]
        self.redact = redact.redactor(redact.secrets_in(known))

    def _lay_agent_files(self) -> adapt.Adapted:
        recipe, workspace = self.recipe, self.template / "project"
        template.copy_agent_files(recipe.agent_files, recipe.config, workspace)
        for definition in [*read_definitions(recipe.agent_files, recipe.config), *recipe.variants]:
            self.subagents[definition.path] = CLIENTS[recipe.opencode.major].agent_id(definition.path, definition.name)
            if definition.shadowed and not recipe.bare:
                (workspace / definition.place).unlink(missing_ok=True)
            elif definition.text is not None:
                adapt.replace_file(workspace / definition.place, definition.text.encode())
        source = recipe.project.root / (recipe.config.workspace or "")
        return adapt.adapt(workspace, source, recipe.config, keep_pins=recipe.access.pins)

    async def start(self) -> Client:
        """The server starts while the template is completed."""
        building = asyncio.create_task(asyncio.to_thread(self._build))
        try:
            return await self.server.client()
        finally:
            await building

    def _build(self) -> None:
        recipe, workspace = self.recipe, self.template / "project"
        if not recipe.bare:
            template.copy_project(recipe.project, recipe.config, workspace)
            template.copy_included(recipe.project, recipe.config, workspace)
        template.copy_referenced(recipe.project, recipe.agent_files, recipe.config, workspace)
        if (workspace / ".opencode").is_dir():
            if not recipe.bare:
                sources = [template.workspace_source(recipe.project, recipe.config), recipe.project.root]
                adapt.provide_packages(workspace / ".opencode", sources, self.shared)
            adapt.settle_packages(workspace / ".opencode")
        template.start_history(workspace, self.shared / "objects", [*adapt.STUBS, *recipe.config.include])
        hidden = credential_files(recipe.project.root)
        if recipe.config.setup and not recipe.bare:
            self._set_up(recipe.config.setup, hidden)
        for slot in self.slots:
            self._write_shell_policy(self.shared / "policies" / slot.root.name, slot.root, hidden, outer=False)

    def _set_up(self, command: str, hidden: list[Path]) -> None:
        shell = self._write_shell_policy(self.template.with_suffix(".policy"), self.template, hidden, outer=True)
        try:
            done = subprocess.run(
                [*shell, "-c", command],
                cwd=self.template / "project",
                stdin=subprocess.DEVNULL,
                stdout=(log := (self.template / "setup.log").open("wb")),
                stderr=log,
                timeout=SETUP_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise InputError(f"`setup: {command}` did not end in {SETUP_SECONDS} s. Mend the config.") from None
        log.close()
        said = (self.template / "setup.log").read_text(errors="replace")[-1500:]
        (self.template / "setup.log").unlink()
        if done.returncode:
            raise InputError(self.redact(f"`setup: {command}` exited with {done.returncode}. Mend the config.\n{said}"))

    def _write_shell_policy(self, file: Path, root: Path, hidden: list[Path], *, outer: bool) -> list[str]:
        environment = shell_environment(root / "home", root / "tmp", self.recipe.config.env) | {OWNER: str(root)}
        policy = self._policy([root], hidden)
        return write_policy(file, policy, outer=outer, program=[real_shell()], environment=environment)

    def _policy(self, write: Sequence[Path], hidden: list[Path]) -> Policy | None:
        # What `setup:` installed may point back into the template, and OpenCode may live in a personal folder.
        read = [self.shared, self.template, self.recipe.opencode.path.resolve()]
        return Policy(list(write), hidden, self.fenced, read) if self.recipe.sandbox else None

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[Workspace]:
        slot = await self._take()
        try:
            await asyncio.to_thread(slot.reset)
            yield slot
        finally:
            self.warm.append(slot)

    async def _take(self) -> Workspace:
        """Copies are made one at a time, and only while no warm slot is free: in a large project they are slow."""
        if not self.warm:
            async with self.copying:
                if not self.warm:
                    await asyncio.to_thread(self.cold[-1].reset)
                    return self.cold.pop()
        return self.warm.pop()

    async def agents(self, client: Client, slot: Workspace) -> list[AgentInfo]:
        try:
            return await client.agents(slot.project)
        except Refused as error:
            said = self.redact(error.body.replace(f"{slot.project}/", ""))
            raise InputError(f"OpenCode refuses the project's config. Mend what it names:\n{said}") from None

    async def close(self) -> None:
        # Closing a watch waits on the kernel, so they all wait together.
        await asyncio.gather(self.server.stop(), *(asyncio.to_thread(slot.close) for slot in self.slots if slot.watch))


@asynccontextmanager
async def bare_environment(recipe: EnvironmentSpec) -> AsyncIterator[tuple[Environment, Client, Workspace]]:
    """A server with one workspace, to ask it questions."""
    with scratch_folder() as scratch:
        stage = Environment(scratch, recipe, slots=1)
        try:
            client = await stage.start()
            async with stage.slot() as slot:
                yield stage, client, slot
        finally:
            await stage.close()
