"""OpenCode's own config files."""

import json
import posixpath
import re
from pathlib import Path
from typing import Any

import msgspec

from evalrun.cases.config import Config
from evalrun.cases.problems import Problems, refuse
from evalrun.cases.reading.checks import escapes
from evalrun.cases.reading.jsonc import decode
from evalrun.cases.reading.nodes import read_text
from evalrun.transcript import globs

NAMES = ("opencode.json", "opencode.jsonc")
PLACES = (*NAMES, *(f".opencode/{name}" for name in NAMES))  # in a project; the later wins
FILE_REFERENCE = re.compile(r"\{file:([^}]+)\}")
# How a config in dotfiles names its own folder.
INSTALLED_FOLDER = r"(?:~|\{env:HOME\}|/home/[^/\"]+|/Users/[^/\"]+)/\.config/opencode/"
PROVIDER_KEYS = ("provider", "providers")  # 1.x and 2.x


class _Shape(msgspec.Struct):
    """The parts that we rewrite. OpenCode checks the rest."""

    provider: dict[str, dict[str, Any]] = {}
    providers: dict[str, dict[str, Any]] = {}
    agent: dict[str, dict[str, Any]] = {}
    agents: dict[str, dict[str, Any]] = {}
    mode: dict[str, dict[str, Any]] = {}
    mcp: dict[str, Any] = {}
    plugin: list[Any] = []
    plugins: list[Any] = []


def parse_config(text: str, where: object) -> dict[str, Any]:
    """Parse JSONC, or raise an InputError that names `where`."""
    found = Problems(Path(str(where)))
    config = _parse(text, found)
    refuse(found.problems)
    return config


def read_config(file: Path, where: object = None) -> dict[str, Any]:
    """Read a config file, or raise an InputError that names it."""
    return parse_config(file.read_text(encoding="utf-8-sig", errors="replace"), where or file)


def check_config(file: Path) -> tuple[dict[str, Any], Problems]:
    """Where `read_config` refuses a file, this gives no settings and the problem."""
    found = Problems(file)
    return _parse(read_text(found, "replace") or "", found), found


def _parse(text: str, found: Problems) -> dict[str, Any]:
    is_valid, config = decode(text, found) if text.strip() else (True, {})
    if not is_valid:
        return {}
    try:
        msgspec.convert(config, _Shape)
    except msgspec.ValidationError as error:
        found.error(1, f"not an OpenCode config: {error}. Mend it.")
        return {}
    return dict(config)


def project_configs(folder: Path) -> list[Path]:
    """The config files that OpenCode reads in a project, the one that wins last."""
    return [folder / place for place in PLACES if (folder / place).is_file()]


def references(place: str, config: dict[str, Any], *, as_hashed: bool = False) -> list[str]:
    """The paths and globs in the project that the config at `place` takes prompts and instructions from.

    `as_hashed` reads the globs as the stored prompt hashes did: braces, backslashes and `[^` are plain text.
    """
    prompts = json.dumps([config.get(key) for key in ("agent", "agents", "mode")], ensure_ascii=False)
    names = [posixpath.join(posixpath.dirname(place), name) for name in FILE_REFERENCE.findall(prompts)]
    if isinstance(instructions := config.get("instructions"), list):
        local = [name for name in instructions if isinstance(name, str) and "://" not in name]
        names += local if as_hashed else [form for name in local for form in globs.alternatives(name)]
    if as_hashed:
        names = [name.replace("\\", "\\\\").replace("[^", "[\\^") for name in names]
    return [name for name in map(posixpath.normpath, names) if name != "." and not escapes(name)]


def providers(config: dict[str, Any]) -> dict[str, Any]:
    """The providers that a config declares, in either major's form."""
    return {id: entry for key in PROVIDER_KEYS for id, entry in (config.get(key) or {}).items()}


def files_matching(patterns: list[str], folder: Path) -> dict[str, Path]:
    """The files under `folder` that any of the patterns names, by their path from it."""
    if not patterns:
        return {}
    from wcmatch import glob  # slow to import, and most configs name no file

    names = sorted(glob.glob(patterns, root_dir=folder, flags=glob.GLOBSTAR | glob.FOLLOW, limit=0))
    return {name: folder / name for name in names if "node_modules/" not in name and (folder / name).is_file()}


def relocate_references(workspace: Path, config: Config) -> None:
    """Point a config from dotfiles at the workspace's copy of its folder, and away from the installed one."""
    if not config.opencode_folder:
        return
    for file in project_configs(workspace / ".opencode"):
        text = file.read_text(encoding="utf-8-sig", errors="replace")
        moved = re.sub(r"\{file:" + INSTALLED_FOLDER, "{file:./", text)
        moved = re.sub('"' + INSTALLED_FOLDER + r'(?=[^"]*"\s*[,\]])', '".opencode/', moved)  # items of lists
        if moved != text:
            file.unlink()  # it may be a link to the user's file
            file.write_text(moved, encoding="utf-8")
