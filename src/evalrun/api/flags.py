"""The keyword arguments of the functions that play cases. Each is the flag of the same name."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from evalrun.cases.plan import Selection
from evalrun.errors import InputError, did_you_mean
from evalrun.project import Project, find_project
from evalrun.results.local import last_failures
from evalrun.results.trial import SCRIPTED
from evalrun.runner.options import DECLARED, RunOptions, grader_name, model_name
from evalrun.transcript.model import Usage

UNITS_MS = {"ms": 1, "s": 1000, "m": 60_000}
RANGES = {"trials": (1, 1000), "jobs": (1, 64), "batch": (1, 10**6), "max_tokens": (1, 10**15)}

Names = str | Sequence[str] | None  # a flag that can be repeated


class SelectionFlags(TypedDict, total=False):
    """Which cases are played."""

    root: str | os.PathLike[str] | None  # a folder of the project; by default the current one
    files: Names
    tier: str | None
    core: bool
    agent: str | None
    skill: str | None
    suite: str | None
    pattern: str | None
    tag: Names
    case: Names
    test: str | None
    all: bool
    failed: bool
    subagent: str | None
    delegate: bool
    prompt_variant: str | None


class PlayFlags(SelectionFlags, total=False):
    """Which cases are played, on which model, and within which caps."""

    model: Names
    effort: str | None
    grader: str | None
    opencode: str | None
    trials: int | None
    jobs: int | None
    timeout: str | float | None
    delay: float
    batch: int | None
    max_tokens: int | None
    max_cost: float | None
    resume: bool
    no_sandbox: bool
    no_save: bool
    debug: bool
    verbose: bool


class RunFlags(PlayFlags, total=False):
    against: str | None
    extra_trials: int | None
    blame: bool
    baseline: bool
    shard: str | None
    controls: bool
    record: bool
    no_evaluators: bool
    csv: bool


def check_flags(flags: Mapping[str, Any], known: type) -> None:
    """Refuse what the command line would: a mistyped `model` must not play the scripted one and pass."""
    for name, value in flags.items():
        if name not in known.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}.{did_you_mean(name, known.__annotations__, 1)}")
        if name in RANGES and value is not None and not RANGES[name][0] <= value <= RANGES[name][1]:
            raise InputError(
                f"{name}={value} is out of range. Give a number from {RANGES[name][0]} to {RANGES[name][1]:,}."
            )


def project_of(flags: SelectionFlags) -> Project:
    root = flags.get("root")
    return find_project(Path(root) if root else None)


def selection_of(flags: SelectionFlags, project: Project) -> Selection:
    tier = (flags.get("tier") or "").strip().lower() or None
    if flags.get("core") and tier not in (None, "core"):
        raise InputError(f"--core and --tier {tier} do not go together. Leave one out.")
    return Selection(
        agent=flags.get("agent"),
        skill=flags.get("skill"),
        subagent=flags.get("subagent"),
        delegate=flags.get("delegate", False),
        tier="core" if flags.get("core") else tier,
        suite=flags.get("suite"),
        pattern=flags.get("pattern"),
        test=flags.get("test"),
        cases=[*as_list(flags.get("case")), *as_list(flags.get("files"))],
        tags=as_list(flags.get("tag")),
        variant=flags.get("prompt_variant"),
        only=last_failures(project) if flags.get("failed") else None,
    )


def options_of(flags: PlayFlags) -> list[RunOptions]:
    """The options of one run for each model."""
    models = list(dict.fromkeys(map(model_name, as_list(flags.get("model")) or [""])))
    grader = grader_name(flags.get("grader"))
    if not grader and len(models) > 1:  # their pass rates compare only if one model grades them all
        grader = next((model for model in models if model not in (SCRIPTED, DECLARED)), None)
    spent = Usage()
    timeout = flags.get("timeout")
    return [
        RunOptions(
            model=model,
            effort=flags.get("effort"),
            grader=grader,
            opencode=flags.get("opencode"),
            trials=flags.get("trials"),
            jobs=flags.get("jobs"),
            timeout_ms=_milliseconds(str(timeout)) if timeout is not None else None,
            delay=flags.get("delay", 0),
            batch=flags.get("batch"),
            max_tokens=flags.get("max_tokens"),
            max_cost=flags.get("max_cost"),
            spent=spent,
            sandbox=not flags.get("no_sandbox"),
            keep_workspaces=flags.get("debug", False) or flags.get("verbose", False),
            resume=flags.get("resume", False),
            save=not flags.get("no_save"),
        )
        for model in models
    ]


def as_list(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else [*map(str, names or ())]


def _milliseconds(text: str) -> int:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?(ms|s|m)?", text.strip().lower())
    if not found or not float(found[1]):
        raise InputError(f"--timeout {text} is no length of time. Write 90s, 5m, or milliseconds.")
    # No trial fits into less than a second, so a small bare number can only mean seconds.
    unit = found[2] or ("s" if float(found[1]) < 1000 else "ms")
    return round(float(found[1]) * UNITS_MS[unit])
