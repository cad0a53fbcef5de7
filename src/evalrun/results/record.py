"""The run record: what the results branch keeps for ever. It holds no conversation."""

from msgspec import Struct, field

from evalrun.rules.verdict import Severity, Status, Violation
from evalrun.transcript.metrics import Metrics

FORMAT = 1
RUN_ID = r"\d{8}-\d{6}-[0-9a-z]+"

CaseKey = tuple[str, str, str]  # agent, path, id


class Tally(Struct, array_like=True, gc=False):
    """The trials of a case that raised one type of violation."""

    rule: str
    type: str
    severity: Severity
    trials: int = 1
    expected: bool = False

    @property
    def critical(self) -> bool:
        return Violation(self.rule, self.type, self.severity, expected=self.expected).critical


class Result(Struct, omit_defaults=True, gc=False):
    """All trials of one case, for one agent and model.

    Results that were read from the branch share their maps and lists: do not change them.
    `codec` fills the fields by position.
    """

    agent: str
    path: str
    id: str
    model: str
    status: Status
    category: str = ""
    hash: str = ""
    critical: bool = False
    min_pass_rate: float = 1.0
    passed: int = 0  # trials
    failed: int = 0
    errors: int = 0
    score: float | None = None  # the mean
    rules: dict[str, tuple[int, int]] = {}  # for each rule that was tested: trials that kept it, trials that tested it
    broken: dict[str, int] = {}  # for each rule: trials that it failed
    violations: list[Tally] = []
    metrics: Metrics = field(default_factory=Metrics)  # summed over the trials
    graded: int = 0  # trials whose verdict rests on a grader's answer
    should_trigger: bool | None = None  # of a trigger query: whether it should load the skill

    @property
    def key(self) -> CaseKey:
        return self.agent, self.path, self.id

    @property
    def judged(self) -> int:
        """The trials that count in a pass rate."""
        return self.passed + self.failed

    @property
    def trials(self) -> int:
        return self.passed + self.failed + self.errors

    @property
    def loaded(self) -> int:
        """Of a trigger query: the trials in which the skill loaded."""
        return self.passed if self.should_trigger else self.failed

    @property
    def flaky(self) -> bool:
        return self.passed > 0 and self.failed > 0

    @property
    def always_fails(self) -> bool:
        """One trial cannot tell this from bad luck."""
        return self.passed == 0 and self.failed > 1


class Run(Struct, omit_defaults=True, kw_only=True):
    format: int
    id: str  # sorts by time: 20270102-154309-1a2b3c4d
    timestamp: str  # ISO 8601, UTC
    tier: str  # a plan's label. Runs of different tiers are different series
    commit: str = ""
    dirty: bool = False
    branch: str = ""
    variant: str = ""
    opencode: str = ""
    effort: str = ""  # the model's variant, where a flag or the agent's file set one
    grader: str = ""  # provider/model, where one was asked
    prompts: dict[str, str] = {}  # the hash of each agent's prompt
    ms: int = 0
    shard: tuple[int, int] | None = None
    plan: str = ""  # of a shard: the hash of all trials of the whole run
    planned: int = 0  # of a shard: their number
    imported: bool = False
    results: list[Result] = []
