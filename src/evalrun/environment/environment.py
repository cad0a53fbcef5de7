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
    project: Project  # the checkout: it gives `include:` folders and installed packages
    tree: Project | None = None  # a variant's whole tree, perhaps with no .git; None is the checkout
    agent_files: Project | None = None
    left_out: list[str] = []  # workspace paths that must not enter
    placed: dict[str, Path] = {}  # files or folders to add after that, by their workspace path
    config: Config
    variants: list[Definition] = []
    access: Access
    opencode: OpenCode
    sandbox: bool = True
    bare: bool = False  # only the agent files, to ask about them


class Environment:
    def __init__(self, scratch: Path, spec: EnvironmentSpec, slots: int = 0) -> None:
        self.spec = self.recipe = spec
        self.scratch = scratch
        self.tree = spec.tree or spec.agent_files or spec.project
        self.fenced = scratch.parent
        # Names that cannot be guessed, in folders that cannot be listed: not even a link leads to another trial.
        self.template, self.home, self.shared = (scratch / secrets.token_hex(4) for _ in range(3))
        self.pool = scratch / secrets.token_hex(4)
        self.pool.mkdir()
        self.workspaces: list[Workspace] = []
        self.warm: list[Workspace] = []
        self.copying = asyncio.Lock()

        for part in PARTS:
            (self.template / part).mkdir(parents=True)
        self.subagents: dict[str, str] = {}
        adapted = self._lay_agent_files()
        write_shell(self.shared / "bash", self.shared / "policies")
        launch = prepare(spec.opencode, self.home, self.shared / "bash", spec.access, adapted)
        launch.environment[OWNER] = str(self.home)
        providers = [model.partition("/")[0] for model in spec.access.models]
        hidden = credential_files(spec.project.root, providers) + inherited_files(self.fenced)
        writable = [self.home, DOWNLOADS, self.pool]
        confine = write_policy(self.home.with_suffix(".policy"), self._policy(writable, hidden), outer=True)
        self.server = Server(launch, confine)
        known = [dict(os.environ), launch.logins, adapted.keys, {"password": self.server.password}]
        self.redact = redact.redactor(redact.secrets_in(known))

    def _lay_agent_files(self) -> adapt.Adapted:
        spec, workspace = self.spec, self.template / "project"
        self.contents = template.Contents(spec.project, self.tree, spec.config, spec.left_out)
        self.contents.copy_agent_files(workspace)
        template.place(spec.placed, workspace)
        for definition in [*read_definitions(self.tree, spec.config), *spec.variants]:
            self.subagents[definition.path] = CLIENTS[spec.opencode.major].agent_id(definition.path, definition.name)
            if definition.shadowed and not spec.bare:
                (workspace / definition.place).unlink(missing_ok=True)
            elif definition.text is not None:
                adapt.replace_file(workspace / definition.place, definition.text.encode())
        source = spec.project.root / (spec.config.workspace or "")
        return adapt.adapt(workspace, source, spec.config, keep_pins=spec.access.pins)

    async def start(self) -> Client:
        """The server starts while the template is completed."""
        building = asyncio.create_task(asyncio.to_thread(self._build))
        try:
            return await self.server.client()
        finally:
            await building

    def _build(self) -> None:
        spec, workspace = self.spec, self.template / "project"
        if not spec.bare:
            self.contents.copy_project(workspace)
            self.contents.copy_included(workspace)
        if (workspace / ".opencode").is_dir():
            if not spec.bare:
                sources = [template.workspace_source(spec.project, spec.config), spec.project.root]
                adapt.provide_packages(workspace / ".opencode", sources, self.shared)
            adapt.settle_packages(workspace / ".opencode")
        template.start_history(workspace, self.shared / "objects", [*adapt.STUBS, *spec.config.include])
        self.hidden = hidden = credential_files(spec.project.root)
        if spec.config.setup and not spec.bare:
            self._set_up(spec.config.setup, hidden)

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
        environment = shell_environment(root / "home", root / "tmp", self.spec.config.env) | {OWNER: str(root)}
        policy = self._policy([root], hidden)
        return write_policy(file, policy, outer=outer, program=[real_shell()], environment=environment)

    def _policy(self, write: Sequence[Path], hidden: list[Path]) -> Policy | None:
        # What `setup:` installed may point back into the template, and OpenCode may live in a personal folder.
        read = [self.shared, self.template, self.spec.opencode.path.resolve()]
        return Policy(list(write), hidden, self.fenced, read) if self.spec.sandbox else None

    @asynccontextmanager
    async def workspace(self) -> AsyncIterator[Workspace]:
        """Lend a workspace that equals the template. A new one is made when none is free."""
        workspace = await self._take()
        try:
            await asyncio.to_thread(workspace.reset)
            yield workspace
        finally:
            self.warm.append(workspace)

    slot = workspace

    async def _take(self) -> Workspace:
        """Copies are made one at a time, and only while no warm one is free: in a large project they are slow."""
        if not self.warm:
            async with self.copying:
                if not self.warm:
                    return await asyncio.to_thread(self._new_workspace)
        return self.warm.pop()

    def _new_workspace(self) -> Workspace:
        root = self.pool / secrets.token_hex(4)
        workspace = Workspace(root, self.template, self.shared / "bash", self.spec.config.include)
        self.workspaces.append(workspace)
        self._write_shell_policy(self.shared / "policies" / root.name, root, self.hidden, outer=False)
        workspace.reset()
        return workspace

    async def agents(self, client: Client, slot: Workspace) -> list[AgentInfo]:
        try:
            return await client.agents(slot.project)
        except Refused as error:
            said = self.redact(error.body.replace(f"{slot.project}/", ""))
            raise InputError(f"OpenCode refuses the project's config. Mend what it names:\n{said}") from None

    async def close(self) -> None:
        # Closing a watch waits on the kernel, so they all wait together.
        await asyncio.gather(self.server.stop(), *(asyncio.to_thread(slot.close) for slot in self.workspaces))


@asynccontextmanager
async def bare_environment(spec: EnvironmentSpec) -> AsyncIterator[tuple[Environment, Client, Workspace]]:
    """A server with one workspace, to ask it questions."""
    with scratch_folder() as scratch:
        stage = Environment(scratch, spec)
        try:
            client = await stage.start()
            async with stage.slot() as slot:
                yield stage, client, slot
        finally:
            await stage.close()
