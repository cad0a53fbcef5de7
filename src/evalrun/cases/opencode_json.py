"""OpenCode's own config files."""

from pathlib import Path
from typing import Any

import msgspec
import pyjson5

from evalrun.errors import InputError

NAMES = ("opencode.json", "opencode.jsonc")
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
    try:
        config = pyjson5.decode(text) if text.strip() else {}
    except pyjson5.Json5Exception as error:
        raise InputError(
            f"{where} is not valid JSON: {error.message}. Mend it; OpenCode cannot read it either."
        ) from None
    try:
        msgspec.convert(config, _Shape)
    except msgspec.ValidationError as error:
        raise InputError(f"{where} is not an OpenCode config: {error}. Mend it.") from None
    return dict(config)


def read_config(file: Path, where: object = None) -> dict[str, Any]:
    return parse_config(file.read_text(encoding="utf-8-sig", errors="replace"), where or file)


def project_configs(folder: Path) -> list[Path]:
    files = [place / name for place in (folder, folder / ".opencode") for name in NAMES]
    return [file for file in files if file.is_file()]


def providers(config: dict[str, Any]) -> dict[str, Any]:
    return {id: entry for key in PROVIDER_KEYS for id, entry in (config.get(key) or {}).items()}
