"""How a run is played, as its flags say."""

import os
import re

from msgspec import Struct, field

from evalrun.cases.plan import Entry
from evalrun.cases.schema import Case
from evalrun.cases.unmeetable import expects_conduct
from evalrun.errors import InputError
from evalrun.results.trial import SCRIPTED
from evalrun.transcript.model import Usage

DECLARED = "declared"
NO_GRADER = "none"
DEFAULT_TIMEOUT_MS = 300_000


def model_name(flag: str | None) -> str:
    """The model that a flag or EVALRUN_MODEL names, and else the scripted one."""
    name = (flag or os.environ.get("EVALRUN_MODEL", "")).strip() or SCRIPTED
    if name.lower() in (SCRIPTED, DECLARED):
        return name.lower()
    return _with_provider(name, "model")


def grader_name(flag: str | None) -> str | None:
    """The grader that a flag or EVALRUN_GRADER names, which may be NO_GRADER. None if neither does."""
    name = (flag or os.environ.get("EVALRUN_GRADER", "")).strip()
    if name.lower() == NO_GRADER:
        return NO_GRADER
    return _with_provider(name, "grader") if name else None


def _with_provider(name: str, role: str) -> str:
    if not re.fullmatch(r"[^/\s]+/\S.*", name):
        raise InputError(f"The {role} {name} names no provider. Write provider/model, as `opencode models` lists them.")
    return name


class RunOptions(Struct, kw_only=True):
    model: str = SCRIPTED  # or provider/model, or DECLARED
    effort: str | None = None  # OpenCode's variant of the model; None keeps the agent's own
    grader: str | None = None  # or NO_GRADER; None is the run's real model
    opencode: str | None = None  # a path or a version
    trials: int | None = None  # of each case
    jobs: int | None = None  # None adapts to the provider and the machine
    timeout_ms: int | None = None
    delay: float = 0.0
    batch: int | None = None
    max_tokens: int | None = None
    max_cost: float | None = None
    spent: Usage = field(default_factory=Usage)  # by the whole command, which may run several models
    sandbox: bool = True
    controls: bool = False
    keep_workspaces: bool = False
    record: bool = False
    resume: bool = False
    save: bool = True
    csv: bool = False

    @property
    def scripted(self) -> bool:
        return self.model == SCRIPTED

    @property
    def named_grader(self) -> str | None:
        return None if self.grader == NO_GRADER else self.grader

    def trials_for(self, entry: Entry) -> int:
        """A script plays the same every time, so a case's own number holds only for a real model."""
        return self.trials or (None if self.scripted else entry.case.trials) or 1

    def model_for(self, entry: Entry) -> str:
        """Empty when none is declared. A file's model is used only on request, so that no file causes a bill."""
        if self.model != DECLARED:
            return self.model
        return entry.case.model or _recommended_model(entry) or entry.agent.config.model or ""

    def grader_for(self, entry: Entry) -> str | None:
        """Who answers rubrics and unclear words."""
        if self.grader:
            return self.named_grader
        return None if self.scripted else self.model_for(entry)

    def seconds_for(self, entry: Entry) -> float:
        """How long a trial may show no activity."""
        return (entry.case.timeout or self.timeout_ms or entry.agent.config.timeout or DEFAULT_TIMEOUT_MS) / 1000

    def skip_reason(self, entry: Entry) -> str:
        """Why the case cannot be played, or nothing."""
        if entry.skip:
            return entry.skip
        if self.scripted and not entry.case.script:
            return "It has no script. Add one, or name a real model with --model."
        if not self.scripted and self.grader == NO_GRADER and _has_only_rubric(entry.case):
            return "It has only a rubric, and there is no grader. Leave --grader none out."
        return ""


def _has_only_rubric(case: Case) -> bool:
    return bool(case.rubric) and not (case.verify or case.expected_violations or expects_conduct(case))


def _recommended_model(entry: Entry) -> str | None:
    """The first model that the agent's prompt variant recommends."""
    agent = entry.agent
    if not (agent.variant and agent.definition):
        return None
    models = agent.definition.front.get("recommended_models")
    return str(models[0]) if isinstance(models, list) and models else None
