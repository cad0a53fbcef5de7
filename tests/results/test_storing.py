"""The end of a run: local files, the results branch, published conversations."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from evalrun.api.finish import finish
from evalrun.cases.config import Config, Publish, Success
from evalrun.errors import InputError
from evalrun.git import git_bytes
from evalrun.project import Project
from evalrun.results.build import new_run, run_id
from evalrun.results.local import LocalRun, last_failures, local_runs, prune
from evalrun.results.stored import conversations
from evalrun.results.stored.branch import BRANCH, append, find_run, iter_runs, read_runs
from evalrun.results.stored.clipping import clipped
from evalrun.results.stored.codec import metrics_of
from evalrun.results.stored.objects import list_files, make_commit, tip
from evalrun.transcript.model import Change, steps
from tests.results.samples import play, run_of, start, trial, trials
from tests.support import ROOT, commit, git, write

PUBLIC = Config(publish=Publish(conversations=True))


def stored(root):
    runs, warnings = read_runs(Project(root))
    assert not warnings
    return [run.id for run in runs]


def test_storing_touches_neither_work_tree_nor_index_nor_head(repo):
    head = commit(repo, {"a.txt": "one"})
    write(repo, {"a.txt": "two", "b.txt": "staged"})
    git(repo, "add", "b.txt")
    status, index = git(repo, "status", "--porcelain", "-uall"), (repo / ".git/index").read_bytes()
    code, local = play(repo, [trial()], csv=True)
    assert code == 0
    assert (repo / ".git/index").read_bytes() == index
    assert (git(repo, "status", "--porcelain", "-uall"), git(repo, "rev-parse", "HEAD")) == (status, head)
    [run], _ = read_runs(Project(repo))
    assert (run.id, run.commit, run.dirty, run.branch, run.ms) == (local.header.id, head, True, "main", 2000)
    assert list(list_files(repo, BRANCH, "history")) == [f"history/{run.timestamp[:7]}/{run.id}.json"]
    assert git(repo, "for-each-ref", "--format=%(refname)").split() == ["refs/heads/main", BRANCH]


def test_the_users_own_results_are_kept_and_stay_visible_to_git(repo, capsys):
    mine = {
        "results/report.md": "# evalrun findings",
        "results/runs/model-7/log.txt": "loss",
        "results/.gitignore": "*.bin",
    }
    write(repo, mine)
    status = git(repo, "status", "--porcelain", "-uall")
    _, local = play(repo, [trial()])
    prune(Project(repo), keep=1)
    assert {name: (repo / name).read_text() for name in mine} == mine
    assert git(repo, "status", "--porcelain", "-uall") == status
    assert "results/report.md is not evalrun's" in capsys.readouterr().err
    assert "Passed" in (local.folder / "report.md").read_text()


def test_each_report_is_replaced_by_the_next_run(repo, capsys):
    play(repo, [trial("first")], csv=True)
    play(repo, [trial("second")], csv=True)
    assert not capsys.readouterr().err
    for name in ("latest.json", "report.md", "junit.xml", "report.csv"):
        assert "second" in (repo / "results" / name).read_text()


def test_runs_at_once_are_all_stored(repo):
    with ThreadPoolExecutor(6) as pool:
        runs = [replace(run_of(trial()), id=f"20270102-030405-{n}") for n in range(12)]
        assert all(pool.map(lambda run: append(Project(repo), [run]), runs))
    assert len(stored(repo)) == 12
    script = "import pathlib, tests.results.samples as s, sys; s.play(pathlib.Path(sys.argv[1]), [s.trial()])"
    both = [subprocess.Popen([sys.executable, "-c", script, repo], cwd=ROOT) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert len(stored(repo)) == 14
    assert json.loads((repo / "results/latest.json").read_text())["id"] in stored(repo)


def test_a_foreign_branch_is_refused_and_the_run_is_stored_later(repo, capsys):
    theirs = commit(repo)
    git(repo, "branch", "results")
    code, refused = play(repo, [trial()])
    _, unsaved = play(repo, [trial()], save=False)
    assert (code, tip(repo, BRANCH)) == (0, theirs)
    assert "results is not evalrun's" in capsys.readouterr().err
    prune(Project(repo), keep=0)
    assert refused.folder.exists()
    assert not unsaved.folder.exists()
    play(repo, [trial()], save=False)
    git(repo, "branch", "-m", "results", "experiments")
    _, later = play(repo, [trial()])
    assert stored(repo) == [refused.header.id, later.header.id]


def test_a_checked_out_branch_is_refused(repo, tmp_path, capsys):
    commit(repo)
    play(repo, [trial()])
    git(repo, "worktree", "add", tmp_path / "view", "results")
    before = tip(repo, BRANCH)
    _, local = play(repo, [trial()])
    assert f"checked out in {tmp_path / 'view'}" in capsys.readouterr().err
    assert (tip(repo, BRANCH), local.pending) == (before, True)


def test_a_branch_below_results_is_a_refusal_too(repo, capsys):
    commit(repo)
    git(repo, "branch", "results/2026")
    _, local = play(repo, [trial()])
    assert "results/2026" in capsys.readouterr().err
    assert local.pending


def test_a_damaged_file_is_named_and_skipped(repo):
    _, local = play(repo, [trial()])
    bad = {"history/2020-01/20200101-000000-aa.json": b'{"format": 1, "id', "history/2020-01/odd\n.json": b"\xff"}
    git(repo, "update-ref", BRANCH, make_commit(repo, tip(repo, BRANCH), bad, "Damage"))
    runs, warnings = read_runs(Project(repo))
    assert [run.id for run in runs] == [local.header.id]
    assert [path in warning for path, warning in zip(bad, warnings, strict=True)] == [True, True]
    with pytest.raises(InputError, match="cannot be read"):
        find_run(Project(repo), "20200101")


def test_a_run_in_which_nothing_ran_has_no_verdict_and_is_not_stored(repo):
    assert [play(repo, played)[0] for played in ([], [trial(status="skip")])] == [3, 3]
    assert stored(repo) == []


def test_finding_a_run(repo):
    first, second = (play(repo, [trial()], save=save)[1].header.id for save in (True, False))
    names = ["latest", "previous", "LATEST~1", first[-8:], second]
    assert [find_run(Project(repo), name).id for name in names] == [second, first, first, first, second]
    for name, why in [("latest~2", "no run"), (first[:4], "fits 2 runs"), ("lastest", "Did you mean latest")]:
        with pytest.raises(InputError, match=why):
            find_run(Project(repo), name)


def test_an_unfinished_run_is_reported_and_can_be_resumed(repo):
    project = Project(repo)
    code, local = play(repo, trials("a", "pe"), complete=False, interrupted=True)
    assert (code, stored(repo)) == (130, [])
    assert json.loads((repo / "results/latest.json").read_text())["complete"] is False
    assert LocalRun.resume(project, "another request") is None
    again = LocalRun.resume(project, "request")
    again.add(trial("a", number=2))
    assert [(found.number, found.transcript) for found in again.trials()] == [(1, None), (2, None)]
    assert finish(project, again, {}, ms=1, save=True).exit_code == 0
    assert stored(repo) == [local.header.id]
    assert LocalRun.resume(project, "request") is None


def test_a_stopped_run_fails_only_on_what_more_trials_could_not_mend(repo):
    failing = [trial("a", "fail", rule="delegation")]
    assert play(repo, [trial()], complete=False)[0] == 3
    assert play(repo, failing, complete=False)[0] == 1
    assert play(repo, failing, Config(success=Success(pass_rate=90)), complete=False)[0] == 3


def test_a_live_run_is_not_resumed_by_another_process(repo):
    script = "from evalrun.results.local import *; print(LocalRun.resume(Project(Path.cwd()), 'request'))"
    live = start(repo, [trial()])
    assert subprocess.check_output([sys.executable, "-c", script], cwd=repo, text=True) == "None\n"
    assert not live.finished


def test_pruning_keeps_the_newest_and_what_can_be_resumed(repo):
    unfinished = start(repo, [trial()])
    ids = [play(repo, [trial()])[1].header.id for _ in range(3)]
    prune(Project(repo), keep=2)
    assert [run.header.id for run in local_runs(Project(repo))] == [ids[2], ids[1], unfinished.header.id]


def test_last_failures(repo):
    with pytest.raises(InputError, match="earlier run"):
        last_failures(Project(repo))
    play(repo, [trial("old", "fail")])
    play(repo, [trial("a"), trial("b", "fail"), trial("c", "error"), trial("a", "fail", variant="base")], save=False)
    assert {key[2] for key in last_failures(Project(repo))} == {"b", "c"}


def test_conversations_stay_local_by_default(repo):
    _, local = play(repo, [trial("a", "fail", words="PRIVATE"), trial("b")])
    project, ids = Project(repo), [local.header.id]
    assert b"PRIVATE" not in git_bytes(repo, "cat-file", "--batch-all-objects", "--batch")
    assert conversations.failed_trials(project, ids, published_only=True) == {}
    [found] = conversations.failed_trials(project, ids, published_only=False)[ids[0]]
    assert found.transcript.messages[-1].text == "PRIVATE"


def test_only_failed_trials_of_agents_that_opt_in_are_published_and_clipped(repo):
    played = [*trials("a", "fffff", words="x" * 500_000), trial("b"), trial("c", "fail", agent="other")]
    _, local = play(repo, played, PUBLIC)
    found = conversations.failed_trials(Project(repo), [local.header.id], published_only=True)[local.header.id]
    assert [(one.id, one.number, len(steps(one.transcript.messages))) for one in found] == [
        ("a", n, 3) for n in (1, 2, 3)
    ]
    [blob] = list_files(repo, conversations.REF).values()
    assert int(git(repo, "cat-file", "-s", blob)) < 50_000


def play_days_ago(root, days, config):
    project = Project(root)
    header = replace(new_run(project, "core"), id=run_id(datetime.now(UTC) - timedelta(days), "0"))
    local = LocalRun.create(project, header, "")
    local.add(trial("a", "fail"))
    finish(project, local, {"helper": config}, ms=1, save=True)
    return header.id


def test_expired_conversations_are_in_no_history_and_summaries_stay(repo):
    ids = [play_days_ago(repo, days, PUBLIC) for days in (61, 59, 1)]
    assert list(conversations.failed_trials(Project(repo), ids, published_only=True)) == ids[1:]
    play(repo, [trial()], Config(publish=Publish(conversations=True, days=30)))
    reachable = git(repo, "rev-list", "--objects", "--all", "--reflog")
    assert [f"{id}/60-days" in reachable for id in ids] == [False, False, True]
    assert stored(repo)[:3] == ids


def test_effort_grader_and_trigger_queries_are_stored(repo):
    run = replace(run_of(trial(grader="acme/judge", should_trigger=False)), effort="high", grader="acme/judge")
    append(Project(repo), [run])
    assert read_runs(Project(repo)) == ([run], [])
    [outline] = iter_runs(Project(repo), pytest.fail, outlines=True)
    assert (outline.results[0].graded, outline.results[0].should_trigger) == (1, False)
    assert metrics_of(outline, outline.results[0]) == run.results[0].metrics


def test_a_published_conversation_holds_no_text_of_a_file_before_or_after():
    failed = trial("a", "fail")
    failed.transcript.changes = [Change("a.yaml", "modified", "new", before="old")]
    assert clipped(failed).transcript.changes == [Change("a.yaml", "modified")]
