"""Everyday tools work inside the sandbox. None of these needs a network."""

import json
import shutil
import subprocess
import sys

import pytest

from evalrun.environment.sandbox.policy import sandbox_kind
from tests.environment.pool import run

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not sandbox_kind(), reason="needs a sandbox")]

PACKAGE = {"name": "sample", "scripts": {"test": "node index.js"}, "dependencies": {"tiny": "file:vendor/tiny"}}
FILES = {
    "package.json": json.dumps(PACKAGE),
    "index.js": "require('tiny')",
    "vendor/tiny/package.json": json.dumps({"name": "tiny", "version": "1.0.0"}),
    "vendor/tiny/index.js": "",
    "test_it.py": "import multiprocessing\ndef test(tmp_path): multiprocessing.Lock()\n",
    "Cargo.toml": '[package]\nname = "sample"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/main.rs": "fn main() {}",
}
WORK = {
    "npm": "npm install --offline --no-audit && npm test",
    "pnpm": "pnpm install --offline && pnpm test",
    "bun": "bun install && bun run test && bun run index.js",
    "pytest": "pytest -q",
    "uv": "uv venv --offline && uv run --offline --no-project python -c 'import ssl'",
    "cargo": "cargo run --offline",
    "git": "git switch -c topic && git mv src lib && git commit -m Move && git clone . ~/copy && git gc > /dev/stderr",
}


@pytest.mark.parametrize("program", WORK)
def test_it_works(pool, monkeypatch, program):
    monkeypatch.setenv("PATH", f"{sys.prefix}/bin", prepend=":")  # as in an activated virtual environment
    if not shutil.which(program) or subprocess.run([program, "--version"], capture_output=True).returncode:
        pytest.skip(f"needs {program}")
    workspace = pool.new({f"project/{name}": text for name, text in FILES.items()})
    result = run(workspace, WORK[program], seconds=120)
    assert result.exit == 0, result.output
