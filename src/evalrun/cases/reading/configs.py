"""Reads config files."""

from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from evalrun.cases.config import Options, rule_name
from evalrun.cases.problems import Problems
from evalrun.cases.reading.checks import check_model_and_timeout, check_percent, escapes
from evalrun.cases.reading.nodes import Node, read_yaml
from evalrun.cases.reading.shape import fit

WITHOUT_EFFECT = ("rules", "models", "reporting")
PATH_KEYS = ("agent_path", "test_cases_path", "test_directory", "sessions_path")


class WrittenConfig(Options):
    """The config of one agent, or at the top of the cases folder the defaults for all."""

    description: str = ""
    version: str = ""
    suites: list[str] = []  # labels, with no files behind them
    agent_path: str | None = None
    test_cases_path: str | None = None
    test_directory: str | None = None
    sessions_path: str | None = None
    rules: Any = None
    models: Any = None
    reporting: Any = None


class ConfigFile(Struct):
    found: Problems
    node: Node
    options: dict[str, Any] = {}  # only those that the file sets
    paths: dict[str, Path] = {}  # by the keys in PATH_KEYS, where they lead to something


def read_config(file: Path, root: Path) -> ConfigFile:
    found = Problems(file)
    node = read_yaml(found)
    result = ConfigFile(found, node or Node("", 1))
    if not node or not node.value:
        return result
    if isinstance(node.value, dict):
        for key in [key for key in node.value if key.endswith("_path") and key not in PATH_KEYS]:
            found.warn(node.value.pop(key).line, f"`{key}` has no effect.")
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
    for key in filter(node.has, WITHOUT_EFFECT):
        found.warn(node.at(key).line, f"`{key}` has no effect.")
    for path in config.include + ([config.workspace] if config.workspace else []):
        if escapes(path):
            found.error(node.line_of(path), f"{path!r} leads out of the project. Give a path from its root.")
    if config.workspace and not escapes(config.workspace) and not (root / config.workspace).is_dir():
        found.error(node.at("workspace").line, f"there is no folder {config.workspace} under the project's root.")
