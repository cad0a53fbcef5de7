"""Fit the OpenCode files of a workspace to a trial."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from msgspec import Struct

from evalrun.cases.config import Config
from evalrun.cases.opencode_json import PROVIDER_KEYS, project_configs, providers, read_config
from evalrun.errors import HarnessError
from evalrun.opencode import pins
from evalrun.opencode.account import inline_files
from evalrun.opencode.pins import AgentEffort
from evalrun.redaction import SECRET_NAME

PLUGIN_PACKAGE = "@opencode-ai/plugin"

# Ours, not the project's: git and the list of changes leave them out.
STUBS = (".opencode/node_modules", ".opencode/package-lock.json", ".opencode/.gitignore")


class Adapted(Struct):
    providers: dict[str, Any] = {}  # that the project declares
    keys: dict[str, str] = {}  # variables that stand in for the keys that its files held
    efforts: list[AgentEffort] = []


def adapt(workspace: Path, source: Path, config: Config, *, keep_pins: bool) -> Adapted:
    """Switch off unlisted MCP servers and plug-ins, take keys out of the agent's sight, and drop pinned models."""
    adapted = Adapted()
    for file in project_configs(workspace):
        place = file.relative_to(workspace)
        original = read_config(file, place)
        # OpenCode would add the schema line itself, which would look like the agent's change.
        settings: dict[str, Any] = {"$schema": "https://opencode.ai/config.json"} | read_config(file, place)
        _keep_listed(settings, config)
        for key in settings.keys() & PROVIDER_KEYS:
            settings[key] = hide_keys(inline_files(settings[key], source / place.parent), adapted.keys)
        adapted.efforts += pins.efforts_in_config(settings)
        if not keep_pins:
            pins.drop_pins(settings)
        adapted.providers |= providers(settings)
        if settings != original:
            replace_file(file, json.dumps(settings, indent=2, ensure_ascii=False).encode())
    _remove_unlisted_plugins(workspace, config)
    for file in _definitions(workspace):
        name, content = file.relative_to(workspace).as_posix(), file.read_bytes()
        adapted.efforts += pins.efforts_in_file(name, content)
        if not keep_pins and (unpinned := pins.without_pin(name, content)) != content:
            replace_file(file, unpinned)
    return adapted


def _definitions(workspace: Path) -> list[Path]:
    """The Markdown files of agents and commands."""
    found = (file for kind in ("agent", "mode", "command") for file in workspace.glob(f".opencode/{kind}*/**/*.md"))
    return [file for file in found if file.is_file()]


def _remove_unlisted_plugins(workspace: Path, config: Config) -> None:
    for plugin in workspace.glob(".opencode/plugin*/*"):
        if {plugin.name, plugin.stem} & set(config.plugins):
            continue
        if plugin.is_dir() and not plugin.is_symlink():
            shutil.rmtree(plugin)
        else:
            plugin.unlink()


def replace_file(file: Path, content: bytes) -> None:
    """Never write through a link, which may lead to a file of the user's."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.unlink(missing_ok=True)
    file.write_bytes(content)


def _keep_listed(settings: dict[str, Any], config: Config) -> None:
    if mcp := settings.get("mcp"):
        servers = mcp.get("servers", mcp)
        for name in servers.keys() - config.mcp:
            del servers[name]
    for key in settings.keys() & {"plugin", "plugins"}:
        settings[key] = [plugin for plugin in settings[key] if any(name in str(plugin) for name in config.plugins)]


def hide_keys(section: Any, keys: dict[str, str], name: str = "") -> Any:
    """Put a variable in the place of each key, and add it to `keys`."""
    if isinstance(section, dict):
        return {key: hide_keys(value, keys, key) for key, value in section.items()}
    if isinstance(section, str) and SECRET_NAME.search(name) and "{env:" not in section:
        keys[variable := f"EVALRUN_KEY_{len(keys)}"] = section
        return f"{{env:{variable}}}"
    return section


def name_project(workspace: Path, name: str) -> None:
    """Else OpenCode takes workspaces with the same first commit for one project, and runs git in them all."""
    if (workspace / ".git").is_dir():
        replace_file(workspace / ".git" / "opencode", name.encode())


def settle_packages(folder: Path) -> None:
    """Keep OpenCode from starting an npm install in a config folder, once for each workspace."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / ".gitignore").exists():
        replace_file(folder / ".gitignore", b"node_modules\npackage-lock.json\n.gitignore\n")
    (folder / "node_modules").mkdir(exist_ok=True)
    manifest = read_config(folder / "package.json") if (folder / "package.json").is_file() else {}
    names = [
        PLUGIN_PACKAGE,
        *(name for key in manifest if key.lower().endswith("dependencies") for name in manifest[key]),
    ]
    lock = {"packages": {"": {"dependencies": dict.fromkeys(names, "*")}}}
    replace_file(folder / "package-lock.json", json.dumps(lock).encode())


def provide_packages(folder: Path, sources: list[Path], shared: Path) -> None:
    """Tools and plug-ins need a package of OpenCode. Workspaces link to the install of the user, or to ours."""
    has_code = any(folder.glob("tool*/*.[jt]s")) or any(folder.glob("plugin*/*"))
    if not has_code or (folder / "node_modules").exists():
        return
    installs = [source / ".opencode" / "node_modules" for source in sources]
    if not (install := next((path for path in installs if (path / PLUGIN_PACKAGE).exists()), None)):
        package = f"{PLUGIN_PACKAGE}@1"  # not every release of OpenCode has a package of its own
        command = ["npm", "install", "--prefix", str(folder), "--no-save", "--ignore-scripts", "--no-audit", package]
        if not shutil.which("npm") or subprocess.run(command, capture_output=True).returncode:
            raise HarnessError(
                f"npm could not install {package}, which the tools and plug-ins in .opencode need. "
                "Start OpenCode in your project once, which installs it there."
            )
        install = (folder / "node_modules").rename(shared / "node_modules")
    (folder / "node_modules").symlink_to(install)
