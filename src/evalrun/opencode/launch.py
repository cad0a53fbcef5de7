"""The environment and the config of a private server."""

import json
import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from msgspec import Struct

from evalrun.cases.opencode_json import providers
from evalrun.opencode import account
from evalrun.opencode.adapt import Adapted, hide_keys, settle_packages
from evalrun.opencode.catalogue import small_catalogue
from evalrun.opencode.client import QUESTION_AGENT, Client
from evalrun.opencode.install import CACHE, OpenCode
from evalrun.opencode.v1.client import ClientV1
from evalrun.opencode.v2.client import ClientV2

CLIENTS: dict[int, type[Client]] = {1: ClientV1, 2: ClientV2}
SCRIPTED_MODEL = "evalrun/scripted"
# What OpenCode downloads for itself and can keep between runs: ripgrep, providers' packages, the catalogue.
DOWNLOADS = CACHE / "downloads"

ENVIRONMENT = {
    "OPENCODE_DB": ":memory:",
    "OPENCODE_DISABLE_AUTOUPDATE": "1",
    "OPENCODE_DISABLE_FFF": "1",
    "OPENCODE_LOG_LEVEL": "WARN",
    "BUN_JSC_useFTLJIT": "0",  # the last compiler tier costs a run more than it saves
    # The user's is hidden, and a git that fails on it makes OpenCode match path rules from the disk's root.
    "GIT_CONFIG_GLOBAL": os.devnull,
}
# Snapshots cost more than all else in a trial. Formatters and language servers would run outside the trial's sandbox.
CONFIG = {"share": "disabled", "autoupdate": False, "snapshot": False, "formatter": False, "lsp": False}


class Access(Struct):
    """Which models a server may reach."""

    models: Collection[str] = ()  # provider/model
    scripted_url: str | None = None
    pins: bool = False  # subagents keep the models that their files name
    questions: bool = False  # the server is for `Client.ask`


class Launch(Struct):
    opencode: OpenCode
    data: Path
    environment: dict[str, str]
    logins: Any = ()


def prepare(opencode: OpenCode, home: Path, shell: Path, access: Access, project: Adapted) -> Launch:
    """Lay out `home`, the server's own folder, so that nothing personal of the user's reaches it."""
    folders = {kind: home / kind.lower() for kind in ("DATA", "CONFIG", "STATE")} | {"CACHE": DOWNLOADS}
    for folder in (*folders.values(), home / "tmp"):
        folder.mkdir(parents=True, exist_ok=True)
    settle_packages(folders["CONFIG"] / "opencode")

    config: dict[str, Any] = CONFIG | {"shell": str(shell)}
    wanted = None if access.pins else {model.partition("/")[0] for model in access.models}
    if wanted is not None:
        config["enabled_providers"] = sorted(wanted)
    if access.questions:
        # A prompt of its own keeps OpenCode's long one about coding out of each question.
        agent = {"mode": "primary", "prompt": "Answer the user's message.", "permission": {"*": "deny"}}
        config["agent"] = {QUESTION_AGENT: agent}
    if first := next(iter(access.models), None):
        config |= {"model": first, "small_model": first}

    real = bool(access.models) and not access.scripted_url
    personal = hide_keys(account.user_providers(), project.keys) if real else {}
    logins = account.logins(opencode, wanted) if real else {}
    if access.scripted_url:
        config["provider"] = _scripted_provider(access.scripted_url)
    declared = providers(personal) | project.providers | providers(config)
    catalogue = None if access.pins else small_catalogue(opencode, access.models, declared)

    environment = {name: value for name, value in os.environ.items() if _inherited(name)}
    environment |= ENVIRONMENT | CLIENTS[opencode.major].ENVIRONMENT | project.keys
    environment |= {f"XDG_{kind}_HOME": str(folder) for kind, folder in folders.items()}
    environment |= {
        "OPENCODE_TEST_HOME": str(home),  # where it looks for personal agents, skills and instructions
        "OPENCODE_CONFIG_CONTENT": json.dumps(config),
        "OPENCODE_AUTH_CONTENT": json.dumps(logins),
        "TMPDIR": str(home / "tmp"),
        "npm_config_cache": str(DOWNLOADS / "npm"),
        "NO_PROXY": ",".join(filter(None, ["127.0.0.1,localhost", os.environ.get("NO_PROXY")])),
    }
    (folders["CONFIG"] / "opencode" / "opencode.json").write_text(json.dumps(personal))
    if catalogue is not None:
        (home / "models.json").write_text(json.dumps(catalogue))
        environment |= {"OPENCODE_MODELS_PATH": str(home / "models.json"), "OPENCODE_DISABLE_MODELS_FETCH": "1"}
    if catalogue == {} and not logins:
        environment["OPENCODE_DISABLE_DEFAULT_PLUGINS"] = "1"  # they only serve logins
    return Launch(opencode, folders["DATA"] / "opencode", environment, logins)


def _inherited(name: str) -> bool:
    """Providers find their keys in the environment. The user's OpenCode settings and git's stay out."""
    kept = ("OPENCODE_API_KEY", "OPENCODE_DISABLE_MODELS_FETCH", "OPENCODE_MODELS_URL")
    return name in kept or not name.startswith(("OPENCODE_", "GIT_"))


def _scripted_provider(url: str) -> dict[str, Any]:
    provider, _, model = SCRIPTED_MODEL.partition("/")
    models = {model: {"tool_call": True, "limit": {"context": 100_000_000, "output": 32_000}}}
    return {
        provider: {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": url, "apiKey": "-"}, "models": models}
    }
