"""The conversations that a site may show."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache

import msgspec

from evalrun.cases.config import Publish
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.local import local_runs
from evalrun.results.record import CaseKey, Result, Run
from evalrun.results.stored.conversations import published_files, read_published
from evalrun.results.stored.publishing import publish_settings
from evalrun.results.trial import HEAD, Trial

MOST_TRIALS = 2  # of one case in one run
PUBLIC_BYTES = 4_000_000


class Conversations:
    """Those that the config publishes now. With `local`, also this machine's, which are read as they are asked for."""

    def __init__(self, project: Project, *, local: bool) -> None:
        self.project = project
        self.local = local
        self.settings: Mapping[str, Publish] = publish_settings(project)
        self._local_runs = {run.header.id: run for run in local_runs(project)} if local else {}
        self._files = published_files(project.root, None if local else self.settings)
        self._published: dict[tuple[str, CaseKey, str], list[Trial]] = defaultdict(list)
        self._local_trials = cache(self._read_local)

    @property
    def run_ids(self) -> set[str]:
        """The runs that have some."""
        return {*self._local_runs, *self._files}

    def load(self, run_ids: Iterable[str]) -> None:
        """Read the published ones of these runs, in order. A public site stops when its room for them is used up."""
        room = PUBLIC_BYTES
        wanted = [run_id for run_id in run_ids if run_id in self._files and run_id not in self._local_runs]
        for run_id, trials in read_published(self.project.root, {run_id: self._files[run_id] for run_id in wanted}):
            for trial in sorted(trials, key=lambda each: each.number):
                kept = self._published[run_id, trial.key, trial.model]
                if len(kept) < MOST_TRIALS:
                    kept.append(trial)
                    room -= len(msgspec.json.encode(trial))
                if room <= 0 and not self.local:
                    return

    def troubled(self, run: Run, result: Result) -> list[Trial]:
        """A few trials of a result that went wrong, failures before errors."""
        trials = [trial for trial in self._trials(run, result) if trial.verdict.status in ("fail", "error")]
        return sorted(trials, key=lambda trial: (trial.verdict.status != "fail", trial.number))[:MOST_TRIALS]

    def passing(self, run: Run, result: Result) -> Trial | None:
        """A trial of a result that passed. Only this machine's runs have one."""
        return next((trial for trial in self._trials(run, result) if trial.verdict.status == "pass"), None)

    def _trials(self, run: Run, result: Result) -> list[Trial]:
        if run.id in self._local_runs:
            return [trial for trial in self._local_trials(run.id, result.key) if trial.model == result.model]
        return self._published.get((run.id, result.key, result.model), [])

    def _read_local(self, run_id: str, key: CaseKey) -> list[Trial]:
        with suppress(InputError):  # the run's summary stands without a damaged or pruned trial
            return [trial for trial in self._local_runs[run_id].trials_of(key) if trial.variant == HEAD]
        return []
