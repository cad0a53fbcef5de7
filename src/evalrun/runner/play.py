"""One trial: a case played in a workspace, as a transcript."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

from msgspec import Struct, structs

from evalrun.cases.config import same_agent
from evalrun.cases.plan import Entry
from evalrun.cases.schema import Turn
from evalrun.cases.script import Action
from evalrun.errors import HarnessError
from evalrun.opencode.client import Client
from evalrun.opencode.events import ProviderError, ServerError
from evalrun.opencode.server import Server
from evalrun.opencode.wire import tool_call
from evalrun.rules.judge import lacks_work
from evalrun.runner.limits import Budget, Throttle
from evalrun.runner.redact import map_text
from evalrun.runner.sandbox.attempts import blocked_attempts
from evalrun.runner.scratch import end_processes
from evalrun.runner.scripted import Part, ScriptedModel
from evalrun.runner.turns import Cut, Turns
from evalrun.runner.user import User
from evalrun.runner.workspace.slot import WORKSPACE, Slot, is_config
from evalrun.transcript.consent import asks
from evalrun.transcript.metrics import measure
from evalrun.transcript.model import Message, Transcript, Usage, steps

MOST_FOLLOW_UPS = 3
WIND_DOWN_SECONDS = 20
BACKGROUND_SECONDS = 60
NO_RIPGREP = "OpenCode's grep and glob need ripgrep, which it could not download. Install `rg` (package ripgrep)."


class Play(Struct, kw_only=True):
    entry: Entry
    agent: str  # the server's id for it
    model: str
    seconds: float
    server: Server
    slot: Slot
    budget: Budget
    throttle: Throttle
    scripted: ScriptedModel | None
    subagents: dict[str, str]  # the server's ids, by their files' paths

    notes: list[str] = []
    fault: HarnessError | None = None

    async def run(self) -> Transcript:
        """A fault ends the trial, and what happened until then is kept."""
        case, slot, began = self.entry.case, self.slot, time.monotonic()
        client = await self.server.client()
        slot.give(case.files)
        if slot.stale or any(map(is_config, case.files)):
            await client.forget(slot.project)
            slot.stale = False
        transcript = Transcript([], directory=WORKSPACE, context_files=slot.context_files())
        session = await client.open(slot.project, slot.tmp, self.agent, self.model)
        session.patience = min(BACKGROUND_SECONDS, self.seconds / 2)
        turns = Turns(client, session, User(case.approval_strategy), self.seconds, self.budget, self.throttle)
        client.watchers[str(slot.project)] = turns.on_event
        script = Part(case.script, partial(self._wire, client))
        if self.scripted:
            self.scripted.parts[session.id] = script
        try:
            await self._converse(turns, transcript, script)
            self._verify(transcript.messages)
        except HarnessError as fault:
            self.fault, transcript.error = fault, str(fault)
            await self._wind_down(turns, transcript)
        finally:
            del client.watchers[str(slot.project)]
            if self.scripted:
                self.scripted.drop(session.id)
        transcript.ms = round((time.monotonic() - began) * 1000)
        if self.fault or any(call.tool == "bash" for step in steps(transcript.messages) for call in step.message.calls):
            await asyncio.to_thread(end_processes, slot.root)
        transcript.changes = await asyncio.to_thread(slot.changes)
        with suppress(ServerError):
            await client.delete(session)
        self._settle(turns, transcript, script)
        return map_text(transcript, slot.generalise)

    def _wire(self, client: Client, action: Action) -> tuple[str, dict[str, Any]]:
        config = self.entry.agent.config
        named = (id for path, id in self.subagents.items() if action.task and same_agent(config, action.task, path))
        action = structs.replace(map_text(action, self.slot.localise), task=next(named, action.task))
        return tool_call(action, self.slot.project, client.WIRE_NAMES)

    async def _converse(self, turns: Turns, transcript: Transcript, script: Part) -> None:
        case = self.entry.case
        for number, turn in enumerate(case.prompts):
            if number and not self.scripted:  # the pause is for a provider's sake
                await asyncio.sleep(turn.delay_ms / 1000)
            attachments = [] if number else [self.slot.project / self.slot.localise(name) for name in case.attachments]
            await turns.take(structs.replace(turn, text=self.slot.localise(turn.text)), attachments)
        transcript.messages = await turns.messages()
        for _ in range(MOST_FOLLOW_UPS if len(case.prompts) == 1 else 0):
            if (self.scripted and script.left <= 0) or not (reply := self._follow_up(turns, transcript)):
                break
            await turns.take(reply, [])
            transcript.messages = await turns.messages()

    def _follow_up(self, turns: Turns, transcript: Transcript) -> Turn | None:
        """An agent that rightly stops to ask gets its answer, where the case hangs on what it does next."""
        case, last = self.entry.case, transcript.messages[-1:]
        if turns.sent[-1].means == "no" or not (last and last[0].role == "agent" and asks(last[0].text)):
            return None
        transcript.changes = self.slot.changes()
        so_far = map_text(transcript, self.slot.generalise)
        if case.approval_strategy.type == "auto-deny" or lacks_work(so_far, self.entry.agent.config, case):
            return turns.user.reply(last[0].text)
        return None

    def _verify(self, messages: list[Message]) -> None:
        """OpenCode can fall back to another agent or model without a word."""
        if not messages or messages[-1].role == "user":
            raise Cut("OpenCode accepted the prompt but started no turn.")
        for _, depth, message in steps(messages):
            if message.error and not any(call.status == "rejected" for call in message.calls):
                raise ProviderError(f"{'A subagent' if depth else 'The agent'} was cut short: {message.error}")
            if any("ripgrep" in call.output and call.status == "error" for call in message.calls):
                raise Cut(NO_RIPGREP)
            if message.role == "agent" and not depth and (message.agent, message.model) != (self.agent, self.model):
                raise Cut(f"{self.agent} on {self.model} was asked, but {message.agent} on {message.model} answered.")
        spoken = [message.role for message in messages if message.parts and message.role != "system"]
        if "agent" in spoken and ("user", "user") in pairwise([*spoken, "user"]):
            raise Cut("The model answered one of the turns with nothing.")

    async def _wind_down(self, turns: Turns, transcript: Transcript) -> None:
        """Stop the turn and fetch what it did. A server that cannot do even that is replaced."""
        try:
            async with asyncio.timeout(WIND_DOWN_SECONDS):
                await turns.client.abort(turns.session)
                transcript.messages = await turns.messages()
            self.slot.stale = True
        except (ServerError, TimeoutError):
            await self.server.restart_if(turns.client)

    def _settle(self, turns: Turns, transcript: Transcript, script: Part) -> None:
        used = measure(transcript)
        # A gap in the event stream must not hide spending from the caps.
        unseen = max(0, used.tokens - turns.spent.input - turns.spent.output)
        self.budget.spend(Usage(input=unseen, cost=max(0.0, used.cost - turns.spent.cost)))
        if self.scripted and not self.fault and script.left:
            ending = f"{script.left} of its replies were never played" if script.left > 0 else "it ended too soon"
            self.notes.append(f"The script does not fit the case's turns: {ending}.")
        self.notes += map(self.slot.generalise, blocked_attempts(transcript, self.slot))
