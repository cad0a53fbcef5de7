"""`evalrun.judge`: grade sessions or a local run, without playing anything."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from evalrun.errors import Exit, InputError
from evalrun.grading.grade import grade
from evalrun.grading.recordings import read_session
from evalrun.grading.sessions import Exports, Family, JudgedSession, export_spec
from evalrun.project import find_project
from evalrun.redaction import own_redactor
from evalrun.runner.options import RunOptions, grader_name
from evalrun.transcript.model import Transcript

if TYPE_CHECKING:
    from evalrun.api.result import Reporter
    from evalrun.report.content import Report

File = str | os.PathLike[str]


class JudgeResult(Struct, kw_only=True):
    exit_code: Exit
    sessions: list[JudgedSession] = []
    unreadable: list[str] = []  # why each such file or session could not be read
    report: "Report | None" = None  # of a run that was judged again


def judge(
    files: File | Sequence[File] = (),
    *,
    session: str | Sequence[str] = (),
    run: str | None = None,
    rule: str | Sequence[str] = (),
    agent: str | None = None,
    preset: Literal["ask-first", "autonomous"] | None = None,
    grader: str | None = None,
    opencode: str | None = None,
    max_tokens: int | None = None,
    max_cost: float | None = None,
    save: bool = False,
    root: File | None = None,
    reporter: "Reporter | None" = None,
) -> JudgeResult:
    """Grade exported sessions, your own OpenCode's sessions, or a local run again, as `evalrun judge` does.

    The keyword arguments are that command's flags. Nothing is printed, and no model is called unless `grader` or
    EVALRUN_GRADER names one.
    """
    paths, ids, rules = _as_list(files), _as_list(session), _as_list(rule)
    if run and (paths or ids or rules or agent or preset):
        raise InputError("--run judges a whole run by its own cases, and writes results/latest.json. Give it alone.")
    if save and not run:
        raise InputError("--save stores a run that was judged again. Add --run, or leave it out.")
    if not (paths or ids or run):
        raise InputError("Nothing to judge. Give a file from `opencode export`, --session ses_..., or --run latest.")
    folder = Path(root) if root else None
    options = RunOptions(grader=grader_name(grader), opencode=opencode, max_tokens=max_tokens, max_cost=max_cost)
    if run:
        from evalrun.api.rejudge import judge_run

        report = judge_run(find_project(folder), run, options, save=save, reporter=reporter)
        return JudgeResult(exit_code=report.exit_code, report=report)

    spec = export_spec(folder, agent=agent, preset=preset, only=rules)
    redact = own_redactor()
    exports = Exports(dict(_readers(paths, ids, opencode)))
    families: Iterable[Family] = exports.families()
    restores_grants = agent and spec.config.approval != "text"
    if restores_grants or options.named_grader:
        from evalrun.api.asking import restore_grants, settle_exports

        families = list(families)
        transcripts = [family.transcript for family in families]
        if agent and restores_grants:
            restore_grants(transcripts, find_project(folder), agent, options)
        settle_exports(transcripts, spec, options, folder, reporter)
    judged = {family.name: family.judged(grade(family.transcript, spec, redact)) for family in families}
    sessions = [judged[name] for name in exports.readers if name in judged and name not in exports.subagents]
    unreadable = [*map(redact, exports.unreadable)]
    return JudgeResult(exit_code=_exit_code(sessions, unreadable), sessions=sessions, unreadable=unreadable)


def _as_list(values: File | Sequence[File]) -> list[str]:
    if isinstance(values, str | os.PathLike):
        return [os.fspath(values)]
    return [os.fspath(value) for value in values]


def _readers(paths: list[str], ids: list[str], opencode: str | None) -> Iterator[tuple[str, Callable[[], Transcript]]]:
    for path in dict.fromkeys(paths):
        yield path, partial(read_session, Path(path))
    if ids:
        from evalrun.opencode.install import find_opencode
        from evalrun.opencode.sessions import fetch_session

        program = find_opencode(opencode)
        for session in dict.fromkeys(ids):
            yield session, partial(fetch_session, program, session)


def _exit_code(sessions: list[JudgedSession], unreadable: list[str]) -> Exit:
    statuses = {session.verdict.status for session in sessions}
    if unreadable:
        return Exit.BAD_INPUT
    if "fail" in statuses:
        return Exit.FAILED
    return Exit.NO_VERDICT if "error" in statuses else Exit.PASSED
