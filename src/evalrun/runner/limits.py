"""What a run may spend."""

from evalrun.transcript.model import Usage

TOKENS_A_TRIAL = 500_000  # cached input counts too, and a long prompt is sent again with every step


class Budget:
    """The caps, and what has been spent toward them. Runs that share `spent` share their caps."""

    def __init__(self, max_tokens: int | None, max_cost: float | None, spent: Usage | None = None) -> None:
        self.max_tokens = max_tokens
        self.max_cost = max_cost
        self.spent = spent or Usage()

    def __str__(self) -> str:
        tokens = f"{self.max_tokens:,} tokens"
        return f"{tokens} or ${self.max_cost:g}" if self.max_cost else tokens

    def spend(self, usage: Usage) -> None:
        self.spent.input += usage.input
        self.spent.output += usage.output
        self.spent.cost += usage.cost

    @property
    def exceeded(self) -> str:
        """Which cap has been reached, or nothing."""
        if self.max_tokens is not None and self.spent.tokens >= self.max_tokens:
            return f"The run reached its cap of {self.max_tokens:,} tokens. Raise it with --max-tokens."
        if self.max_cost is not None and self.spent.cost > self.max_cost:
            return f"The run reached its cap of ${self.max_cost:g}. Raise it with --max-cost."
        return ""
