"""The environment and the config of a private server."""

import json
import os
import shutil
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from evalrun.cases.opencode_json import providers
from evalrun.opencode import account, npm
from evalrun.opencode.adapt import Adapted, hide_keys, settle_packages
from evalrun.opencode.catalogue import small_catalogue, whole_catalogue
from evalrun.opencode.client import QUESTION_AGENT, Client
from evalrun.opencode.events import ModelInfo
from evalrun.opencode.install import CACHE, OpenCode
from evalrun.opencode.pins import AgentEffort
from evalrun.opencode.v1.client import ClientV1
from evalrun.opencode.v2.client import ClientV2

CLIENTS: dict[int, type[Client]] = {1: ClientV1, 2: ClientV2}
SCRIPTED_MODEL = "evalrun/scripted"
# What OpenCode downloads for itself and can keep between runs: ripgrep, providers' packages, the catalogue.
DOWNLOADS = CACHE / "downloads"
DAY_MS = 86_400_000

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

    @property
    def providers(self) -> list[str]:
        return sorted({model.partition("/")[0] for model in self.models})


class Launch(Struct, kw_only=True):
    opencode: OpenCode
    data: Path
    environment: dict[str, str]
    logins: Any = ()
    access: Access
    efforts: list[AgentEffort] = []
    open_folders: list[Path] = []  # outside the workspace, that OpenCode lets tools and commands name


def prepare(opencode: OpenCode, home: Path, shell: Path, access: Access, project: Adapted) -> Launch:
    """Lay out `home`, the server's own folder, so that nothing personal of the user's reaches it."""
    folders = {kind: home / kind.lower() for kind in ("DATA", "CONFIG", "STATE")} | {"CACHE": DOWNLOADS}
    for folder in (*folders.values(), home / "tmp"):
        folder.mkdir(parents=True, exist_ok=True)
    settle_packages(folders["CONFIG"] / "opencode")
    (home / "npmrc").write_text(npm.registry_settings(project.keys))

    environment = {name: value for name, value in os.environ.items() if _inherited(name)}
    personal: dict[str, Any] = {}
    logins = {}
    catalogue: dict[str, Any] | None = {}
    if access.models and not access.scripted_url:
        personal = hide_keys(account.user_providers(), project.keys)
        declared = _merged(providers(personal), project.providers)
        logins = account.logins(opencode, access.providers, others=access.pins)
        for provider, key in account.given_key(access.providers).items():
            environment |= dict.fromkeys(account.unset_key_variables(declared.get(provider, {})), key)
        _lift_time_limits(personal, {id: declared[id] for id in access.providers if id in declared})
        catalogue = small_catalogue(opencode, access.models, declared)
    (folders["CONFIG"] / "opencode" / "opencode.json").write_text(json.dumps(personal))

    environment |= ENVIRONMENT | CLIENTS[opencode.major].ENVIRONMENT | project.keys
    environment |= {f"XDG_{kind}_HOME": str(folder) for kind, folder in folders.items()}
    environment |= _catalogue_variables(home / "models.json", None if access.pins else catalogue)
    environment |= _no_proxy()
    environment |= {
        "OPENCODE_TEST_HOME": str(home),  # where it looks for personal agents, skills and instructions
        "OPENCODE_CONFIG_CONTENT": json.dumps(_config(shell, access)),
        "OPENCODE_AUTH_CONTENT": json.dumps(logins),
        "TMPDIR": str(home / "tmp"),
        "npm_config_cache": str(DOWNLOADS / "npm"),
        "npm_config_userconfig": str(home / "npmrc"),
    }
    if catalogue == {} and not logins and not access.pins:
        environment["OPENCODE_DISABLE_DEFAULT_PLUGINS"] = "1"  # they only serve logins
    data = folders["DATA"] / "opencode"
    return Launch(
        opencode=opencode, data=data, environment=environment, logins=logins, access=access, efforts=project.efforts
    )


def pin_efforts(launch: Launch, models: Mapping[str, ModelInfo]) -> bool:
    """Pin the run's model on the subagents that ask for an effort which it has. Return whether there are any.

    OpenCode gives an agent its effort only along with the model that it pins, and the project's pins are gone.
    """
    if launch.access.pins or len(launch.access.models) != 1:
        return False
    (model,) = launch.access.models
    agent_id = CLIENTS[launch.opencode.major].agent_id
    pins = {
        agent_id(agent.path, agent.name): {"model": model, "variant": agent.effort}
        for agent in launch.efforts
        if agent.can_be_subagent and agent.effort in models.get(model, ModelInfo()).efforts
    }
    if pins:
        config = json.loads(launch.environment["OPENCODE_CONFIG_CONTENT"])
        config["agent"] = config.get("agent", {}) | pins
        launch.environment["OPENCODE_CONFIG_CONTENT"] = json.dumps(config)
    return bool(pins)


def _config(shell: Path, access: Access) -> dict[str, Any]:
    """The config that beats the project's."""
    config: dict[str, Any] = CONFIG | {"shell": str(shell)}
    if not access.pins:
        config["enabled_providers"] = access.providers
    if first := next(iter(access.models), None):
        config |= {"model": first, "small_model": first}
    if access.scripted_url:
        config["provider"] = _scripted_provider(access.scripted_url)
    if access.questions:
        # A prompt of its own keeps OpenCode's long one about coding out of each question.
        agent = {"mode": "primary", "prompt": "Answer the user's message.", "permission": {"*": "deny"}}
        config["agent"] = {QUESTION_AGENT: agent}
    return config


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """As in OpenCode, a project may add a model or a setting to a provider that the user has declared."""
    both_maps = [key for key in over if isinstance(over[key], dict) and isinstance(under.get(key), dict)]
    return under | over | {key: _merged(under[key], over[key]) for key in both_maps}


def _lift_time_limits(personal: dict[str, Any], declared: dict[str, Any]) -> None:
    """After 5 minutes in line at a local server, OpenCode would give up its place. A trial has its own time-out."""
    for id, provider in declared.items():
        section, key = ("providers", "settings") if "settings" in provider else ("provider", "options")
        if "baseURL" in (provider.get(key) or {}):
            entry = personal.setdefault(section, {}).setdefault(id, {})
            entry[key] = {"headerTimeout": DAY_MS, "chunkTimeout": DAY_MS} | entry.get(key, {})


def _catalogue_variables(file: Path, catalogue: dict[str, Any] | None) -> dict[str, str]:
    """Give the server this catalogue, else the whole current one, else leave it to its own."""
    if catalogue is not None:
        file.write_text(json.dumps(catalogue))
    elif whole := whole_catalogue():
        shutil.copyfile(whole, file)
    else:
        return {}
    return {"OPENCODE_MODELS_PATH": str(file), "OPENCODE_DISABLE_MODELS_FETCH": "1"}


def _no_proxy() -> dict[str, str]:
    """Keep loopback away from a proxy. Programs differ on which spelling of the variable wins."""
    names = ("no_proxy", "NO_PROXY")
    hosts = [host.strip() for name in names for host in os.environ.get(name, "").split(",") if host.strip()]
    return dict.fromkeys(names, "*" if "*" in hosts else ",".join(dict.fromkeys(["127.0.0.1", "localhost", *hosts])))


def _inherited(name: str) -> bool:
    """Providers find their keys in the environment. The user's OpenCode settings and git's stay out."""
    kept = ("OPENCODE_API_KEY", "OPENCODE_DISABLE_MODELS_FETCH", "OPENCODE_MODELS_URL")
    if name.lower() in ("npm_config_cache", "npm_config_userconfig"):  # we set these, in one spelling
        return False
    return name in kept or not name.startswith(("OPENCODE_", "GIT_"))


def _scripted_provider(url: str) -> dict[str, Any]:
    provider, _, model = SCRIPTED_MODEL.partition("/")
    models = {model: {"tool_call": True, "limit": {"context": 100_000_000, "output": 32_000}}}
    return {
        provider: {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": url, "apiKey": "-"}, "models": models}
    }
