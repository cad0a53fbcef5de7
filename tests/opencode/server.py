"""A real OpenCode server, without the runner around it."""

import json
from contextlib import asynccontextmanager
from pathlib import Path

from evalrun.opencode.adapt import Adapted, settle_packages
from evalrun.opencode.install import find_opencode
from evalrun.opencode.launch import Access, prepare
from evalrun.opencode.server import Server
from tests.standin import MODEL
from tests.support import git, write


@asynccontextmanager
async def serving(version, folder, model, files=None, **access):
    """Gives a client, and a project with these files in which the stand-in `model` is declared."""
    project = folder / "project"
    write(project, {"opencode.json": model.config()} | (files or {}))
    git(project, "init")
    settle_packages(project / ".opencode")
    declared = Adapted(providers=json.loads(model.config())["provider"])
    launch = prepare(find_opencode(version), folder / "home", Path("/bin/sh"), Access([MODEL], **access), declared)
    server = Server(launch, [])
    try:
        yield await server.client(), project
    finally:
        await server.stop()
