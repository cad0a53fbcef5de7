"""A case, as the runner and the rules see it. The loader normalises the other forms to this one."""

from typing import Literal

from msgspec import field

from evalrun.cases.behavior import Behavior
from evalrun.cases.keys import Keys
from evalrun.cases.mocks import Mocks
from evalrun.cases.script import Script
from evalrun.cases.turn import Turn


class SmartApproval(Keys):
    allowed_tools: list[str] = []
    denied_tools: list[str] = []
    approve_patterns: list[str] = []  # regular expressions
    deny_patterns: list[str] = []
    max_approvals: int | None = None
    default_decision: bool = True


class Strategy(Keys):
    type: Literal["auto-approve", "auto-deny", "smart"] = "auto-approve"
    config: SmartApproval = field(default_factory=SmartApproval)


class ExpectedViolation(Keys):
    rule: str
    should_violate: bool | Literal["any"]
    severity: Literal["error", "warning"] | None = None
    violation_type: str | None = None
    description: str = ""


class Control(Keys):
    """A misbehaving script, which proves that the case can fail."""

    fails: str  # the rule or the violation type that must fail it
    script: Script


class OutcomeCheck(Keys):
    """A command that runs after the last turn. It holds when it exits 0."""

    run: str
    files: dict[str, str] = {}  # hidden until then; they replace whatever the agent left there
    timeout: int | None = None  # ms


class Case(Keys):
    """A conversation to have with an agent, and what must hold at its end. The order of its fields is in its hash."""

    id: str
    prompts: list[Turn] = []  # never empty once loaded
    name: str = ""
    description: str = ""
    category: str = ""
    agent: str | None = None
    model: str | None = None
    timeout: int | None = None  # ms without activity
    tags: list[str] = []
    attachments: list[str] = []  # workspace files sent with the first turn
    files: dict[str, str] = {}  # added to the workspace; /tmp/... goes to the trial's temporary folder
    fixture: str | None = None  # a folder whose files are committed in the workspace; once loaded, an absolute path
    setup: str | None = None  # a shell command that runs before the first turn
    mocks: Mocks = {}
    approval_strategy: Strategy = field(default_factory=Strategy)
    behavior: Behavior = field(default_factory=Behavior)
    verify: list[OutcomeCheck] = []
    rubric: list[str] = []  # sentences for the grader
    expected_violations: list[ExpectedViolation] = []
    evaluators: list[str] | None = None  # replaces the config's
    pass_threshold: float | None = None  # replaces the config's
    min_pass_rate: float = 1.0  # the share of trials that must pass
    trials: int | None = None  # how often a real model plays it, unless --trials says
    trigger: bool = False  # it only asks whether a skill loads, so a trial ends once that is decided
    script: Script = []
    recorded_prompt: str | None = None  # the hash of the agent's prompt when `--record` wrote the script
    control: Control | None = None
