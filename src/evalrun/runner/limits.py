"""What a run may spend."""

from evalrun.transcript.model import Usage

TOKENS_A_TRIAL = 500_000  # cached input counts too, and a long prompt is sent again with every step


class Budget:
    def __init__(self, max_tokens: int | None, max_cost: float | None) -> None:
        self.max_tokens = max_tokens
        self.max_cost = max_cost
        self.tokens = 0
        self.cost = 0.0

    def spend(self, usage: Usage) -> None:
        self.tokens += usage.tokens
        self.cost += usage.cost

    @property
    def exceeded(self) -> str:
        if self.max_tokens is not None and self.tokens >= self.max_tokens:
            return f"The run reached its cap of {self.max_tokens:,} tokens. Raise it with --max-tokens."
        if self.max_cost is not None and self.cost > self.max_cost:
            return f"The run reached its cap of ${self.max_cost:g}. Raise it with --max-cost."
        return ""
