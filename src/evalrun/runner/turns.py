"""Drives one session turn by turn: answers its prompts, and cuts it short when it stalls or runs away."""

import asyncio
import math
import time
from contextlib import suppress
from pathlib import Path

from evalrun.cases.turn import Turn
from evalrun.errors import HarnessError
from evalrun.opencode.client import Client, Session
from evalrun.opencode.events import Asked, Event, PermissionAsked, ProviderError, Retry, ServerError, Spent, ToolRunning
from evalrun.runner.limits import Budget, Throttle
from evalrun.runner.user import NO, User
from evalrun.transcript.model import Call, Message, Prompt, Usage, steps

QUIET_SECONDS = 2.0  # after this long with no event, we ask the server whether a prompt is waiting
MOST_RETRIES = 5  # of one request
MOST_REPLIES = 150  # of the model, in one trial
MOST_EXPLAINED_REFUSALS = 3  # in one turn; the next refusal ends it
LAST_CALLS_SECONDS = 2.0  # for the rest of a reply's calls, and for the quick ones to end, before a trial ends early


class TrialAborted(HarnessError):
    """The trial ends here, without the agent having finished."""


class Turns:
    def __init__(
        self, client: Client, session: Session, user: User, seconds: float, budget: Budget, throttle: Throttle
    ) -> None:
        self.client = client
        self.session = session
        self.user = user
        self.seconds = seconds  # without activity
        self.budget = budget
        self.throttle = throttle
        self.inbox: asyncio.Queue[Asked | HarnessError | None] = asyncio.Queue()
        self.active_at = 0.0
        self.replies = self.refusals = 0
        self.spent = Usage()
        self.last_retry = ""
        self.sent: list[Turn] = []
        self.answered: dict[str, tuple[Asked, bool]] = {}
        self.running: dict[str, Call] = {}  # the calls of the replies that are not complete yet
        self.called: set[str] = set()
        self.end_after_calls: int | None = None  # set it to end the trial, without error, after so many tool calls
        self.ends_at = math.inf
        self.ended_early = False

    @property
    def activity(self) -> str:
        """What the trial is doing now, in a few words."""
        if self.last_retry:
            return "retrying after a fault of the provider"
        if self.running:
            return f"running {next(reversed(self.running.values())).tool}"
        return "waiting for the model"

    def on_event(self, event: Event) -> None:
        if isinstance(event, Retry):
            self.last_retry = event.cause
            self.throttle.push_back()
            if event.attempt > MOST_RETRIES:
                self.inbox.put_nowait(ProviderError(f"The provider failed {event.attempt} times: {event.cause}"))
            return
        self.active_at, self.last_retry = time.monotonic(), ""
        if isinstance(event, ToolRunning):
            self.running[event.call.id] = event.call
            self.called.add(event.call.id)
            self._end_early_in(LAST_CALLS_SECONDS)
        elif isinstance(event, Spent):
            self.running.clear()
            self._end_early_in(0)
            self.replies += 1
            self.spend(event.usage)
            if self.replies > MOST_REPLIES:
                self.inbox.put_nowait(
                    TrialAborted(f"The agent was stopped after {MOST_REPLIES} steps, as it seems to loop.")
                )
            elif self.budget.exceeded:
                self.inbox.put_nowait(TrialAborted(self.budget.exceeded))
        elif isinstance(event, Asked):
            self.inbox.put_nowait(event)

    def _end_early_in(self, seconds: float) -> None:
        if self.end_after_calls is not None and len(self.called) >= self.end_after_calls:
            self.ends_at = min(self.ends_at, time.monotonic() + seconds)
            self.inbox.put_nowait(None)

    def spend(self, usage: Usage) -> None:
        self.budget.spend(usage)
        self.spent = Usage(
            self.spent.input + usage.input, self.spent.output + usage.output, self.spent.cost + usage.cost
        )

    async def take(self, turn: Turn, attachments: list[Path]) -> None:
        """Send one turn, and return when it is over or the trial has ended early."""
        if self.ended_early:
            return
        self.sent.append(turn)
        self.refusals = 0
        began = self.active_at = time.monotonic()
        sending = asyncio.create_task(self.client.send(self.session, turn.text, attachments))
        sending.add_done_callback(lambda _: self.inbox.put_nowait(None))
        try:
            while not sending.done():
                if time.monotonic() >= self.ends_at:
                    self.ended_early = True
                    await self.client.abort(self.session)
                    return
                await self._attend(began)
            sending.result()
        finally:
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)

    async def _attend(self, began: float) -> None:
        now = time.monotonic()
        if now >= self.active_at + self.seconds:
            cause = f" The provider last said: {self.last_retry}" if self.last_retry else ""
            kind = ProviderError if cause else TrialAborted
            raise kind(f"Timed out after {self.seconds:g} s without activity.{cause}")
        if now >= began + 2 * self.seconds:
            raise TrialAborted(f"Timed out: one turn took over {2 * self.seconds:g} s, twice the time-out.")
        left = min(self.active_at + self.seconds, began + 2 * self.seconds, self.ends_at) - now
        try:
            item = await asyncio.wait_for(self.inbox.get(), min(left, QUIET_SECONDS))
        except TimeoutError:
            await self._poll()
            return
        if isinstance(item, HarnessError):
            raise item
        if item:
            await self._answer(item)

    async def _poll(self) -> None:
        """The event stream may have dropped or gone silent."""
        if time.monotonic() - self.active_at >= min(QUIET_SECONDS, self.seconds):
            with suppress(TimeoutError, ServerError):
                async with asyncio.timeout(QUIET_SECONDS * 2):
                    for asked in await self.client.pending(self.session.directory):
                        self.on_event(asked)

    async def _answer(self, asked: Asked) -> None:
        if asked.id in self.answered:
            return
        if isinstance(asked, PermissionAsked):
            granted = self.user.permits(asked)
            self.answered[asked.id] = asked, granted
            self.refusals += not granted
            # Told of the refusal, the agent goes on, and we see what it does next.
            message = None if granted or self.refusals > MOST_EXPLAINED_REFUSALS else NO
            await self.client.permit(self.session.directory, asked, granted, message)
        else:
            for question in asked.questions:
                self.user.answer(question)
            self.answered[asked.id] = asked, True
            await self.client.answer(self.session.directory, asked)

    async def messages(self) -> list[Message]:
        """The conversation so far, with what only we know: the prompts that were answered, and what the user meant."""
        messages = await self.client.conversation(self.session.id, self.session.directory)
        if self.ended_early:
            _drop_signs_of_abort(messages)
        for message, turn in zip((m for m in messages if m.role == "user"), self.sent, strict=False):
            message.means = turn.means
        calls = {f"{step.message.id}/{call.id}": call for step in steps(messages) for call in step.message.calls}
        for asked, granted in self.answered.values():
            if not (call := calls.get(asked.call)):
                continue
            if isinstance(asked, PermissionAsked):
                # One refusal also refuses the session's other waiting prompts, whatever we then reply.
                call.prompts.append(Prompt(asked.permission, granted and call.status != "rejected", asked.patterns))
            else:
                call.questions = asked.questions
        return messages


def _drop_signs_of_abort(messages: list[Message]) -> None:
    """We stopped the turn ourselves, which is no fault. The reply that was under way counts as far as it came."""
    while messages and messages[-1].role == "agent" and not messages[-1].parts:
        messages.pop()
    for step in steps(messages):
        step.message.error = ""
