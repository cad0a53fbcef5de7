"""Tells a turn that has stalled from one that is slow, or that waits in line for the model."""

import time
from collections.abc import Callable

from evalrun.errors import HarnessError
from evalrun.opencode.events import Activity, Event, ProviderError, Retry, Spent, ToolRunning
from evalrun.runner.throttle import Throttle

# OpenCode 1.19 gives up on a request after about a minute. We hold the other versions to the same.
RETRY_SECONDS = 60
MOST_RETRIES = 10


class TrialAborted(HarnessError):
    """The trial ends here, without the agent having finished."""


class Watchdog:
    """Keeps the time of one turn.

    A local server answers one request at a time. While it works for other trials, this one waits in line, and its
    clocks stand still. Once more replies have gone by than could have been ahead of it, they run again.
    """

    def __init__(self, seconds: float, throttle: Throttle, clock: Callable[[], float] = time.monotonic) -> None:
        self.seconds = seconds  # without activity
        self.throttle = throttle
        self.clock = clock
        self.heard_at = self.asked_at = clock()  # of the last event; of the last request to the model
        self.active_at = self.heard_at  # the same, but moved on by the time in line
        self.turn_ends_at = self.active_at + 2 * seconds
        self.tools: dict[str, str] = {}  # by call, those of the replies that are not complete yet
        self.is_answering = False
        self.replies_before = throttle.replies  # to all trials, when this one last asked
        self.most_ahead = 0  # replies that may come before its own
        self.retry: Retry | None = None
        self.failing_since = 0.0

    @property
    def activity(self) -> str:
        if self.retry:
            return "retrying after a fault of the provider"
        if tool := self._running_tool:
            return f"running {tool}"
        return "reading the model's reply" if self.is_answering else "waiting for the model"

    @property
    def deadline(self) -> float:
        """When to check again, if nothing happens."""
        silent_at = self.active_at + self.seconds
        return silent_at if self._may_be_in_line() else min(silent_at, self.turn_ends_at)

    def notice(self, event: Event) -> None:
        self._excuse_waiting()
        now = self.heard_at = self.clock()
        if isinstance(event, Retry):
            if not self.retry:
                self.failing_since = now
            self.retry, self.is_answering = event, False
            self.throttle.push_back()
            return
        self.active_at = now
        if isinstance(event, Spent):
            self.throttle.progressed(asked_at=self.asked_at)
            self.tools.clear()
            self.retry = None
            self._ask_anew()
        elif isinstance(event, ToolRunning) and event.call.id not in self.tools:
            self.throttle.progressed()
            self.tools[event.call.id] = event.call.tool
            self.retry = None
            self._ask_anew()  # if it is a subagent's turn now
        elif isinstance(event, Activity) and event.by_model:
            self.throttle.progressed()
            self.retry, self.is_answering = None, True

    def check(self) -> None:
        """Raise if the turn is out of time."""
        self._excuse_waiting()
        now = self.clock()
        if self.retry and self._has_failed_too_long(self.retry):
            raise ProviderError(f"The provider failed {self.retry.attempt} times: {self.retry.cause}")
        if now >= self.active_at + self.seconds:
            timed_out = f"Timed out after {self.seconds:g} s without activity."
            if self.retry:
                raise ProviderError(f"{timed_out} The provider last said: {self.retry.cause}")
            raise TrialAborted(timed_out)
        # Only the next sign of life tells how much of this wait was spent in line.
        if self.turn_ends_at <= (self.heard_at if self._may_be_in_line() else now):
            raise TrialAborted(f"Timed out: one turn took over {2 * self.seconds:g} s, twice the time-out.")

    def _has_failed_too_long(self, retry: Retry) -> bool:
        return retry.attempt > MOST_RETRIES or self.heard_at - self.failing_since >= RETRY_SECONDS

    @property
    def _running_tool(self) -> str:
        """A subagent is no tool at work: it waits for the model as its parent does."""
        return next((tool for tool in reversed(self.tools.values()) if tool != "task"), "")

    def _ask_anew(self) -> None:
        self.asked_at, self.is_answering = self.clock(), False
        self.replies_before, self.most_ahead = self.throttle.replies, 0

    def _may_be_in_line(self) -> bool:
        if self.is_answering or self._running_tool or self.retry:
            return False
        return self.most_ahead > 0 and self.throttle.replies - self.replies_before <= self.most_ahead

    def _excuse_waiting(self) -> None:
        # Twice the other trials, as their subagents ask too, and a server need not keep strict order.
        self.most_ahead = max(self.most_ahead, 2 * (self.throttle.running - 1))
        waited = self.throttle.last_progress - self.active_at
        if waited > 0 and self._may_be_in_line():
            self.active_at += waited
            self.turn_ends_at += waited
