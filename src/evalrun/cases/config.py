"""The keys of config.yaml. An agent's own file overrides the one at the top of the cases folder."""

from typing import Literal

from msgspec import Struct, field

from evalrun.cases.mocks import Mocks

Preset = Literal["ask-first", "autonomous"]

# The built-in kinds of file and their standards. A case that names one file of a row accepts the other too.
STANDARDS = {
    "tests": ["standards/tests.md", "standards/test-coverage.md"],
    "docs": ["standards/docs.md", "standards/documentation.md"],
    "code": ["standards/code.md", "standards/code-quality.md"],
}


class ConfigMap(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """A map in a config file."""


class ContextKind(ConfigMap):
    paths: list[str]  # globs; the first kind that matches a changed file applies
    standards: list[str]  # any one of them, at any depth under .opencode/context/


class Success(ConfigMap):
    """What a run must reach. Rates and scores go from 0 to 100."""

    pass_rate: float | None = None
    mean_score: float | None = None
    no_critical: bool = False
    compliance: dict[str, float] = {}  # by rule


class Publish(ConfigMap):
    conversations: bool = False  # of failed trials
    days: int = 60


class Options(ConfigMap):
    """The keys that a user may set."""

    agent: str | None = None
    parent: str | None = None  # the agent that starts this subagent under --delegate
    model: str | None = None
    timeout: int | None = None  # ms without activity

    preset: Preset = "ask-first"  # the set of built-in rules
    evaluators: list[str] | None = None  # None is the preset's rules and the user's own
    scoring: dict[str, float] = {}  # weights by rule
    pass_threshold: float | None = None
    approval: Literal["any", "text"] = "any"
    exempt_subagents: list[str] = []
    free_commands: list[str] = []
    tools: dict[str, Literal["free", "read", "gated", "change"]] = {}  # by name or glob
    context: dict[str, ContextKind] | None = None  # None is the built-in table
    delegation_threshold: int = 4

    workspace: str | None = None  # relative to the project's root; None is the whole project
    opencode_folder: str | None = None  # where the agent files are kept, if not in .opencode/
    include: list[str] = []  # ignored folders to bring along
    setup: str | None = None  # a shell command, run once
    env: list[str] = []  # variables that the agent's commands may see
    network: list[str] | Literal["none"] = []  # services that commands may reach beside public hosts
    read: list[str] = []  # paths that commands may read beside the default ones
    mcp: list[str] = []  # the project's MCP servers to leave on
    mocks: Mocks = {}  # MCP tools with canned answers
    plugins: list[str] = []  # the project's plug-ins to leave on

    suites: dict[str, list[str]] = {}  # by name: globs under the agent's tests/, and shipped suites
    success: Success | None = None  # None: every case must pass
    models: list[str] = []  # those whose runs count for the verdict and the badge; none means all
    publish: Publish = field(default_factory=Publish)


class Config(Options):
    """The options that hold for one agent, and what the rules must know about the others."""

    agent_names: dict[str, str] = {}  # every name that an agent goes by, folded, to its definition's path


def fold_name(name: str) -> str:
    """The form in which agents' names are compared."""
    return name.replace(" ", "").casefold().removeprefix("@").removesuffix(".md")


def same_agent(config: Config, one: str, other: str) -> bool:
    """Each may be a path, its last segment or the front matter's name."""
    one, other = fold_name(one), fold_name(other)
    return config.agent_names.get(one, one) == config.agent_names.get(other, other)


def rule_name(name: str) -> str:
    """The canonical form: approval_gate is approval-gate."""
    name = name.strip().lower().replace("_", "-")
    return "cleanup-confirmation" if name == "confirm-cleanup" else name
