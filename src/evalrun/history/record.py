"""The run record: what the results branch keeps for ever. It holds no conversation."""

from msgspec import Struct, field

from evalrun.rules.verdict import Severity, Status
from evalrun.transcript.metrics import Metrics

FORMAT = 1


class Tally(Struct, array_like=True):
    """The trials of a case that raised one type of violation."""

    rule: str
    type: str
    severity: Severity
    trials: int = 1
    expected: bool = False


class Result(Struct, omit_defaults=True, kw_only=True):
    """All trials of one case, for one agent and model."""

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
    violations: list[Tally] = []
    metrics: Metrics = field(default_factory=Metrics)  # summed over the trials

    @property
    def key(self) -> tuple[str, str, str]:
        return self.agent, self.path, self.id


class Run(Struct, omit_defaults=True, kw_only=True):
    format: int
    id: str  # sorts by time: 20270102-154309-1a2b3c
    timestamp: str  # ISO 8601, UTC
    tier: str  # a plan's label. Runs of different tiers are different series
    commit: str = ""
    dirty: bool = False
    branch: str = ""
    variant: str = ""
    opencode: str = ""
    prompts: dict[str, str] = {}  # the hash of each agent's prompt
    ms: int = 0
    shard: tuple[int, int] | None = None
    imported: bool = False
    results: list[Result] = []
