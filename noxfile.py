"""Thin calls into evalrun. Arguments after `--` are passed on."""

import subprocess
import sys

import nox

nox.options.default_venv_backend = "none"
nox.options.sessions = ["smoke"]


def call(*args: str) -> None:
    # session.run would turn every exit code into 1.
    if code := subprocess.call([sys.executable, "-m", *args]):
        raise SystemExit(code)


@nox.session
def smoke(session: nox.Session) -> None:
    """Run one case."""
    call("evalrun", "run", "--tier", "smoke", *session.posargs)


@nox.session
def core(session: nox.Session) -> None:
    """Run the core cases."""
    call("evalrun", "run", "--tier", "core", *session.posargs)


@nox.session
def full(session: nox.Session) -> None:
    """Run every case and recorded session."""
    call("evalrun", "run", "--tier", "full", *session.posargs)


@nox.session
def site(session: nox.Session) -> None:
    """Build the dashboard into build/site."""
    call("evalrun", "site", "build", *session.posargs)


@nox.session
def tests(session: nox.Session) -> None:
    """Run evalrun's own tests."""
    call("pytest", "--numprocesses", "auto", "--dist", "loadscope", *session.posargs)


@nox.session
def quick(session: nox.Session) -> None:
    """Run the tests that start neither OpenCode nor a browser, and are not slow."""
    call("pytest", "--numprocesses", "auto", "-m", "not opencode and not browser and not slow", *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, types and the direction of imports."""
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy")
    session.run("lint-imports", "--no-cache")


@nox.session
def bench(session: nox.Session) -> None:
    """Time evalrun against its baselines."""
    call("bench", *session.posargs)
