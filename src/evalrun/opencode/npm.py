"""The user's npm settings, for the packages that a server installs: providers, plug-ins and MCP servers."""

import os
from pathlib import Path

from evalrun.redaction import SECRET_NAME

# How to reach a registry. The other settings name folders, which the server cannot use.
_ENDINGS = ("registry", "proxy", "strict-ssl", "ca", "ca[]", "cafile", "username", "_auth", "_authtoken", "_password")


def registry_settings(keys: dict[str, str]) -> str:
    """Return the text of an npmrc. Each secret is replaced by a variable, which is added to `keys`."""
    named = os.environ.get("npm_config_userconfig") or os.environ.get("NPM_CONFIG_USERCONFIG")  # noqa: SIM112
    file = Path(named) if named else Path.home() / ".npmrc"
    lines = []
    for line in file.read_text(encoding="utf-8-sig", errors="replace").splitlines() if file.is_file() else ():
        name, _, value = (piece.strip() for piece in line.partition("="))
        setting = name.rpartition(":")[2].lower()
        if name.startswith(("#", ";")) or not setting.endswith(_ENDINGS):
            continue
        if (setting == "_auth" or SECRET_NAME.search(setting)) and "${" not in value:
            variable = f"EVALRUN_KEY_{len(keys)}"
            keys[variable], value = value.strip("\"'"), f"${{{variable}}}"
        lines.append(f"{name}={value}\n")
    return "".join(lines)
