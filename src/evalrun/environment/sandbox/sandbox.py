"""The sandbox of one environment: one policy for its server, and one for the commands of each workspace."""

import asyncio
import os
import secrets
import shlex
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from functools import cached_property
from pathlib import Path

from msgspec import structs

from evalrun.cases.access import Service, parse_service
from evalrun.cases.config import Config
from evalrun.environment.sandbox import exposure
from evalrun.environment.sandbox.backends import Backend, Linux
from evalrun.environment.sandbox.policy import (
    SYSTEM_FOLDERS,
    Policy,
    helper_command,
    helper_files,
    is_within,
    real,
    sandbox_kind,
)
from evalrun.environment.sandbox.shell import Shell
from evalrun.environment.sandbox.toolchains import toolchain_paths, venv_base
from evalrun.environment.scratch import OWNER

PARTS = ("project", "tmp", "home", "shm")  # the folders of a workspace


class Sandbox:
    def __init__(self, folder: Path, checkout: Path, config: Config, read: Sequence[Path], *, enabled: bool) -> None:
        """`folder` is the environment's own. `read` is what its commands need beside the usual."""
        self.backend = _backend(folder) if enabled else Backend()
        self.is_enabled = enabled and bool(sandbox_kind())
        self.named = [Path(os.path.normpath(checkout / os.path.expanduser(entry.strip()))) for entry in config.read]  # noqa: PTH111
        self.policy = _policy(folder, checkout, config, [*read, *self.named])
        self.variables = exposure.shell_variables(config.env)
        self.claiming = asyncio.Lock()
        self.sockets = folder / "sockets"
        self.sockets.mkdir()
        self.program = self.sockets.with_name("bash")  # what OpenCode takes for a shell
        self.program.write_text(f'#!/bin/sh\nexec {shlex.join([*helper_command("client"), str(self.sockets)])} "$@"\n')
        self.program.chmod(0o755)
        self.server_home = folder / secrets.token_hex(4)

    def server_command(self, write: Sequence[Path], read: Sequence[Path], providers: Collection[str]) -> list[str]:
        """A command line that confines the server. It keeps the machine's network, where its models are."""
        read = [*self.policy.read, *read, *helper_files(), *exposure.provider_files(providers)]
        policy = structs.replace(
            self.policy, write=[self.server_home, *write], read=[*read, self.sockets, self.program]
        )
        return self.backend.server_command(policy, self.server_home.with_suffix(".policy"))

    def prepare(self, template: Path) -> None:
        """Add the user's registry settings, and what the backend needs, to a complete template."""
        for name, text in exposure.home_settings().items():
            (template / "home" / name).parent.mkdir(parents=True, exist_ok=True)
            (template / "home" / name).write_text(text, encoding="utf-8")
        self.backend.prepare(self.policy, template)

    def shell(self, root: Path) -> Shell:
        """The shell for the commands of the workspace at `root`."""
        policy = structs.replace(self.policy, write=[root / part for part in PARTS])
        variables = {"HOME": str(root / "home"), "TMPDIR": str(root / "tmp")} | self.variables | {OWNER: str(root)}
        return Shell(root, self.sockets / root.name, lambda: self.backend.executor_command(policy, root, variables))

    @asynccontextmanager
    async def claim(self, root: Path) -> AsyncIterator[None]:
        """Send the commands that start in the server's own folder to this workspace."""
        async with self.claiming:
            link = self.sockets / self.server_home.name
            link.symlink_to(root.name)
            try:
                yield
            finally:
                link.unlink()

    def open_folders(self) -> list[Path]:
        """Outside paths that OpenCode need not deny, as the sandbox lets commands use them."""
        has_own_tmp = self.backend.has_private_tmp and not self.sockets.is_relative_to("/tmp")
        named = [path if path.is_dir() else path.parent for path in self.named] if self.is_enabled else []
        return [*named, *([Path("/tmp")] if has_own_tmp else [])]

    def may_read(self, path: str) -> bool:
        return any(is_within(path, granted) for granted in self._readable)

    @cached_property
    def _readable(self) -> list[str]:
        return self.policy.readable()


def _backend(folder: Path) -> Backend:
    kind = sandbox_kind()
    if kind == "Seatbelt":
        from evalrun.environment.sandbox.seatbelt import Seatbelt  # its proxy is slow to import

        return Seatbelt()
    return Linux(folder) if kind else Backend()


def _policy(folder: Path, checkout: Path, config: Config, read: Sequence[Path]) -> Policy:
    private = [Path.home().resolve(), checkout.resolve(), folder.parent.parent]
    # A checkout in /opt/projects has neighbours.
    if any(is_within(str(checkout.parent.parent), system) for system in real(SYSTEM_FOLDERS)):
        private.append(checkout.parent)
    source = checkout / (config.workspace or "")
    # The scripts of an included virtual environment name its Python by an absolute path.
    included = [path for name in config.include for path in (source / name, *venv_base(source / name))]
    services: list[Service] = []
    if config.network != "none":
        opened = filter(None, map(parse_service, config.network))
        services = [structs.replace(it, socket=os.path.expanduser(it.socket)) for it in opened]  # noqa: PTH111
        services += exposure.configured_services(source)
    return Policy(
        read=[*read, *toolchain_paths(private), *exposure.certificate_files(), *included],
        private=private,
        secret=exposure.credential_files(),
        public_hosts=config.network != "none",
        services=services,
    )
