"""What a private server takes from the user's own OpenCode: logins and providers, and nothing else."""

import json
import os
import re
import subprocess
import time
from collections.abc import Collection
from pathlib import Path
from typing import Any

from evalrun.cases.opencode_json import FILE_REFERENCE, NAMES, PROVIDER_KEYS, parse_config, read_config
from evalrun.errors import InputError
from evalrun.opencode.install import OpenCode

NEVER = 4_102_444_800_000  # the year 2100, in ms


def user_folder(kind: str) -> Path:
    """OpenCode follows XDG on every system."""
    default = {"DATA": ".local/share", "CONFIG": ".config", "CACHE": ".cache", "STATE": ".local/state"}[kind]
    return Path(os.environ.get(f"XDG_{kind}_HOME") or Path.home() / default) / "opencode"


def personal_folders() -> list[Path]:
    """Where the user's logins, sessions, agents, skills and instructions are."""
    home = Path.home()
    own = [user_folder(kind) for kind in ("DATA", "CONFIG", "STATE")]
    named = [Path(path) for name in ("OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR") if (path := os.environ.get(name))]
    return [*own, *named, home / ".claude", home / ".claude.json", home / ".agents"]


def user_providers() -> dict[str, Any]:
    """A config with only the provider sections of the user's own."""
    folders = [user_folder("CONFIG"), *map(Path, filter(None, [os.environ.get("OPENCODE_CONFIG_DIR")]))]
    files = [folder / name for folder in folders for name in ("config.json", *NAMES)]
    files += map(Path, filter(None, [os.environ.get("OPENCODE_CONFIG")]))
    configs = [(read_config(file), file.parent) for file in files if file.is_file()]
    configs.append((parse_config(os.environ.get("OPENCODE_CONFIG_CONTENT", ""), "OPENCODE_CONFIG_CONTENT"), Path()))
    merged: dict[str, Any] = {}
    for config, folder in configs:
        for key in config.keys() & PROVIDER_KEYS:
            merged[key] = merged.get(key, {}) | inline_files(config[key], folder)
    return merged


def inline_files(section: Any, folder: Path) -> Any:
    """Fill in each {file:...}, which the sandboxed server could not read, and which we must know to redact."""

    def content(reference: re.Match[str]) -> str:
        file = folder / Path(reference[1]).expanduser()
        return json.dumps(file.read_text(encoding="utf-8").strip())[1:-1] if file.is_file() else reference[0]

    return json.loads(FILE_REFERENCE.sub(content, json.dumps(section)))


def given_key(providers: Collection[str]) -> dict[str, str]:
    """Return EVALRUN_API_KEY by its provider. It is one key for CI, and never goes to a second provider."""
    key = os.environ.get("EVALRUN_API_KEY", "").strip()
    return dict.fromkeys(providers, key) if key and len(providers) == 1 else {}


def unset_key_variables(provider: dict[str, Any]) -> list[str]:
    """The variables that a provider's config takes its key from, and that are not set. Such a key beats any login."""
    key = (provider.get("options") or provider.get("settings") or {}).get("apiKey", "")
    return [name for name in re.findall(r"\{env:([^}]+)\}", str(key)) if not os.environ.get(name)]


def logins(opencode: OpenCode, providers: Collection[str], *, others: bool = False) -> Any:
    """Return the logins for these providers, and for all `others` if asked, in the form that this version takes."""
    file = user_folder("DATA") / "auth.json"
    stored = read_config(file) if file.is_file() else {}
    stored = parse_config(os.environ.get("OPENCODE_AUTH_CONTENT", ""), "OPENCODE_AUTH_CONTENT") or stored
    stored = {id: login for id, login in stored.items() if others or id in providers}
    given = {id: {"type": "api", "key": key} for id, key in given_key(providers).items()}
    stored |= given
    if opencode.major == 1:
        return {id: _unrenewable(id, login, providers) for id, login in stored.items()}
    # 2.x keeps its own in a database, and ignores those of 1.x.
    values = {id: {"type": "key", "key": login["key"]} for id, login in stored.items() if login.get("type") == "api"}
    exported = [] if given else _exported(opencode)
    values |= {login["integrationID"]: login["value"] for login in exported if login.get("active", True)}
    return [
        {"integrationID": id, "value": _unrenewable(id, value, providers)}
        for id, value in values.items()
        if others or id in providers
    ]


def _exported(opencode: OpenCode) -> Any:
    if not any(user_folder("DATA").glob("opencode*.db")):
        return []
    done = subprocess.run([opencode.path, "auth", "export", "--standalone"], capture_output=True, timeout=60)
    return json.loads(done.stdout) if done.returncode == 0 else []


def _unrenewable(id: str, login: dict[str, Any], needed: Collection[str]) -> dict[str, Any]:
    """Renewing a token in our private server would void the one that the user's OpenCode holds."""
    if login.get("type") != "oauth" or not login.get("expires"):
        return login
    if id in needed and login["expires"] < time.time() * 1000:
        raise InputError(f"Your {id} login has expired. Send one message with it in OpenCode, which renews it.")
    return login | {"expires": NEVER}
