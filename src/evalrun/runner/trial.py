"""One trial: a case played in a workspace, as a transcript."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct, structs

from evalrun.cases.config import same_agent
from evalrun.cases.plan import Entry
from evalrun.cases.script import Action, loads_skills
from evalrun.cases.turn import Turn
from evalrun.environment.sandbox.attempts import blocked_attempts
from evalrun.environment.workspace import WORKSPACE, Workspace
from evalrun.errors import HarnessError
from evalrun.mocks.host import MockHost
from evalrun.opencode.client import Client
from evalrun.opencode.events import ServerError, SkillInfo
from evalrun.opencode.wire import tool_call
from evalrun.redaction import map_text
from evalrun.runner.case_commands import run_checks, set_up
from evalrun.runner.environments import LoadedAgent
from evalrun.runner.faults import check_finished
from evalrun.runner.follow_up import follow_up
from evalrun.runner.limits import Budget
from evalrun.runner.scripted import Part, ScriptedModel
from evalrun.runner.throttle import Throttle
from evalrun.runner.turns import Turns
from evalrun.runner.user import User
from evalrun.transcript.metrics import measure
from evalrun.transcript.model import Change, Transcript, Usage

MOST_FOLLOW_UPS = 3
WIND_DOWN_SECONDS = 20
BACKGROUND_SECONDS = 60


class LiveTrial(Struct, kw_only=True, eq=False):
    """A trial while it is played."""

    entry: Entry
    agent: LoadedAgent
    seconds: float  # without activity
    budget: Budget
    throttle: Throttle
    scripted: ScriptedModel | None
    mocks: MockHost

    phase: str = "preparing the workspace"  # what it does while the agent is not at work
    turns: Turns | None = None  # while the agent is
    notes: list[str] = []
    fault: HarnessError | None = None

    @property
    def activity(self) -> str:
        """What it is doing now, in a few words."""
        return self.turns.activity if self.turns else self.phase

    async def run(self, workspace: Workspace) -> Transcript:
        """Set the case up, play its turns and run its checks. A fault in a turn keeps what happened until then."""
        case = self.entry.case
        try:
            await set_up(self.entry, workspace, self.seconds)
            transcript = await self._play_session(workspace)
            self.notes += map(workspace.generalise, blocked_attempts(transcript, workspace))
            if case.rubric:
                transcript.diff = await asyncio.to_thread(workspace.diff)
            if case.verify and not self.fault:
                self.phase = "running the checks"
                transcript.checks = await run_checks(case.verify, workspace)
        finally:
            await workspace.end_commands()
        return map_text(transcript, workspace.generalise)

    async def _play_session(self, workspace: Workspace) -> Transcript:
        case, agent, began = self.entry.case, self.agent, time.monotonic()
        client = await agent.environment.server.client()
        if workspace.stale:
            await client.forget(workspace.project)
            workspace.stale = False
        await self.mocks.provide(client, workspace.project, self.entry.agent.config.mocks, case.mocks)
        transcript = Transcript(
            messages=[],
            directory=WORKSPACE,
            context_files=workspace.context_files(),
            denied_tools=agent.denied_tools,
        )
        session = await client.open(workspace.project, workspace.tmp, agent.id, agent.model, agent.effort)
        session.claim_shell = workspace.claim_shell
        session.patience = min(BACKGROUND_SECONDS, self.seconds / 2)
        turns = Turns(client, session, User(case.approval_strategy), self.seconds, self.budget, self.throttle)
        if case.trigger:
            turns.end_after_calls = 1
        skills = await client.skills(workspace.project) if self.scripted and loads_skills(case.script) else []
        script = Part(case.script, partial(self._wire, client, workspace, skills))

        self.turns = turns
        client.watchers[str(workspace.project)] = turns.on_event
        if self.scripted:
            self.scripted.parts[session.id] = script
        try:
            await self._converse(turns, workspace, transcript, script)
            check_finished(transcript.messages, agent.id, agent.model)
        except HarnessError as fault:
            self.fault, transcript.error = fault, str(fault)
            await self._wind_down(turns, workspace, transcript)
        finally:
            self.turns, self.phase = None, "finishing"
            del client.watchers[str(workspace.project)]
            if self.scripted:
                self.scripted.drop(session.id)
        transcript.ms = round((time.monotonic() - began) * 1000)

        with suppress(ServerError):
            await client.delete(session)
        self._spend_unseen(turns, transcript)
        if self.scripted and script.left and not (self.fault or turns.ended_early):
            ending = f"{script.left} of its replies were never played" if script.left > 0 else "it ended too soon"
            self.notes.append(f"The script does not fit the case's turns: {ending}.")
        return transcript

    def _wire(
        self, client: Client, workspace: Workspace, skills: list[SkillInfo], action: Action
    ) -> tuple[str, dict[str, Any]]:
        """A script's action as a call in this workspace, with its subagent as this server names it."""
        action = map_text(action, workspace.localise)
        for path, server_id in self.agent.environment.subagents.items():
            if action.task and same_agent(self.entry.agent.config, action.task, path):
                action = structs.replace(action, task=server_id)
                break
        return tool_call(action, workspace.project, client.WIRE_NAMES, skills)

    async def _converse(self, turns: Turns, workspace: Workspace, transcript: Transcript, script: Part) -> None:
        """Send the case's turns. In a one-turn case, also answer an agent that stops to ask."""
        case = self.entry.case
        for number, turn in enumerate(case.prompts):
            if number and not self.scripted:  # the pause is for a provider's sake
                await asyncio.sleep(turn.delay_ms / 1000)
            localised = structs.replace(turn, text=workspace.localise(turn.text))
            await self._take(turns, workspace, transcript, localised)
        transcript.messages = await turns.messages()
        if len(case.prompts) > 1 or case.trigger:
            return
        for _ in range(MOST_FOLLOW_UPS):
            if self.scripted and script.left <= 0:
                return
            so_far = map_text(transcript, workspace.generalise)
            if not (reply := follow_up(self.entry, so_far, turns.user, turns.sent[-1])):
                return
            await self._take(turns, workspace, transcript, reply)
            transcript.messages = await turns.messages()

    async def _take(self, turns: Turns, workspace: Workspace, transcript: Transcript, turn: Turn) -> None:
        """Play one turn, and note which files have changed by its end."""
        names = [] if turns.sent else self.entry.case.attachments
        await turns.take(turn, [workspace.project / workspace.localise(name) for name in names])
        transcript.changes = await self._changes(turns, workspace)

    async def _changes(self, turns: Turns, workspace: Workspace) -> list[Change]:
        needed = [content.file_path for content in self.entry.case.behavior.content_expectations]
        return await asyncio.to_thread(workspace.changes, len(turns.sent), needed)

    async def _wind_down(self, turns: Turns, workspace: Workspace, transcript: Transcript) -> None:
        """Stop the turn and fetch what it did. A server that cannot do even that is replaced."""
        try:
            async with asyncio.timeout(WIND_DOWN_SECONDS):
                await turns.client.abort(turns.session)
                transcript.messages = await turns.messages()
            workspace.stale = True
        except (ServerError, TimeoutError):
            await self.agent.environment.server.restart_if(turns.client)
        await workspace.end_commands()
        transcript.changes = await self._changes(turns, workspace)

    def _spend_unseen(self, turns: Turns, transcript: Transcript) -> None:
        """A gap in the event stream must not hide spending from the caps."""
        used = measure(transcript)
        tokens = max(0, used.tokens - turns.spent.tokens)
        self.budget.spend(Usage(input=tokens, cost=max(0.0, used.cost - turns.spent.cost)))
