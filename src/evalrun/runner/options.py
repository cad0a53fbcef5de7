"""How a run is played, as its flags say."""

import os
import re

from msgspec import Struct

from evalrun.cases.plan import Entry
from evalrun.errors import InputError
from evalrun.results.trial import SCRIPTED

DECLARED = "declared"
DEFAULT_TIMEOUT_MS = 300_000


def model_name(flag: str | None) -> str:
    name = (flag or os.environ.get("EVALRUN_MODEL", "")).strip() or SCRIPTED
    if name.lower() in (SCRIPTED, DECLARED):
        return name.lower()
    if not re.fullmatch(r"[^/\s]+/\S.*", name):
        raise InputError(f"The model {name} names no provider. Write provider/model, as `opencode models` lists them.")
    return name


class RunOptions(Struct, kw_only=True):
    model: str = SCRIPTED  # or provider/model, or DECLARED
    jobs: int = 8
    timeout_ms: int | None = None
    delay: float = 0.0
    batch: int | None = None
    max_tokens: int | None = None
    max_cost: float | None = None
    sandbox: bool = True
    controls: bool = False
    keep_workspaces: bool = False
    record: bool = False

    @property
    def scripted(self) -> bool:
        return self.model == SCRIPTED

    def model_for(self, entry: Entry) -> str:
        """Empty when none is declared. A file's model is used only on request, so that no file causes a bill."""
        if self.model != DECLARED:
            return self.model
        agent = entry.agent
        recommended = agent.definition.front.get("recommended_models") if agent.variant and agent.definition else None
        of_variant = str(recommended[0]) if isinstance(recommended, list) and recommended else None
        return entry.case.model or of_variant or agent.config.model or ""

    def seconds_for(self, entry: Entry) -> float:
        return (entry.case.timeout or self.timeout_ms or entry.agent.config.timeout or DEFAULT_TIMEOUT_MS) / 1000

    def skip_reason(self, entry: Entry) -> str:
        if not entry.skip and self.scripted and not entry.case.script:
            return "It has no script. Add one, or name a real model with --model."
        return entry.skip
