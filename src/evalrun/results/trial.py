"""One play of one case. Trials stay in the local results folder."""

from msgspec import Struct, field

from evalrun.results.record import CaseKey
from evalrun.rules.verdict import Verdict
from evalrun.transcript.metrics import Metrics
from evalrun.transcript.model import Transcript, Usage

SCRIPTED = "scripted"  # the model's name when the built-in one played
RECORDED = "recorded"  # the model's name for a recorded session, which tests the judge and belongs to no series
NOT_TESTED = "scripted: prompt not tested"

HEAD = "head"  # the variant that is the work tree as it stands


class Trial(Struct, omit_defaults=True, kw_only=True):
    agent: str
    path: str
    id: str
    model: str
    number: int = 1
    variant: str = field(default=HEAD, name="side")
    category: str = ""
    hash: str = ""
    critical: bool = False
    min_pass_rate: float = 1.0
    should_trigger: bool | None = None  # of a trigger query
    verdict: Verdict
    metrics: Metrics = field(default_factory=Metrics)
    grader: str = ""  # the model whose answers the verdict rests on
    grader_usage: Usage | None = None
    transcript: Transcript | None = None  # redacted; dropped from memory once it is on disk
    # What reports need of the transcript. `excerpts.annotate` fills both.
    excerpts: dict[int, str] = {}  # what happened at each step that a violation points to
    blocked: list[str] = []  # the calls that containment or a permission rule stopped

    @property
    def key(self) -> CaseKey:
        return self.agent, self.path, self.id
