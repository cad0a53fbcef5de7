"""Plays one turn on OpenCode 2, which answers at once and works on in the background."""

import asyncio
import time
from itertools import count
from typing import Any

from evalrun.opencode.client import Client, Json
from evalrun.opencode.events import RateLimited, Retry
from evalrun.opencode.refusals import provider_error
from evalrun.opencode.session import Request, Session

BACKGROUND_POLL_SECONDS = 0.5
SUBTASK_POLL_SECONDS = 0.1
RETRY_SECONDS = (2, 4, 8, 16, 30)  # as 1.x waits


async def play_turn(client: Client, session: Session, request: Request) -> None:
    path = f"/api/session/{session.id}"
    files = [{"uri": file.as_uri(), "name": file.name} for file in request.attachments]
    if request.skill or not request.command:
        skills = [{"id": request.skill.id}] if request.skill else []
        await client.call("POST", f"{path}/prompt", json={"text": request.text, "files": files, "skills": skills})
        await _finish(client, session)
        return
    before = await _newest_first(client, session, limit=1)
    body = {"name": request.command, "text": request.arguments, "files": files}
    await client.call("POST", f"{path}/command", json=body, timeout=None)
    # A subtask leaves no trace in this session until it reports back.
    while await _newest_first(client, session, limit=1) == before:
        await asyncio.sleep(SUBTASK_POLL_SECONDS)
    await _finish(client, session)
    # A command's agent and model would stay, where in 1.x they last for its turn.
    now = (await client.json("GET", path))["data"]
    if now.get("agent") != session.agent:
        await client.call("POST", f"{path}/agent", json={"agent": session.agent})
    await client.call("POST", f"{path}/model", json={"model": model_reference(session.model, session.effort)})


def model_reference(model: str, effort: str) -> dict[str, str]:
    provider, _, name = model.partition("/")
    return {"providerID": provider, "id": name} | ({"variant": effort} if effort else {})


async def _finish(client: Client, session: Session) -> None:
    """Wait for the turn's end, and raise the error that ended it, if any."""
    for attempt in count(1):
        if not (error := await _wait_until_idle(client, session)):
            return
        if error["type"] == "output-limit":
            return  # the messages show it, as they do in 1.x
        failure = provider_error(
            session.model,
            message=error["message"],
            status=error.get("status") or (401 if error["type"] == "provider.auth" else None),
            body=error.get("response", {}).get("body") or "",
            has_answered=client.has_answered,
        )
        # This version takes a limit for each minute for an empty account, if it is called a quota, and gives up.
        gave_up_early = error["type"] == "provider.quota" and isinstance(failure, RateLimited)
        if not gave_up_early or attempt > len(RETRY_SECONDS):
            raise failure
        client.announce(str(session.directory), Retry(attempt=attempt, cause=error["message"]))
        await asyncio.sleep(RETRY_SECONDS[attempt - 1])
        await client.call("POST", f"/api/session/{session.id}/synthetic", json={"text": "Continue."})


async def _wait_until_idle(client: Client, session: Session) -> Json:
    """Return the error with which the session came to rest, or None."""
    idle_since = None
    while True:
        await client.call("POST", f"/api/experimental/session/{session.id}/wait", timeout=None)
        messages = await _newest_first(client, session, limit=200)
        last = messages[0] if messages else {}
        if last.get("type") == "idle" and last.get("error"):
            return last["error"]
        if last.get("type") != "idle" and session.id in (await client.json("GET", "/api/session/active"))["data"]:
            continue  # background work has just woken it
        # Such work wakes the session when it ends. A command may be a server, which never does.
        idle_since = idle_since or time.monotonic()
        awaited = _in_background(messages)
        if time.monotonic() - idle_since >= session.patience:
            awaited = {id for id in awaited if not id.startswith("sh_")}
        if not awaited:
            return None
        await asyncio.sleep(BACKGROUND_POLL_SECONDS)


async def _newest_first(client: Client, session: Session, limit: int) -> Json:
    return (await client.json("GET", f"/api/session/{session.id}/message", params={"limit": limit}))["data"]


def _in_background(messages: list[Any]) -> set[str]:
    """The ids of the commands and subagents that have not reported back."""
    waiting: set[str | None] = set()
    for message in reversed(messages):
        if message["type"] == "synthetic":
            notice = message.get("metadata") or {}
            waiting -= {notice.get("shellID"), notice.get("childID")}
        for part in message.get("content") or ():
            state = part.get("state") or {}
            started = state.get("metadata") or {}
            if state.get("status") == "completed" and started.get("status") == "running":
                waiting.add(started.get("shellID") or started.get("sessionID"))
    return set(filter(None, waiting))
