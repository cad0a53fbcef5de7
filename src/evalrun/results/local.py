"""Runs on this machine, each in a folder of its own under results/runs/, with their transcripts."""

import fcntl
import hashlib
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Self, TypeVar

import msgspec
from msgspec import Struct

from evalrun.cases.config import Publish
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.excerpts import annotate
from evalrun.results.folder import write_atomic
from evalrun.results.naming import pick_run
from evalrun.results.record import RUN_ID, CaseKey, Run
from evalrun.results.trial import Trial

KEEP = 100  # finished runs

T = TypeVar("T")


class _Start(Struct):
    header: Run
    fingerprint: str  # of what was asked for; only the same request resumes the run


class LocalRun:
    def __init__(self, folder: Path) -> None:
        start = _read(folder / "start.json", _Start)
        self.folder = folder
        self.header = start.header
        self.fingerprint = start.fingerprint
        self._lock: IO[bytes] | None = None

    @classmethod
    def create(cls, project: Project, header: Run, fingerprint: str) -> Self:
        folder = project.results / "runs" / header.id
        write_atomic(folder / ".gitignore", b"*\n")
        lock = _try_lock(folder)  # before start.json shows the run to others
        write_atomic(folder / "start.json", msgspec.json.encode(_Start(header, fingerprint)))
        run = cls(folder)
        run._lock = lock
        return run

    @classmethod
    def resume(cls, project: Project, fingerprint: str) -> "LocalRun | None":
        """The newest unfinished run of the same request that no live process holds."""
        for run in local_runs(project):
            if run.fingerprint == fingerprint and not run.finished and (lock := _try_lock(run.folder)):
                run._lock = lock
                return run
        return None

    @classmethod
    def open(cls, project: Project, name: str) -> Self:
        """By any name that `pick_run` takes. Finished runs come first."""
        folders = [*(run.folder for run in _finished_runs(project)), *_folders(project)]
        by_id = {folder.name: folder for folder in folders}
        return cls(by_id[pick_run(name, list(by_id), "Only a run in results/runs/ has its transcripts.")])

    def add(self, trial: Trial) -> None:
        annotate(trial)
        write_atomic(self._trial_file(trial), msgspec.json.encode(trial))

    def with_transcript(self, trial: Trial) -> Trial:
        """Read a trial of this run back from the disk, whole."""
        return _read(self._trial_file(trial), Trial)

    def trials_of(self, key: CaseKey) -> list[Trial]:
        """The trials of one case, with their transcripts."""
        return [_read(path, Trial) for path in sorted(self.folder.glob(f"trials/*.{_case_hash(key)}.*.json"))]

    def _trial_file(self, trial: Trial) -> Path:
        return self.folder / "trials" / f"{file_stem(trial.key, trial.variant, trial.number)}.json"

    def each_trial(self) -> Iterator[Trial]:
        """With its transcript, one at a time."""
        return (_read(path, Trial) for path in sorted(self.folder.glob("trials/*.json")))

    def trials(self, transcripts: bool = False) -> list[Trial]:
        found = (t if transcripts else msgspec.structs.replace(t, transcript=None) for t in self.each_trial())
        return sorted(found, key=lambda trial: (trial.key, trial.variant, trial.number))

    @property
    def finished(self) -> bool:
        return (self.folder / "run.json").exists()

    def record(self) -> Run:
        return _read(self.folder / "run.json", Run)

    def complete(self, run: Run, publish: Mapping[str, Publish] | None) -> None:
        """End the run. With `publish` (by agent), it waits to be stored on the branch."""
        if publish is not None:
            write_atomic(self.folder / "pending.json", msgspec.json.encode(publish))
        write_atomic(self.folder / "run.json", msgspec.json.encode(run))

    @property
    def pending(self) -> bool:
        return self.finished and (self.folder / "pending.json").exists()

    def publish(self) -> dict[str, Publish]:
        # Another process may have stored the run a moment ago.
        return _read(self.folder / "pending.json", dict[str, Publish], missing=b"{}")

    def mark_stored(self) -> None:
        (self.folder / "pending.json").unlink(missing_ok=True)


def file_stem(key: CaseKey, variant: str, number: int) -> str:
    """A name that no other trial of a run has, and that every file system takes."""
    label = re.sub(r"[^A-Za-z0-9_-]+", "-", key[2])[:60]
    if not re.fullmatch(r"[a-z0-9-]{1,40}", variant):
        variant = hashlib.sha256(variant.encode()).hexdigest()[:12]
    return f"{label}.{_case_hash(key)}.{variant}.{number}"


def _case_hash(key: CaseKey) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()[:12]


def local_runs(project: Project) -> Iterator[LocalRun]:
    """Newest first. A damaged one is passed over."""
    for folder in _folders(project):
        try:
            yield LocalRun(folder)
        except InputError:
            continue


def last_failures(project: Project) -> set[CaseKey]:
    """The cases that failed or ended in an error in the run that finished last."""
    last = next(iter(_finished_runs(project)), None)
    if not last:
        raise InputError("--failed needs an earlier run, and results/runs/ has none. Run the cases first.")
    return {result.key for result in last.record().results if result.status in ("fail", "error")}


def prune(project: Project, keep: int = KEEP) -> None:
    """Remove the oldest finished runs. One that waits for the branch, or can be resumed, stays."""
    for run in _finished_runs(project)[keep:]:
        if not run.pending:
            shutil.rmtree(run.folder, ignore_errors=True)


def _finished_runs(project: Project) -> list[LocalRun]:
    """The last to finish first: a merged or a resumed run has an older id than that."""
    ends = {}
    for run in local_runs(project):
        with suppress(FileNotFoundError):
            ends[run] = (run.folder / "run.json").stat().st_mtime_ns
    return sorted(ends, key=ends.__getitem__, reverse=True)


def _folders(project: Project) -> list[Path]:
    found = (path.parent for path in project.results.glob("runs/*/start.json"))
    return sorted((folder for folder in found if re.fullmatch(RUN_ID, folder.name)), reverse=True)


def _try_lock(folder: Path) -> IO[bytes] | None:
    """The system frees the lock however its process ends."""
    file = (folder / "lock").open("ab")
    try:
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        return None
    return file


def _read(path: Path, kind: type[T], missing: bytes | None = None) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, ValueError, msgspec.MsgspecError) as error:
        if missing and isinstance(error, FileNotFoundError):
            return msgspec.json.decode(missing, type=kind)
        raise InputError(f"{path} is damaged ({error}). Delete it, then try again.") from None
