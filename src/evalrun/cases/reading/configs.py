"""Reads config files."""

import posixpath
import re
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from evalrun.cases import layout
from evalrun.cases.access import network_problem, read_problem
from evalrun.cases.config import Config, Options, rule_name
from evalrun.cases.problems import Problems
from evalrun.cases.reading.checks import check_model_and_timeout, check_percent, escapes
from evalrun.cases.reading.nodes import Node, read_yaml
from evalrun.cases.reading.shape import fit
from evalrun.project import SHIPPED_PREFIX, Project

WITHOUT_EFFECT = ("rules", "reporting")
MODEL_OR_PATTERN = re.compile(r"[^/\s]+/\S+|\S*\*\S*|scripted")
FOLDER_KEYS = ("workspace", "opencode_folder")
PATH_KEYS = ("agent_path", "test_cases_path", "test_directory", "sessions_path")


class WrittenConfig(Options):
    """The config of one agent, or at the top of the cases folder the defaults for all."""

    description: str = ""
    version: str = ""
    suites: dict[str, list[str]] | list[str] = {}  # type: ignore[assignment]  # editors must accept the labels too
    agent_path: str | None = None
    test_cases_path: str | None = None
    test_directory: str | None = None
    sessions_path: str | None = None


class ConfigFile(Struct):
    found: Problems
    node: Node
    options: dict[str, Any] = {}  # only those that the file sets
    paths: dict[str, Path] = {}  # by the keys in PATH_KEYS, where they lead to something


def read_config(file: Path, root: Path) -> ConfigFile:
    """Read and check one config.yaml. Its problems are in the result, and are not raised."""
    found = Problems(file)
    node = read_yaml(found)
    result = ConfigFile(found, node or Node("", 1))
    if not node or not node.value:
        return result
    if isinstance(node.value, dict):
        _drop_foreign_keys(node.value, found)
    if not (written := fit(node, WrittenConfig, found, "the config")):
        return result
    _name_rules(written)
    _check(written, node, found, root)
    result.options = {key: getattr(written, key) for key in Options.__struct_fields__ if node.has(key)}
    for key in PATH_KEYS:
        # OpenAgentsControl's paths start now at the config's folder, now at the agent's.
        starts = [file.parent, file.parent.parent, root] if getattr(written, key) else []
        paths = [(start / getattr(written, key)).resolve() for start in starts]
        if path := next((path for path in paths if path.exists() and path.is_relative_to(root.resolve())), None):
            result.paths[key] = root / path.relative_to(root.resolve())
        elif paths:
            found.warn(node.at(key).line, f"`{key}` leads to nothing in the project, so the usual place is used.")
    return result


def source_configs(project: Project) -> list[Config]:
    """A config for each set of agent files that the project's configs select, the root's own first.

    The folders that they name need not exist yet. What is wrong with a file is for `read_config` to say.
    """
    defaults = _source_keys(project.cases)
    found = [{}, defaults, *(defaults | _source_keys(folder) for folder in layout.agent_folders(project).values())]
    pairs = dict.fromkeys((keys.get("workspace"), keys.get("opencode_folder")) for keys in found)
    return [Config(workspace=workspace, opencode_folder=folder) for workspace, folder in pairs]


def _source_keys(folder: Path) -> dict[str, str]:
    keys = {}
    for file in layout.config_files(folder):
        node = read_yaml(Problems(file)) or Node("", 1)
        for key in filter(node.has, FOLDER_KEYS):
            if isinstance(value := node.at(key).data(), str) and not escapes(value):
                keys[key] = posixpath.normpath(value)
    return keys


def _drop_foreign_keys(keys: dict[str, Node], found: Problems) -> None:
    """Take out what OpenAgentsControl's configs hold and nothing reads. Two of the keys are ours in another form."""
    for key, node in list(keys.items()):
        if key in WITHOUT_EFFECT or (key.endswith("_path") and key not in PATH_KEYS):
            found.warn(keys.pop(key).line, f"`{key}` has no effect.")
        elif key == "models" and _holds_maps(node):
            found.warn(keys.pop(key).line, "`models` has no effect in this form. Write a list of provider/model.")
        elif key == "suites" and isinstance(node.value, list):
            del keys[key]  # labels, which describe the agent as `description` does


def _holds_maps(node: Node) -> bool:
    items = node.value if isinstance(node.value, list) else [node]
    return any(isinstance(item.value, dict) for item in items)


def _name_rules(config: Options) -> None:
    if config.evaluators is not None:
        config.evaluators = [rule_name(name) for name in config.evaluators]
    config.scoring = {rule_name(name): weight for name, weight in config.scoring.items()}
    if config.success:
        compliance = {rule_name(name): rate for name, rate in config.success.compliance.items()}
        config.success = replace(config.success, compliance=compliance)


def _check(config: WrittenConfig, node: Node, found: Problems, root: Path) -> None:
    check_model_and_timeout(config.model, config.timeout, node, found)
    check_percent(config.pass_threshold, node.at("pass_threshold"), found)
    if success := config.success:
        check_percent(success.pass_rate, node.at("success", "pass_rate"), found)
        check_percent(success.mean_score, node.at("success", "mean_score"), found)
        for rule, rate in success.compliance.items():
            check_percent(rate, node.at("success", "compliance", rule), found)
    for model in config.models:
        if not MODEL_OR_PATTERN.fullmatch(model.strip()):
            message = f"{model!r} in `models` is no model. Write provider/model, or a pattern with *."
            found.error(node.at("models").line_of(model), message)
    services = [] if config.network == "none" else config.network
    for key, entries, problem_of in (("network", services, network_problem), ("read", config.read, read_problem)):
        for entry in entries:
            if problem := problem_of(entry):
                found.error(node.at(key).line_of(entry), problem)
    _check_folders(config, node, found, root)
    _check_suites(config, node.at("suites"), found)


def _check_folders(config: Options, node: Node, found: Problems, root: Path) -> None:
    folders = {key: path for key in FOLDER_KEYS if (path := getattr(config, key))}
    for path in [*config.include, *folders.values()]:
        if escapes(path):
            found.error(node.line_of(path), f"{path!r} leads out of the project. Give a path from its root.")
    for key, path in folders.items():
        if not escapes(path) and not (root / path).is_dir():
            found.error(node.at(key).line, f"there is no folder {path} under the project's root.")


def _check_suites(config: Options, node: Node, found: Problems) -> None:
    shipped = [SHIPPED_PREFIX + name for name in layout.shipped_suites()]
    for name, members in config.suites.items():
        if not members:
            found.error(node.at(name).line, f"the suite {name} is empty. List case files by their path under tests/.")
        for member in members:
            line = node.at(name).line_of(member)
            if member.startswith(SHIPPED_PREFIX) and member not in shipped:
                found.error(line, f"evalrun ships no suite {member!r}. It has {', '.join(shipped)}.")
            elif escapes(member):
                found.error(line, f"{member!r} leads out of the agent's tests/. Give a path under it.")
