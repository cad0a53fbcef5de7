"""What a run may spend, and how hard it may press the provider."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from evalrun.transcript.model import Usage

TOKENS_A_TRIAL = 500_000  # cached input counts too, and a long prompt is sent again with every step
# Trials that start together want OpenCode's one thread together at every step, and all wait. Spaced out, none does.
SPACING_SECONDS = 0.1
CALM_SECONDS = 1.5  # failures closer together than this are one burst


class Budget:
    def __init__(self, max_tokens: int | None, max_cost: float | None) -> None:
        self.max_tokens = max_tokens
        self.max_cost = max_cost
        self.tokens = 0
        self.cost = 0.0

    def spend(self, usage: Usage) -> None:
        self.tokens += usage.input + usage.output
        self.cost += usage.cost

    @property
    def exceeded(self) -> str:
        if self.max_tokens is not None and self.tokens >= self.max_tokens:
            return f"The run reached its cap of {self.max_tokens:,} tokens. Raise it with --max-tokens."
        if self.max_cost is not None and self.cost > self.max_cost:
            return f"The run reached its cap of ${self.max_cost:g}. Raise it with --max-cost."
        return ""


class Throttle:
    """Lets trials start: fewer at once when the provider pushes back, and more again as they go well."""

    def __init__(
        self, jobs: int, delay: float, batch: int | None, note: Callable[[str], None], spacing: float = 0
    ) -> None:
        self.most = self.allowed = jobs
        self.delay = delay
        self.batch = batch
        self.note = note
        self.spacing = spacing
        self.running = self.started = 0
        self.lowered_at = self.last_start = self.last_event = -float("inf")
        self.queue = asyncio.Lock()  # first come, first served
        self.freed = asyncio.Event()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self.queue:
            pause = self.started > 0 and self.started % (self.batch or 1) == 0
            while self.running >= (1 if pause and self.batch else self.allowed):
                self.freed.clear()
                await self.freed.wait()
            if pause and self.delay:
                await asyncio.sleep(self.last_event + self.delay - time.monotonic())
            await asyncio.sleep(max(0, self.last_start + self.spacing - time.monotonic()))
            self.running, self.started = self.running + 1, self.started + 1
            began = self.last_start = self.last_event = time.monotonic()
        try:
            yield
        finally:
            self.running -= 1
            self.last_event = time.monotonic()
            if self.lowered_at < began:
                self.allowed = min(self.most, self.allowed + 1)
            self.freed.set()

    def push_back(self) -> None:
        if time.monotonic() - self.lowered_at < CALM_SECONDS:
            return
        self.lowered_at = time.monotonic()
        if self.allowed > 1:
            self.allowed = max(1, min(self.allowed, self.running) // 2)
            self.note(f"The provider pushed back. Now running {self.allowed} at once.")
