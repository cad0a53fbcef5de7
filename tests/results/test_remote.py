"""`results push` and `results pull`, against a bare repository that refuses a forced branch."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from evalrun.cases.config import Config, Publish
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.stored import conversations
from evalrun.results.stored.branch import BRANCH, path_of, read_runs
from evalrun.results.stored.experiments import (
    Ablation,
    Arm,
    Baseline,
    BaselineCase,
    Section,
    read_experiments,
    store_experiment,
)
from evalrun.results.stored.objects import list_files, make_commit, tip
from evalrun.results.stored.remote import pull, push
from tests.results.samples import HEADER, play, trial
from tests.support import commit, git, write

pytestmark = pytest.mark.slow

PUBLIC = Config(publish=Publish(conversations=True))


@pytest.fixture
def origin(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)  # no identity
    commit(repo, {"a": "1"})
    commit(repo, {"a": "2"})
    git(tmp_path, "clone", "--bare", repo, "origin.git")
    git(tmp_path / "origin.git", "config", "receive.denyNonFastForwards", "true")
    return tmp_path / "origin.git"


def clone(origin, name, *options):
    git(origin.parent, "clone", *options, origin.as_uri(), name)
    return origin.parent / name


def ids(root):
    return [run.id for run in read_runs(Project(root))[0]]


def test_twelve_shallow_clones_pushing_at_once_leave_twelve_runs(origin):
    clones = [clone(origin, f"clone-{n}", "--depth", "1") for n in range(12)]
    made = [play(root, [trial("a", "fail")], PUBLIC)[1].header.id for root in clones]
    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(lambda root: push(root, "origin", {}), clones)) == [1] * 12
    assert ids(origin) == made
    assert git(origin, "rev-list", "--count", "--no-merges", BRANCH) == "12"
    assert len(list_files(origin, conversations.REF)) == 12
    assert git(origin, "rev-list", "--count", conversations.REF) == "1"


def test_pull_keeps_local_runs_and_a_full_clone_stays_full(origin, evalrun):
    one, two = clone(origin, "one"), clone(origin, "two")
    # The command reads the config, and pushes no conversation of an agent that does not publish.
    agent = {".opencode/agent/helper.md": "---\ndescription: Helps\n---\nHelp.\n"}
    write(one, agent | {"agents/helper/config.yaml": "publish: {conversations: true}"})
    made = [play(root, [trial("a", "fail")], PUBLIC)[1].header.id for root in (one, two, one)]
    assert "No run to pull" in evalrun(two, "results", "pull").stdout
    assert "Pushed 2 runs" in evalrun(one, "results", "push").stdout
    assert pull(two, "origin", {}) == 2
    assert ids(two) == made
    assert list(conversations.failed_trials(Project(two), made, published_only=True)) == made
    assert [push(two, "origin", {}), push(two, "origin", {}), pull(one, "origin", {})] == [1, 0, 1]
    assert tip(one, BRANCH) == tip(origin, BRANCH)
    assert git(two, "rev-parse", "--is-shallow-repository") == "false"
    assert git(two, "for-each-ref", "--format=%(refname)", "refs/evalrun") == conversations.REF


def test_a_fresh_clone_reads_and_builds_on_the_remotes_runs(origin):
    first = clone(origin, "first")
    play(first, [trial()])
    push(first, "origin", {})
    fresh = clone(origin, "fresh")
    assert ids(fresh) == ids(first)
    play(fresh, [trial()])
    assert len(ids(fresh)) == 2


def test_a_foreign_branch_on_the_remote_is_left_alone(origin):
    git(origin, "branch", "results", "main")
    root = clone(origin, "clone", "--depth", "1")
    play(root, [trial()])
    for exchange in (push, pull):
        with pytest.raises(InputError, match="origin/results is not evalrun's"):
            exchange(root, "origin", {})
    assert tip(origin, BRANCH) == git(origin, "rev-parse", "main")
    assert len(ids(root)) == 1


def test_push_stores_the_runs_that_waited(origin, evalrun):
    root = clone(origin, "clone")
    git(root, "branch", "results")
    _, local = play(root, [trial()])
    refused = evalrun(root, "results", "push")
    assert (refused.returncode, "not evalrun's" in refused.stderr) == (2, True)
    git(root, "branch", "-D", "results")
    assert evalrun(root, "results", "push").returncode == 0
    assert ids(origin) == [local.header.id]


def test_a_damaged_file_on_the_remote_does_not_displace_the_run_of_that_name(origin):
    root = clone(origin, "clone")
    _, local = play(root, [trial()])
    files = {".evalrun": b"", path_of(local.header.id): b"{"}
    git(origin, "update-ref", BRANCH, make_commit(origin, None, files, "Damage"))
    push(root, "origin", {})
    runs, warnings = read_runs(Project(origin))
    assert ([run.id for run in runs], len(warnings)) == ([local.header.id], 1)


def test_shorter_days_take_conversations_off_the_remote(origin):
    root = clone(origin, "clone")
    play(root, [trial("a", "fail")], PUBLIC)
    push(root, "origin", {})
    assert "60-days" in git(origin, "rev-list", "--objects", "--all")
    push(root, "origin", {"helper": Publish(conversations=True, days=0)})
    assert "60-days" not in git(origin, "rev-list", "--objects", "--all")


def test_opting_out_holds_back_what_is_not_pushed_yet_and_no_days_withdraw_the_rest(origin):
    root = clone(origin, "clone")
    _, first = play(root, [trial("a", "fail")], PUBLIC)
    push(root, "origin", {})
    play(root, [trial("b", "fail")], PUBLIC)
    assert push(root, "origin", {"helper": Publish()}) == 1
    assert list(list_files(origin, conversations.REF)) == [f"{first.header.id}/60-days/helper.json"]
    push(root, "origin", {"helper": Publish(days=0)})
    assert not list_files(origin, conversations.REF)


def test_a_refused_push_says_why_and_keeps_the_run(origin):
    hook = origin / "hooks/pre-receive"
    hook.write_text("#!/bin/sh\necho 'this branch is protected' >&2\nexit 1\n")
    hook.chmod(0o755)
    root = clone(origin, "clone")
    play(root, [trial()])
    with pytest.raises(InputError, match="this branch is protected"):
        push(root, "origin", {})
    with pytest.raises(InputError, match="Did you mean origin"):
        push(root, "orign", {})
    assert len(ids(root)) == 1


def test_ablations_and_baselines_travel_with_push_and_pull(origin):
    one, two = clone(origin, "one"), clone(origin, "two")
    section = Section(file="AGENTS.md", line=3, title="Safety", tokens=40, verdict="needed", cases=["ask"])
    ablation = Ablation(run=HEADER, agent="helper", model="acme/large", sections=[section])
    case = BaselineCase(path="evals.json", id="1", with_skill=Arm(passed=3), without_skill=Arm(failed=3))
    baseline = Baseline(run=HEADER, agent="skills/pdf", model="acme/large", skill="pdf", verdict="helps", cases=[case])
    store_experiment(Project(one), ablation)
    store_experiment(Project(two), baseline)
    for root in (one, two):
        push(root, "origin", {})
    pull(one, "origin", {})
    assert read_experiments(Project(one), Ablation, pytest.fail) == [ablation]
    assert read_experiments(Project(one), Baseline, pytest.fail) == [baseline]
    assert read_runs(Project(one)) == ([], [])


def test_pull_works_on_a_git_that_always_writes_fetch_head(origin, tmp_path, monkeypatch):
    one, two = clone(origin, "one"), clone(origin, "two")
    play(one, [trial()])
    push(one, "origin", {})
    old_git = f"""#!/bin/sh
        case "$*" in
          *--no-write-fetch-head*) exit 129;;
          *" version") echo git version 2.28.0;;
          *) exec {shutil.which("git")} "$@";;
        esac
    """
    write(tmp_path, {"bin/git": old_git})
    (tmp_path / "bin/git").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    assert pull(two, "origin", {}) == 1


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="signs with an SSH key, as git 2.34 and later can")
def test_commits_are_signed_where_git_is_set_to_sign(origin, tmp_path, capsys):
    other, root, key = clone(origin, "other"), clone(origin, "clone"), tmp_path / "key"
    settings = {"commit.gpgSign": "yes", "gpg.format": "ssh", "user.signingKey": key}
    for name, value in (settings | {"user.name": "Me", "user.email": "me@example.com"}).items():
        git(root, "config", name, value)
    _, waiting = play(root, [trial()])
    assert "git cannot sign" in capsys.readouterr().err
    assert waiting.pending

    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    write(tmp_path, {"signers": f"me@example.com {key.with_suffix('.pub').read_text()}"})
    git(root, "config", "gpg.ssh.allowedSignersFile", tmp_path / "signers")
    play(root, [trial()])
    assert git(root, "log", "--format=%G? %ce", BRANCH).splitlines() == ["G me@example.com"] * 2
    play(other, [trial()])
    push(other, "origin", {})
    push(root, "origin", {})  # puts the two runs on top of the other's, in a new commit
    assert git(root, "log", "--format=%G?", BRANCH).split() == ["G", "N"]
    assert len(ids(origin)) == 3
