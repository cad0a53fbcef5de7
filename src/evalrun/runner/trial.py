"""One trial: a case played in a workspace, as a transcript."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct, structs

from evalrun.cases.config import same_agent
from evalrun.cases.plan import Entry
from evalrun.cases.script import Action
from evalrun.environment.sandbox.attempts import blocked_attempts
from evalrun.environment.scratch import end_processes
from evalrun.environment.workspace import WORKSPACE, Workspace, is_config
from evalrun.errors import HarnessError
from evalrun.opencode.client import Client
from evalrun.opencode.events import ServerError
from evalrun.opencode.server import Server
from evalrun.opencode.wire import tool_call
from evalrun.redaction import map_text
from evalrun.runner.faults import check_finished
from evalrun.runner.follow_up import follow_up
from evalrun.runner.limits import Budget, Throttle
from evalrun.runner.scripted import Part, ScriptedModel
from evalrun.runner.turns import Turns
from evalrun.runner.user import User
from evalrun.transcript.metrics import measure
from evalrun.transcript.model import Transcript, Usage, steps

MOST_FOLLOW_UPS = 3
WIND_DOWN_SECONDS = 20
BACKGROUND_SECONDS = 60


class LiveTrial(Struct, kw_only=True):
    entry: Entry
    agent: str  # the server's id for it
    model: str
    seconds: float
    server: Server
    slot: Workspace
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
            check_finished(transcript.messages, self.agent, self.model)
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
            if self.scripted and script.left <= 0:
                break
            transcript.changes = self.slot.changes()
            so_far = map_text(transcript, self.slot.generalise)
            if not (reply := follow_up(self.entry, so_far, turns.user, turns.sent[-1])):
                break
            await turns.take(reply, [])
            transcript.messages = await turns.messages()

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
