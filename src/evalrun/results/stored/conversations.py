"""Failed trials' conversations: from local runs, or from the ref on which a config publishes them.

That ref is one commit with no parent, and is replaced, so what expires leaves no history behind. It is no branch, so
git keeps no reflog of it and a plain clone does not fetch it.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

import msgspec

from evalrun.cases.config import Publish
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.local import local_runs
from evalrun.results.record import RUN_ID, CaseKey
from evalrun.results.stored.clipping import clipped
from evalrun.results.stored.objects import Files, list_files, make_commit, move, read_blobs, tip
from evalrun.results.trial import HEAD, Trial

REF = "refs/evalrun/conversations"
MESSAGE = "Conversations of failed trials"
TRIALS_PER_CASE = 3

_PATH = re.compile(rf"(?P<run>{RUN_ID})/(?P<days>\d{{1,9}})-days/(?P<agent>[^/]*)\.json")


class _File(NamedTuple):
    """What a path on the ref says."""

    run_id: str
    agent: str
    days: int  # for which it was published
    age: int  # in days


def _parse(path: str) -> _File | None:
    if found := _PATH.fullmatch(path):
        with suppress(ValueError):
            began = datetime.strptime(found["run"][:15], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
            age = (datetime.now(UTC) - began).days
            return _File(run_id=found["run"], agent=unquote(found["agent"]), days=int(found["days"]), age=age)
    return None


def failed_trials(project: Project, run_ids: Collection[str], published_only: bool) -> dict[str, list[Trial]]:
    """By run id, with transcripts. A local run gives its errors too, and nothing of it is clipped."""
    found: dict[str, list[Trial]] = {}
    for run in () if published_only else local_runs(project):
        if run.header.id in run_ids:
            with suppress(InputError):
                trials = (trial for trial in run.each_trial() if trial.variant == HEAD)
                found[run.header.id] = [trial for trial in trials if trial.verdict.status in ("fail", "error")]
    files = published_files(project.root, None)
    wanted = {run_id: blobs for run_id, blobs in files.items() if run_id in run_ids and run_id not in found}
    for run_id, published in read_published(project.root, wanted):
        found.setdefault(run_id, []).extend(published)
    return {run_id: trials for run_id, trials in found.items() if trials}


def published_agents(root: Path) -> set[str]:
    """Those that have a file on the ref."""
    return {file.agent for path in list_files(root, tip(root, REF)) if (file := _parse(path))}


def published_files(root: Path, publish: Mapping[str, Publish] | None) -> dict[str, list[str]]:
    """The blob ids of the unexpired files, by run id. With `publish`, only those that it allows, agent by agent."""
    files = list_files(root, tip(root, REF))
    found = defaultdict(list)
    for path in unexpired(files, publish or {}):
        file = _parse(path)
        if file and (publish is None or _opts_in(file.agent, publish)):
            found[file.run_id].append(files[path])
    return dict(found)


def read_published(root: Path, blobs: Mapping[str, list[str]]) -> Iterator[tuple[str, list[Trial]]]:
    """The run id and the trials of each file, in order."""
    run_ids = [run_id for run_id, ids in blobs.items() for _ in ids]
    contents = read_blobs(root, [blob for ids in blobs.values() for blob in ids])
    for run_id, content in zip(run_ids, contents, strict=True):
        with suppress(ValueError, msgspec.MsgspecError):  # the run's summary stands without it
            yield run_id, msgspec.json.decode(content, type=list[Trial])


def _opts_in(agent: str, publish: Mapping[str, Publish]) -> bool:
    return agent in publish and publish[agent].conversations


def is_published(trial: Trial, publish: Mapping[str, Publish]) -> bool:
    return _opts_in(trial.agent, publish) and trial.variant == HEAD and trial.verdict.status == "fail"


def files_to_publish(run_id: str, trials: Iterable[Trial], publish: Mapping[str, Publish]) -> dict[str, bytes]:
    """One file for each agent that opts in, with a few failed trials of each case."""
    by_case: dict[CaseKey, list[Trial]] = defaultdict(list)
    for trial in trials:
        if is_published(trial, publish) and len(by_case[trial.key]) < TRIALS_PER_CASE:
            by_case[trial.key].append(clipped(trial))
    by_agent: dict[str, list[Trial]] = defaultdict(list)
    for (agent, _, _), kept in by_case.items():
        by_agent[agent] += kept
    return {
        f"{run_id}/{publish[agent].days}-days/{quote(agent, safe='')}.json": msgspec.json.encode(kept)
        for agent, kept in by_agent.items()
    }


def unexpired(files: Files, publish: Mapping[str, Publish]) -> dict[str, bytes | str]:
    """A file lives for the days that it was published with, or for fewer if its agent's config now says so."""
    kept = {}
    for path, content in files.items():
        if file := _parse(path):
            days = file.days
            if (now := publish.get(file.agent)) and (now.conversations or now.days == 0):
                days = min(days, now.days)
            if file.age < days:
                kept[path] = content
    return kept


def opted_out(path: str, publish: Mapping[str, Publish]) -> bool:
    """Whether the config of a file's agent is known not to publish."""
    file = _parse(path)
    return file is not None and file.agent in publish and not publish[file.agent].conversations


def refresh(root: Path, more: Files, publish: Mapping[str, Publish]) -> str | None:
    """Add files to the local ref and drop the expired ones. Gives its commit."""
    while True:
        old = tip(root, REF)
        before = list_files(root, old)
        after = unexpired({**more, **before}, publish)
        if after == before:
            return old
        new = make_commit(root, None, after, MESSAGE)
        if move(root, REF, old, new):
            return new
