"""A server and its pool of warm workspaces, for all trials that start from the same files."""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from msgspec import Struct

from evalrun import redaction
from evalrun.cases.config import Config
from evalrun.cases.definitions import read_definitions
from evalrun.cases.opencode_json import relocate_references
from evalrun.cases.plan import Definition
from evalrun.environment import template
from evalrun.environment.extensions import Extensions
from evalrun.environment.ripgrep import path_without_index
from evalrun.environment.sandbox.plugin import install_plugin
from evalrun.environment.sandbox.sandbox import PARTS, Sandbox
from evalrun.environment.sandbox.toolchains import installation, wrapped_programs
from evalrun.environment.scratch import OWNER, scratch_folder
from evalrun.environment.venvs import relocate_venvs
from evalrun.environment.workspace import Workspace
from evalrun.errors import InputError
from evalrun.opencode import adapt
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
    left_out: list[str] = []  # workspace paths that must not enter
    placed: dict[str, Path] = {}  # files or folders to add after that, by their workspace path
    config: Config
    variants: list[Definition] = []
    access: Access
    opencode: OpenCode
    sandbox: bool = True
    bare: bool = False  # only the agent files, to ask about them


class Environment:
    def __init__(self, scratch: Path, spec: EnvironmentSpec) -> None:
        self.spec = spec
        folder = scratch / secrets.token_hex(4)
        self.template, self.pool, self.shared = folder / "template", folder / "pool", folder / "shared"
        for made in (self.pool, self.shared, *(self.template / part for part in PARTS)):
            made.mkdir(parents=True)
        self.workspaces: list[Workspace] = []
        self.free: list[Workspace] = []
        self.making = asyncio.Lock()
        self.subagents: dict[str, str] = {}  # the server's id for each agent, by its file's path

        tree = spec.tree or spec.project
        self.contents = template.Contents(spec.project, tree, spec.config, spec.left_out)
        self.source = template.workspace_source(spec.project, spec.config)
        adapted = self._lay_agent_files(tree)
        extensions = Extensions(self.template / "project", self.source)

        # What `setup:` installed may point back into the template, and webfetch runs OpenCode's own program.
        packages = [place / ".opencode" / "node_modules" for place in (self.source, spec.project.root)]
        read = [self.template, self.shared, *packages, spec.opencode.path.parent, *installation(spec.opencode.path)]
        read += [path for path in wrapped_programs(spec.opencode.path) if os.access(path, os.X_OK)]  # no file of keys
        self.sandbox = Sandbox(folder, spec.project.root, spec.config, read, enabled=spec.sandbox)
        self.home = self.sandbox.server_home
        self.server = self._server(adapted, extensions)
        known = [dict(os.environ), self.server.launch.logins, adapted.keys, {"password": self.server.password}]
        self.redact = redaction.Redactor([*redaction.secrets_in(known), *extensions.secrets])

    def _lay_agent_files(self, tree: Project) -> adapt.Adapted:
        spec, project = self.spec, self.template / "project"
        self.contents.copy_agent_files(project)
        self.contents.place(spec.placed, project)
        for definition in [*read_definitions(tree, spec.config), *spec.variants]:
            self.subagents[definition.path] = CLIENTS[spec.opencode.major].agent_id(definition.path, definition.name)
            if definition.shadowed and not spec.bare:
                (project / definition.place).unlink(missing_ok=True)
            elif definition.text is not None:
                adapt.replace_file(project / definition.place, definition.text.encode())
        relocate_references(project, spec.config)
        return adapt.adapt(project, self.source, spec.config, keep_pins=spec.access.pins)

    def _server(self, adapted: adapt.Adapted, extensions: Extensions) -> Server:
        spec = self.spec
        launch = prepare(spec.opencode, self.home, self.sandbox.program, spec.access, adapted)
        launch.environment |= extensions.variables | {OWNER: str(self.home)}
        launch.environment["PATH"] = path_without_index(self.shared / "bin")
        launch.open_folders = self.sandbox.open_folders()
        if spec.sandbox and not spec.bare:
            server_config = Path(launch.environment["XDG_CONFIG_HOME"], "opencode")
            install_plugin(server_config, self.sandbox, spec.opencode)
        programs = [path for program in extensions.programs for path in installation(program)]
        programs += wrapped_programs(spec.opencode.path)
        providers = [model.partition("/")[0] for model in spec.access.models]
        return Server(launch, self.sandbox.server_command([DOWNLOADS, self.pool], programs, providers))

    async def start(self) -> Client:
        """Start the server, and meanwhile complete the template."""
        building = asyncio.create_task(self._build())
        try:
            return await self.server.client()
        finally:
            await building

    async def _build(self) -> None:
        await asyncio.to_thread(self._fill_template)
        if self.spec.config.setup and not self.spec.bare:
            await self._set_up(self.spec.config.setup)
            await asyncio.to_thread(relocate_venvs, self.template / "project", self.source, [])

    def _fill_template(self) -> None:
        spec, project = self.spec, self.template / "project"
        if not spec.bare:
            self.contents.copy_project(project)
            self.contents.copy_included(project)
            relocate_venvs(project, self.source, spec.config.include)
        if (project / ".opencode").is_dir():
            if not spec.bare:
                adapt.provide_packages(project / ".opencode", [self.source, spec.project.root], self.shared)
            adapt.settle_packages(project / ".opencode")
        template.start_history(project, self.shared / "objects", [*adapt.STUBS, *spec.config.include])
        self.sandbox.prepare(self.template)

    async def _set_up(self, command: str) -> None:
        shell = self.sandbox.shell(self.template)
        try:
            result = await shell.run(command, SETUP_SECONDS)
            refused = sorted({service for _, service in shell.refusals()})
        finally:
            await asyncio.to_thread(shell.close)
        if result.exit == 0:
            return
        ending = f"exited with {result.exit}" if result.exit else "could not start"
        ending = f"did not end in {SETUP_SECONDS} s" if result.timed_out else ending
        hint = f" The sandbox refused it a service, which `network: {refused}` opens." if refused else ""
        raise InputError(self.redact(f"`setup: {command}` {ending}. Mend the config.{hint}\n{result.output[-1500:]}"))

    @asynccontextmanager
    async def workspace(self) -> AsyncIterator[Workspace]:
        """Lend a workspace that equals the template. A new one is made when none is free."""
        workspace = await self._take()
        try:
            await asyncio.to_thread(workspace.reset)
            yield workspace
        finally:
            self.free.append(workspace)

    async def _take(self) -> Workspace:
        """Workspaces are made one at a time, and only while none is free: a copy of a large project is slow."""
        if not self.free:
            async with self.making:
                if not self.free:
                    return await asyncio.to_thread(self._make_workspace)
        return self.free.pop()

    def _make_workspace(self) -> Workspace:
        root, spec = self.pool / secrets.token_hex(4), self.spec
        workspace = Workspace(root, self.template, self.sandbox, spec.config.include, keep_pins=spec.access.pins)
        self.workspaces.append(workspace)
        return workspace

    async def agents(self, client: Client, workspace: Workspace) -> list[AgentInfo]:
        """The agents that OpenCode loads from a workspace."""
        try:
            return await client.agents(workspace.project)
        except Refused as error:
            said = self.redact(error.body.replace(f"{workspace.project}/", ""))
            raise InputError(f"OpenCode refuses the project's config. Mend what it names:\n{said}") from None

    async def close(self) -> None:
        # Closing a watch waits on the kernel, so they all wait together.
        await asyncio.gather(self.server.stop(), *(asyncio.to_thread(each.close) for each in self.workspaces))
        self.sandbox.backend.close()


@asynccontextmanager
async def bare_environment(spec: EnvironmentSpec) -> AsyncIterator[tuple[Environment, Client, Workspace]]:
    """A server with one workspace, to ask it questions."""
    with scratch_folder() as scratch:
        environment = Environment(scratch, spec)
        try:
            client = await environment.start()
            async with environment.workspace() as workspace:
                yield environment, client, workspace
        finally:
            await environment.close()
