"""Fetches one of the user's own sessions, with its subagents, through their OpenCode's export command."""

import re
import subprocess
import tempfile

from evalrun.errors import HarnessError, InputError
from evalrun.opencode.exports import link_children, read_export, started_sessions
from evalrun.opencode.install import OpenCode
from evalrun.transcript.model import Transcript

TIMEOUT = 120  # seconds for one export

_SESSION = re.compile(r"ses_\w+")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def fetch_session(opencode: OpenCode, session: str) -> Transcript:
    session = session.strip()
    if not _SESSION.fullmatch(session):
        raise InputError(f"--session {session} is no session id. They start with ses_; see `opencode session list`.")
    transcripts, seen = [_export(opencode, session)], {session}
    for transcript in transcripts:  # grows as subagents are found
        for child in started_sessions(transcript):
            if child not in seen and _SESSION.fullmatch(child):
                seen.add(child)
                try:
                    transcripts.append(_export(opencode, child))
                except InputError:
                    continue  # deleted since; the verdict names the subagents that it could not see
    link_children(transcripts)
    return transcripts[0]


def _export(opencode: OpenCode, session: str) -> Transcript:
    arguments = ["export", session] if opencode.major == 1 else ["session", "export", session, "--standalone"]
    with tempfile.TemporaryFile() as file:  # OpenCode can exit before a pipe has drained
        try:
            done = subprocess.run(
                [opencode.path, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=subprocess.PIPE,
                timeout=TIMEOUT,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise HarnessError(f"OpenCode did not export {session}: {error}") from None
        file.seek(0)
        raw = file.read()
    if done.returncode or not raw.strip():
        said = _COLOUR.sub("", (done.stderr or raw).decode(errors="replace")).strip().rpartition("\n")[2][:200]
        raise InputError(
            f"OpenCode {opencode.version} could not export {session} ({said}). "
            "Check the id with `opencode session list`, and name the OpenCode that made it with --opencode."
        )
    return read_export(raw, session)
