import pytest

from evalrun.ci.release import passed_report, plan_release, push_release
from evalrun.errors import InputError
from evalrun.project import Project
from tests.results.samples import play, trial
from tests.support import commit, git, write

PYPROJECT = '[tool.x]\nversion = "1.9.3"\n\n[project]\nname = "a"\ndependencies = [\n  "b",\n]\nversion = "{}"\n'
LOCK = '[[package]]\nversion = "1.9.3"\nsource = {{ path = "b" }}\n\nversion = "{}"\nsource = {{ editable = "." }}\n'
PACKAGE = '{{\n  "scripts": {{"version": "make"}},\n  "version": "{}"\n}}\n'
FULL = {"tier": "full"}


@pytest.fixture
def origin(repo, tmp_path):
    git(tmp_path, "init", "--bare", "origin.git")
    git(repo, "remote", "add", "origin", tmp_path / "origin.git")
    return tmp_path / "origin.git"


def bump_and_tag(repo, part, remote, **options):
    release = plan_release(repo, part, **options)
    push_release(repo, release, remote)
    return release.tag


def publish(repo, files=None):
    head = commit(repo, files)
    git(repo, "push", "origin", "main")
    return head


def test_a_release_carries_the_report_and_can_be_finished_after_a_fault(repo, origin, github, evalrun):
    publish(repo, {"VERSION": "0.4.1\n"})
    play(repo, [trial(model="scripted")], header=FULL)
    github.refuse_writes = 502
    assert evalrun(repo, "ci", "release", "--bump", "minor").returncode == 3
    github.refuse_writes = 0
    git(repo, "fetch", "--tags")  # as the checkout of a job that is run again
    for _ in range(2):
        assert "Released v0.5.0" in evalrun(repo, "ci", "release", "--bump", "minor").stdout
    [release] = github.releases
    assert (release["tag_name"], git(origin, "tag"), git(origin, "show", "main:VERSION")) == (
        "v0.5.0",
        "v0.5.0",
        "0.5.0",
    )
    assert "Passed: 1 passed (scripted: prompt not tested)" in release["body"]


@pytest.mark.parametrize(("part", "version"), [("patch", "1.9.4"), ("minor", "1.10.0"), ("major", "2.0.0")])
def test_only_the_projects_own_version_is_raised(repo, origin, part, version):
    files = {"pyproject.toml": PYPROJECT, "uv.lock": LOCK, "package.json": PACKAGE}
    publish(repo, {name: text.format("1.9.3") for name, text in files.items()})
    assert bump_and_tag(repo, part, "origin") == f"v{version}"
    for name, text in files.items():
        assert git(origin, "show", f"v{version}:{name}") == text.format(version).strip()
    assert git(origin, "rev-parse", "main") == git(origin, "rev-parse", f"v{version}")


def test_with_no_version_file_the_tags_count(repo, origin):
    publish(repo)
    assert bump_and_tag(repo, "minor", "origin") == "v0.1.0"
    for tag in ("v0.9.0", "v0.10.0", "v1.0.0-rc1"):
        git(repo, "tag", tag)
    head = publish(repo)
    assert bump_and_tag(repo, "patch", "origin") == "v0.10.1"
    assert git(origin, "rev-parse", "v0.10.1") == head


def test_nothing_is_tagged_when_the_branch_has_moved_on(repo, origin):
    tested = publish(repo, {"VERSION": "1.0.0"})
    publish(repo)
    git(repo, "reset", "--hard", tested)
    with pytest.raises(InputError, match="Nothing was released"):
        bump_and_tag(repo, "patch", "origin")
    assert git(origin, "tag") == ""


def test_a_release_needs_the_full_tier_to_pass_on_this_commit(repo):
    def refused(why):
        with pytest.raises(InputError, match=why):
            passed_report(Project(repo))

    commit(repo)
    refused("holds no run")
    play(repo, [trial()])
    refused("tier core")
    for status in ("fail", "error", "skip"):
        play(repo, [trial(status=status)], header=FULL)
        refused("did not pass")
    play(repo, [trial()], header=FULL | {"shard": (1, 2)})
    refused("one shard")
    play(repo, [trial()], header=FULL)
    commit(repo)
    refused("another commit")
    write(repo, {"new.txt": ""})
    play(repo, [trial()], header=FULL)
    refused("uncommitted")


PULL_REQUESTS_ONLY = {"/rules/branches/main": [{"type": "pull_request", "ruleset_id": 5}]}


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({}, 0),
        ({"/rules/branches/main": [{"type": "non_fast_forward", "ruleset_id": 5}]}, 0),
        (PULL_REQUESTS_ONLY | {"/rulesets/5": {"current_user_can_bypass": "always"}}, 0),
        (PULL_REQUESTS_ONLY | {"/rulesets/5": {"current_user_can_bypass": "never"}}, 2),
        ({"/branches/main": {"protected": True, "protection": {"enabled": True}}}, 2),
    ],
)
def test_a_protected_branch_is_found_before_any_run(repo, origin, github, evalrun, settings, code):
    publish(repo, {"VERSION": "0.4.1\n"})
    github.settings |= settings
    done = evalrun(repo, "ci", "release", "--check")
    assert (done.returncode, "--tag-only" in done.stderr) == (code, bool(code))
    assert evalrun(repo, "ci", "release", "--check", "--tag-only").returncode == 0
    assert git(origin, "tag") == ""


def test_a_tag_only_release_pushes_no_commit(repo, origin):
    for stated, tag in [("0.4.1", "v0.4.1"), ("0.4.1", "v0.4.2"), ("0.4.1", "v0.4.3"), ("1.0.0", "v1.0.0")]:
        head = publish(repo, {"VERSION": stated})
        for _ in range(2):  # the second is a job that is run again
            assert bump_and_tag(repo, "patch", "origin", tag_only=True) == tag
            git(repo, "fetch", "--tags")
        assert git(origin, "rev-parse", tag, "main").split() == [head, head]
