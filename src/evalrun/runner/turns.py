"""Drives one session turn by turn: answers its prompts, and cuts it short when it stalls or runs away."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

from evalrun.cases.turn import Turn
from evalrun.errors import HarnessError
from evalrun.opencode.client import Client, Session
from evalrun.opencode.events import Asked, Event, PermissionAsked, ProviderError, Retry, ServerError, Spent
from evalrun.runner.limits import Budget, Throttle
from evalrun.runner.user import NO, User
from evalrun.transcript.model import Message, Prompt, Usage, steps

QUIET_SECONDS = 2.0  # after this long with no event, we ask the server whether a prompt is waiting
MOST_RETRIES = 5  # of one request
MOST_REPLIES = 150  # of the model, in one trial
MOST_EXPLAINED_REFUSALS = 3  # in one turn; the next refusal ends it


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

    def on_event(self, event: Event) -> None:
        if isinstance(event, Retry):
            self.last_retry = event.cause
            self.throttle.push_back()
            if event.attempt > MOST_RETRIES:
                self.inbox.put_nowait(ProviderError(f"The provider failed {event.attempt} times: {event.cause}"))
            return
        self.active_at, self.last_retry = time.monotonic(), ""
        if isinstance(event, Spent):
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

    def spend(self, usage: Usage) -> None:
        self.budget.spend(usage)
        self.spent = Usage(
            self.spent.input + usage.input, self.spent.output + usage.output, self.spent.cost + usage.cost
        )

    async def take(self, turn: Turn, attachments: list[Path]) -> None:
        self.sent.append(turn)
        self.refusals = 0
        began = self.active_at = time.monotonic()
        sending = asyncio.create_task(self.client.send(self.session, turn.text, attachments))
        sending.add_done_callback(lambda _: self.inbox.put_nowait(None))
        try:
            while not sending.done():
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
        left = min(self.active_at + self.seconds, began + 2 * self.seconds) - now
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
