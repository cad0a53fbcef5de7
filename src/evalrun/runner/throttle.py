"""How many trials play at once."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import pairwise
from statistics import median

import psutil

FIRST_JOBS = 8  # with no --jobs
MOST_JOBS = 32
# Trials that start together want OpenCode's one thread together at every step, and all wait. Spaced out, none does.
SPACING_SECONDS = 0.1
CALM_SECONDS = 1.5  # failures closer together than this are one burst
LOOK_SECONDS = 0.5  # between two readings of the machine's load
BUSY_PERCENT = 95
SPARE_MEMORY = 512 * 2**20
RECENT_REPLIES = 8
QUEUED_RATIO = 2.5  # of the usual wait for a reply to the shortest
QUEUED_SECONDS = 5  # a shorter wait does no harm, and may be this machine's own doing


class Throttle:
    """Lets trials start: fewer at once when the provider pushes back, and more again as they go well.

    With no fixed number of `jobs`, the number also grows while the provider and the machine keep up.
    """

    def __init__(
        self, *, jobs: int | None, delay: float, batch: int | None, note: Callable[[str], None], spacing: float = 0
    ) -> None:
        self.adapts = jobs is None
        self.most = jobs or MOST_JOBS
        self.allowed = jobs or FIRST_JOBS
        self.delay = delay
        self.batch = batch
        self.note = note
        self.spacing = spacing
        self.running = self.started = self.replies = 0
        self.lowered_at = self.last_start = self.last_event = self.last_progress = -float("inf")
        self.queue = asyncio.Lock()  # first come, first served
        self.freed = asyncio.Event()
        self.machine = Machine()
        self.waits = Waits()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait until a trial may start, and count it as running until it ends."""
        async with self.queue:
            await self._wait_for_room()
            self.running += 1
            self.started += 1
            began = self.last_start = self.last_event = time.monotonic()
        try:
            yield
        finally:
            self.running -= 1
            self.last_event = time.monotonic()
            if self._has_pushed_back and self.lowered_at < began:
                self._grow()
            self.freed.set()

    def progressed(self, *, asked_at: float | None = None) -> None:
        """The provider sent something to some trial. `asked_at` says that a reply is complete, and since when."""
        self.last_progress = time.monotonic()
        if asked_at is None:
            return
        self.replies += 1
        self.waits.add(asked_at, self.last_progress)
        if not self.adapts:
            return
        if self.waits.are_queued():
            self.allowed = max(1, min(self.allowed, self.running) - 1)
        elif not self.machine.keeps_up():
            floor = 1 if self.machine.lacks_memory else min(self.allowed, FIRST_JOBS)
            self.allowed = max(floor, self.allowed - 1)
        elif not self._has_pushed_back:
            self._grow()

    def push_back(self) -> None:
        """The provider refused a request for now."""
        if time.monotonic() - self.lowered_at < CALM_SECONDS:
            return
        self.lowered_at = time.monotonic()
        if self.allowed > 1:
            self.allowed = max(1, min(self.allowed, self.running) // 2)
            self.note(f"The provider pushed back. Now running {self.allowed} at once.")

    @property
    def _has_pushed_back(self) -> bool:
        return self.lowered_at > 0

    def _grow(self) -> None:
        self.allowed = min(self.most, self.allowed + 1)
        self.freed.set()

    async def _wait_for_room(self) -> None:
        begins_batch = self.started > 0 and self.started % (self.batch or 1) == 0
        waits_for_all = begins_batch and self.batch is not None
        while self.running >= (1 if waits_for_all else self.allowed):
            self.freed.clear()
            await self.freed.wait()
        if begins_batch and self.delay:
            await asyncio.sleep(self.last_event + self.delay - time.monotonic())
        await asyncio.sleep(max(0, self.last_start + self.spacing - time.monotonic()))


class Waits:
    """How long the last replies took."""

    def __init__(self) -> None:
        self.recent: deque[tuple[float, float]] = deque(maxlen=RECENT_REPLIES)  # asked, answered
        self.shortest = float("inf")

    def add(self, asked_at: float, answered_at: float) -> None:
        self.recent.append((asked_at, answered_at))
        self.shortest = min(self.shortest, answered_at - asked_at)

    def are_queued(self) -> bool:
        """Replies are slow and come in the order of asking. Where they are only of unequal length, some overtake."""
        usual = median(answered - asked for asked, answered in self.recent)
        is_slow = usual > max(QUEUED_SECONDS, QUEUED_RATIO * self.shortest)
        return is_slow and all(earlier[0] <= later[0] + 1 for earlier, later in pairwise(self.recent))


class Machine:
    """Whether this machine has processor time and memory for one more trial."""

    def __init__(self) -> None:
        self.is_busy = self.lacks_memory = False
        self.read_at = time.monotonic()
        psutil.cpu_percent()  # each reading covers the time since the one before

    def keeps_up(self) -> bool:
        if time.monotonic() - self.read_at >= LOOK_SECONDS:
            self.read_at = time.monotonic()
            self.is_busy = psutil.cpu_percent() > BUSY_PERCENT
            self.lacks_memory = psutil.virtual_memory().available < SPARE_MEMORY
        return not (self.is_busy or self.lacks_memory)
