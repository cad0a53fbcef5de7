"""Failed trials' conversations: from local runs, or from the ref on which a config publishes them.

That ref is one commit with no parent, and is replaced, so what expires leaves no history behind. It is no branch, so
git keeps no reflog of it and a plain clone does not fetch it.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import msgspec

from evalrun.cases.config import Publish
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.local import local_runs
from evalrun.results.record import RUN_ID, CaseKey
from evalrun.results.stored.objects import Files, list_files, make_commit, move, read_blobs, tip
from evalrun.results.trial import Trial
from evalrun.wording import clip

REF = "refs/evalrun/conversations"
MESSAGE = "Conversations of failed trials"
TRIALS_PER_CASE = 3
TEXT_MOST = 2_000  # characters of one text
TRIAL_MOST = 100_000  # bytes; a longer trial's texts are clipped harder

_PATH = re.compile(rf"(?P<run>{RUN_ID})/(?P<days>\d{{1,9}})-days/(?P<agent>[^/]*)\.json")


def failed_trials(project: Project, run_ids: Collection[str], published_only: bool) -> dict[str, list[Trial]]:
    """By run id, with transcripts. A local run gives its errors too, and nothing of it is clipped."""
    wanted = set(run_ids)
    found: dict[str, list[Trial]] = {}
    for run in () if published_only else local_runs(project):
        if run.header.id in wanted:
            with suppress(InputError):
                trials = (trial for trial in run.each_trial() if trial.side == "head")
                found[run.header.id] = [trial for trial in trials if trial.verdict.status in ("fail", "error")]
    wanted -= found.keys()
    files = list_files(project.root, tip(project.root, REF))
    paths = [path for path in unexpired(files, {}) if path.partition("/")[0] in wanted]
    for path, data in zip(paths, read_blobs(project.root, [files[path] for path in paths]), strict=True):
        with suppress(ValueError, msgspec.MsgspecError):  # the run's summary stands without it
            found.setdefault(path.partition("/")[0], []).extend(msgspec.json.decode(data, type=list[Trial]))
    return {run_id: trials for run_id, trials in found.items() if trials}


def is_published(trial: Trial, publish: Mapping[str, Publish]) -> bool:
    opted_in = trial.agent in publish and publish[trial.agent].conversations
    return opted_in and trial.side == "head" and trial.verdict.status == "fail"


def files_to_publish(run_id: str, trials: Iterable[Trial], publish: Mapping[str, Publish]) -> dict[str, bytes]:
    by_case: dict[CaseKey, list[Trial]] = defaultdict(list)
    for trial in trials:
        if is_published(trial, publish) and len(by_case[trial.key]) < TRIALS_PER_CASE:
            by_case[trial.key].append(clipped(trial))
    return {
        f"{run_id}/{publish[agent].days}-days/{quote(agent, safe='')}.json": msgspec.json.encode(
            [trial for key, kept in by_case.items() if key[0] == agent for trial in kept]
        )
        for agent in {key[0] for key in by_case}
    }


def clipped(trial: Trial) -> Trial:
    """Every step stays, since violations point to steps by number."""
    whole = msgspec.to_builtins(trial)
    for change in whole.get("transcript", {}).get("changes") or ():
        change.pop("content", None)
    whole.get("transcript", {}).pop("directory", None)  # it names the user's home
    for most in (TEXT_MOST, 400, 80):
        short = whole | {key: _clip_texts(whole[key], most) for key in ("transcript",) if key in whole}
        if len(msgspec.json.encode(short)) <= TRIAL_MOST:
            break
    return msgspec.convert(short | {"verdict": _clip_texts(whole["verdict"], TEXT_MOST)}, Trial)


def _clip_texts(value: Any, most: int) -> Any:
    if isinstance(value, dict):
        return {key: _clip_texts(item, most) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_clip_texts(item, most) for item in value]
    return clip(value, most) if isinstance(value, str) else value


def unexpired(files: Files, publish: Mapping[str, Publish]) -> dict[str, bytes | str]:
    """A file lives for the days that it was published with, or for fewer if its agent's config now says so."""
    today = datetime.now(UTC)
    kept = {}
    for path, content in files.items():
        if found := _PATH.fullmatch(path):
            days = int(found["days"])
            if (now := publish.get(unquote(found["agent"]))) and (now.conversations or now.days == 0):
                days = min(days, now.days)
            with suppress(ValueError):
                if (today - datetime.strptime(found["run"][:15], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)).days < days:
                    kept[path] = content
    return kept


def opted_out(path: str, publish: Mapping[str, Publish]) -> bool:
    found = _PATH.fullmatch(path)
    now = publish.get(unquote(found["agent"])) if found else None
    return now is not None and not now.conversations


def refresh(root: Path, more: Files, publish: Mapping[str, Publish]) -> str | None:
    """Add files to the local ref and drop the expired ones. Gives its commit."""
    while True:
        old = tip(root, REF)
        before = list_files(root, old)
        after = unexpired({**more, **before}, publish)
        if after == before:
            return old
        if move(root, REF, old, new := make_commit(root, None, after, MESSAGE)):
            return new
