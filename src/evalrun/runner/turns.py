"""Drives one session turn by turn: answers its prompts, and cuts it short when it stalls or runs away."""

import asyncio
import math
import time
from contextlib import suppress
from pathlib import Path

from evalrun.cases.turn import Turn
from evalrun.errors import HarnessError
from evalrun.opencode import annotate
from evalrun.opencode.client import Client
from evalrun.opencode.events import Asked, Event, KeyRefused, PermissionAsked, Retry, ServerError, Spent, ToolRunning
from evalrun.opencode.refusals import provider_error
from evalrun.opencode.session import Request, Session
from evalrun.runner.limits import Budget
from evalrun.runner.throttle import Throttle
from evalrun.runner.user import NO, User
from evalrun.runner.watchdog import TrialAborted, Watchdog
from evalrun.transcript.model import Call, Message, Usage

QUIET_SECONDS = 2.0  # after this long with no event, we ask the server whether a prompt is waiting
MOST_REPLIES = 150  # of the model, in one trial
MOST_EXPLAINED_REFUSALS = 3  # in one turn; the next refusal ends it
LAST_CALLS_SECONDS = 2.0  # for the rest of a reply's calls, and for the quick ones to end, before a trial ends early


class Turns:
    def __init__(
        self, client: Client, session: Session, user: User, seconds: float, budget: Budget, throttle: Throttle
    ) -> None:
        self.client = client
        self.session = session
        self.user = user
        self.budget = budget
        self.watchdog = Watchdog(seconds, throttle)
        self.inbox: asyncio.Queue[Asked | HarnessError | None] = asyncio.Queue()  # None only wakes the loop
        self.replies = self.refusals = 0
        self.spent = Usage()
        self.sent: list[Turn] = []
        self.requests: list[Request] = []  # what each of those became
        self.answered: dict[str, tuple[Asked, bool]] = {}
        self.called: dict[str, list[Call]] = {}  # by id, which several may share
        self.end_after_calls: int | None = None  # set it to end the trial, without error, after so many tool calls
        self.ends_at = math.inf
        self.ended_early = False

    @property
    def activity(self) -> str:
        """What the trial is doing now, in a few words."""
        return self.watchdog.activity

    async def take(self, turn: Turn, attachments: list[Path]) -> None:
        """Send one turn, and return when it is over or the trial has ended early."""
        if self.ended_early:
            return
        request = await self.client.resolve(self.session.directory, turn.text, turn.skill)
        request.attachments = attachments
        self.sent.append(turn)
        self.requests.append(request)
        self.refusals = 0
        self.watchdog = Watchdog(self.watchdog.seconds, self.watchdog.throttle)
        sending = asyncio.create_task(self.client.send(self.session, request))
        sending.add_done_callback(lambda _: self.inbox.put_nowait(None))
        try:
            while not sending.done():
                if time.monotonic() >= self.ends_at:
                    self.ended_early = True
                    await self.client.abort(self.session)
                    return
                await self._attend()
            sending.result()
        finally:
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)

    async def messages(self) -> list[Message]:
        """Fetch the conversation so far, and add what only we know of it."""
        messages = await self.client.conversation(self.session.id, self.session.directory)
        if self.ended_early:
            annotate.drop_signs_of_abort(messages)
        annotate.restore_calls(messages, self.called)
        annotate.add_answers(messages, self.answered.values())
        annotate.mark_turns(messages, zip(self.sent, self.requests, strict=True))
        return messages

    def on_event(self, event: Event) -> None:
        self.watchdog.notice(event)
        if isinstance(event, Retry):
            # OpenCode 1 tries an empty account again and again, if the provider says so with a 429.
            error = provider_error(self.session.model, message=event.cause)
            self.inbox.put_nowait(error if isinstance(error, KeyRefused) else None)
        elif isinstance(event, ToolRunning):
            calls = self.called.setdefault(event.call.id, [])
            if all(call.input != event.call.input for call in calls):
                calls.append(event.call)
            self._end_early_in(LAST_CALLS_SECONDS)
        elif isinstance(event, Spent):
            self._count_reply(event.usage)
            self._end_early_in(0)
        elif isinstance(event, Asked):
            self.inbox.put_nowait(event)

    def _count_reply(self, usage: Usage) -> None:
        self.replies += 1
        self.budget.spend(usage)
        self.spent += usage
        if self.replies > MOST_REPLIES:
            looping = TrialAborted(f"The agent was stopped after {MOST_REPLIES} steps, as it seems to loop.")
            self.inbox.put_nowait(looping)
        elif self.budget.exceeded:
            self.inbox.put_nowait(TrialAborted(self.budget.exceeded))

    def _end_early_in(self, seconds: float) -> None:
        if self.end_after_calls is not None and len(self.called) >= self.end_after_calls:
            self.ends_at = min(self.ends_at, time.monotonic() + seconds)
            self.inbox.put_nowait(None)

    async def _attend(self) -> None:
        """Wait a moment for the next thing that needs us, and deal with it."""
        self.watchdog.check()
        left = min(self.watchdog.deadline, self.ends_at) - time.monotonic()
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
        """Ask for waiting prompts, as the event stream may have dropped or gone silent."""
        if time.monotonic() - self.watchdog.heard_at >= min(QUIET_SECONDS, self.watchdog.seconds):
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
            explains = not granted and self.refusals <= MOST_EXPLAINED_REFUSALS
            await self.client.permit(self.session.directory, asked, granted, NO if explains else None)
        else:
            for question in asked.questions:
                self.user.answer(question)
            self.answered[asked.id] = asked, True
            await self.client.answer(self.session.directory, asked)
