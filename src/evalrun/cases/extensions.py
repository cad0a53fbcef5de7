"""The code that a project lets its agents run: MCP servers, plug-ins and custom tools."""

import json
import re
from collections.abc import Iterable
from typing import Any

from evalrun.redaction import SECRET_NAME

CODE = re.compile(r"\.opencode/(?:tools?/[^/]+\.[jt]s$|plugins?/[^/]+(?:\.[jt]s$|(?=/)))")
VERSION = re.compile(r"(?<=\w)(?:@(?:latest|[\^~v]?\d[\w.+-]*)|==\d[\w.]*)$")  # a new version is no new right
HARMLESS_KEYS = ("enabled", "disabled", "timeout")


def code_files(places: Iterable[str]) -> set[str]:
    """The plug-ins and custom tools among the agent files."""
    return {found[0] for found in map(CODE.match, places) if found}


def extensions(configs: list[dict[str, Any]], places: Iterable[str]) -> dict[str, dict[str, str]]:
    """Each one that is switched on, by name, with the settings that decide what it can do."""
    found: dict[str, dict[str, str]] = {place: {} for place in code_files(places)}
    for name, server in _servers(configs).items():
        if server.get("enabled", True) and not server.get("disabled"):
            found[f"MCP server {name}"] = _flattened({key: server[key] for key in server if key not in HARMLESS_KEYS})
    for config in configs:
        for plugin in [*config.get("plugin", []), *config.get("plugins", [])]:
            name, options = _name_and_options(plugin)
            found[f"plug-in {name[:1]}{name[1:].partition('@')[0]}"] = _flattened(options)
    return found


def is_plugin(name: str) -> bool:
    """Whether this key of `extensions` is a plug-in's."""
    return name.startswith(("plug-in ", ".opencode/plugin"))


def _servers(configs: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """A later config adds to what an earlier one says of a server."""
    servers: dict[str, dict[str, Any]] = {}
    for config in configs:
        section = config.get("mcp") or {}
        for name, server in section.get("servers", section).items():
            if isinstance(server, dict):
                servers[name] = servers.get(name, {}) | server
    return servers


def _name_and_options(plugin: Any) -> tuple[str, Any]:
    if isinstance(plugin, dict):
        return str(plugin.get("package")), {key: plugin[key] for key in plugin if key != "package"}
    if isinstance(plugin, list) and plugin:
        return str(plugin[0]), {"options": plugin[1]} if len(plugin) > 1 else {}
    return str(plugin), {}


def _flattened(settings: dict[str, Any], prefix: str = "") -> dict[str, str]:
    """Each value as text, by its dotted key. A secret's is left out, so that a new key is no change."""
    flat: dict[str, str] = {}
    for key, value in settings.items():
        if isinstance(value, dict):
            flat |= _flattened(value, f"{prefix}{key}.")
        elif SECRET_NAME.search(key):
            flat[prefix + key] = "a secret"
        else:
            words = value if isinstance(value, list) else [value]
            flat[prefix + key] = " ".join(
                VERSION.sub("", word) if isinstance(word, str) else json.dumps(word) for word in words
            )
    return flat
