"""Ablations and skills' baselines on the results branch. Like a run, each is one file that holds no conversation."""

from collections.abc import Callable
from datetime import datetime
from typing import ClassVar, Literal, TypeVar

import msgspec
from msgspec import Struct

from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.record import FORMAT, Run
from evalrun.results.stored import branch
from evalrun.results.stored.objects import read_blobs


class Experiment(Struct, kw_only=True, omit_defaults=True):
    """What playing the same cases on several variants of a workspace found."""

    folder: ClassVar[str]  # on the branch

    run: Run  # the header alone: id, time, commit, branch, prompts, effort and grader
    agent: str
    model: str
    trials: int = 0  # played in all


class Section(Struct, kw_only=True, omit_defaults=True):
    """One part of a prompt, and what removing it did."""

    file: str  # relative to the project's root
    line: int
    title: str
    depth: int = 0  # how many sections it lies in
    tokens: int  # of its own text, without the sections in it
    verdict: Literal["needed", "unnoticed", "unclear"]
    cases: list[str] = []  # the ids of those that fell without it
    together: list[int] = []  # the sections that it is needed together with, as indexes into the ablation's
    smallest_drop: float | None = None  # from 0 to 1: what an unnoticed section's trials would have shown


class Ablation(Experiment, kw_only=True):
    folder: ClassVar[str] = "ablations"

    sections: list[Section]  # in the order of their files and lines


class Arm(Struct, kw_only=True, omit_defaults=True):
    """The trials of one side of a baseline."""

    passed: int = 0
    failed: int = 0
    tokens: int = 0  # summed over the trials that passed or failed

    @property
    def judged(self) -> int:
        return self.passed + self.failed


class BaselineCase(Struct, kw_only=True):
    path: str
    id: str
    with_skill: Arm
    without_skill: Arm


class Baseline(Experiment, kw_only=True):
    folder: ClassVar[str] = "baselines"

    skill: str
    verdict: Literal["helps", "hurts", "no difference detected", "no verdict"]
    cases: list[BaselineCase]


Kind = TypeVar("Kind", bound=Experiment)


def store_experiment(project: Project, experiment: Experiment) -> None:
    """Add it to the results branch. An InputError says why the branch refused it."""
    path = branch.path_of(experiment.run.id, experiment.folder, label=experiment.agent + experiment.model)
    content = msgspec.json.encode(experiment) + b"\n"
    branch.add_files(project.root, {path: content}, lambda _: f"Add {experiment.folder[:-1]} {experiment.run.id}")


def read_experiments(project: Project, kind: type[Kind], warn: Callable[[str], None]) -> list[Kind]:
    """Every stored one of a kind, oldest first. `warn` hears of each file that is skipped."""
    try:
        files = branch.files_under(project.root, kind.folder)
    except InputError:
        return []  # reading the runs tells of a foreign branch
    found = []
    for path, data in zip(files, read_blobs(project.root, files.values()), strict=True):
        try:
            found.append(_decode(data, kind))
        except (ValueError, RecursionError, msgspec.MsgspecError) as error:
            warn(f"Skipped {path} on the results branch, which cannot be read: {error}")
    return found


def _decode(data: bytes, kind: type[Kind]) -> Kind:
    experiment = msgspec.json.decode(data, type=kind)
    if experiment.run.format != FORMAT:
        raise ValueError(f"it has format {experiment.run.format}; upgrade evalrun")
    datetime.fromisoformat(experiment.run.timestamp)  # raises for what is no time
    return experiment
