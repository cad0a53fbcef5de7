"""Real workspaces in the real sandbox, with no OpenCode."""

import asyncio
import secrets
import sys
from pathlib import Path
from unittest import mock

import pytest

from evalrun.cases.config import Config
from evalrun.environment.sandbox.sandbox import PARTS, Sandbox
from evalrun.environment.template import start_history
from evalrun.environment.trees import is_large
from evalrun.environment.workspace import Workspace
from tests.support import write

PYTHON = Path(sys.executable).resolve()


class Pool:
    def __init__(self, scratch, checkout):
        self.folder, self.checkout = scratch / "environment", checkout
        self.template = self.folder / "template"
        self.sandbox = None
        self.workspaces = []
        for folder in (self.folder / "pool", self.folder / "shared", *(self.template / part for part in PARTS)):
            folder.mkdir(parents=True)

    def fill(self, files, **config):
        """Make the template. Its paths start with project/, tmp/ or home/."""
        write(self.template, files)
        start_history(self.template / "project", self.folder / "shared/objects", [])
        read = [self.folder / "shared", Path(sys.base_prefix)]
        self.sandbox = Sandbox(self.folder, self.checkout, Config(**config), read, enabled=True)
        self.sandbox.prepare(self.template)

    def workspace(self, overlay=False):
        """With `overlay`, even a small template gets one."""
        with mock.patch("evalrun.environment.workspace.is_large", lambda tree: overlay or is_large(tree)):
            workspace = Workspace(self.folder / "pool" / secrets.token_hex(4), self.template, self.sandbox)
        self.workspaces.append(workspace)
        if overlay and workspace.disk == workspace.root:
            pytest.skip("this system allows no overlay")
        return workspace

    def new(self, files=None, **config):
        self.fill(files or {}, **config)
        return self.workspace()

    def discard(self, workspace):
        workspace.close()
        self.workspaces.remove(workspace)

    def close(self):
        for workspace in self.workspaces:
            workspace.close()
        if self.sandbox:
            self.sandbox.backend.close()


def run(workspace, command, seconds=60):
    return asyncio.run(workspace.run(command, seconds))
