"""Take the settings of MCP servers and plug-ins, which may be secrets, out of a workspace's config files."""

import json
import re
from pathlib import Path
from typing import Any

from evalrun.cases.opencode_json import project_configs, read_config
from evalrun.opencode.account import inline_files
from evalrun.opencode.adapt import replace_file
from evalrun.redaction import SECRET_NAME

PLAIN_KEYS = ("type", "package")
SECRET_MAPS = ("headers",)
REFERENCE = re.compile(r"(\{(?:env|file):[^}]+\})")


class Extensions:
    """A token can be any value: an argument, a header, a part of a URL. So each becomes a variable of the server."""

    def __init__(self, workspace: Path, source: Path) -> None:
        self.variables: dict[str, str] = {}
        self.secrets: list[str] = []  # those values whose names say that they are secret
        self.programs: list[Path] = []  # what local servers and plug-ins are started from
        for file in project_configs(workspace):
            place = file.relative_to(workspace)
            original = read_config(file, place)
            settings = dict(original)
            if "mcp" in settings:
                settings["mcp"] = self._hide(inline_files(settings["mcp"], source / place.parent), "")
            for key in settings.keys() & {"plugin", "plugins"}:
                entries = inline_files(settings[key], source / place.parent)
                settings[key] = [self._hide_options(entry) for entry in entries]
            if settings != original:
                replace_file(file, json.dumps(settings, indent=2, ensure_ascii=False).encode())

    def _hide_options(self, plugin: Any) -> Any:
        """A plug-in is its name, a list that starts with its name, or a map."""
        if isinstance(plugin, dict):
            self._note_program(str(plugin.get("package")))
            return self._hide(plugin, "")
        name, *options = plugin if isinstance(plugin, list) and plugin else [plugin]
        self._note_program(str(name))
        return [name, *self._hide(options, "")] if options else plugin

    def _hide(self, value: Any, name: str) -> Any:
        if isinstance(value, dict):
            return {key: self._hide(item, "token" if name in SECRET_MAPS else key) for key, item in value.items()}
        if isinstance(value, list):
            if name == "command":
                for word in value:
                    self._note_program(str(word))
            # An argument goes by the one before it, as in `--token abc`.
            return [self._hide(item, str(before)) for before, item in zip([name, *value], value, strict=False)]
        if not isinstance(value, str) or name in PLAIN_KEYS:
            return value
        # References stay as they are, and each literal part between them is hidden.
        parts = REFERENCE.split(value)
        if len(parts) == 1 and SECRET_NAME.search(name) and not value.startswith("-"):
            self.secrets.append(value.removeprefix("Bearer "))
        return "".join(part if not part or REFERENCE.fullmatch(part) else self._variable(part) for part in parts)

    def _variable(self, text: str) -> str:
        name = f"EVALRUN_SETTING_{len(self.variables)}"
        self.variables[name] = json.dumps(text)[1:-1]  # OpenCode puts it into the file's text as it is
        return f"{{env:{name}}}"

    def _note_program(self, word: str) -> None:
        path = Path(word.removeprefix("file://"))
        if path.is_absolute() and len(word) < 256 and path.is_file():
            self.programs.append(path)
