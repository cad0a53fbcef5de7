import pytest

from evalrun.ci.github import COMMENT_MARK, GitHub
from evalrun.ci.pull_request import comment_text, touched_agent_files
from evalrun.errors import HarnessError, InputError
from evalrun.project import Project
from tests.support import commit, git, write


def test_a_failed_validation_reaches_the_summary_and_the_comment(repo, github, evalrun, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    commit(repo, {".opencode/agent/helper.md": "Help.", "agents/helper/tests/a.yaml": "id: a\npromt: hello\n"})
    assert evalrun(repo, "ci", "validate").returncode == 2
    assert evalrun(repo, "ci", "comment", "--pull-request", 7, "--outcome", "failure").returncode == 0
    for text in ((tmp_path / "summary").read_text(), github.comments[0]["body"]):
        assert "## Validation failed" in text
        assert "agents/helper/tests/a.yaml:2" in text
    assert git(repo, "status", "--porcelain") == ""


def test_there_is_one_comment_among_many_and_it_is_updated(github):
    github.add_comment(COMMENT_MARK + "pasted by someone", "User")
    for _ in range(120):
        github.add_comment("Another bot's words", "Bot")
    addresses = {GitHub().keep_comment(7, text) for text in ("first", "long\n" * 50_000, "last")}
    assert addresses == {"comment/122"}
    assert [github.comments[at]["body"] for at in (0, -1)] == [
        COMMENT_MARK + "pasted by someone",
        COMMENT_MARK + "last",
    ]


def test_the_comment_joins_the_reports_and_never_hides_a_crash(tmp_path):
    assert comment_text(tmp_path, "failure").startswith("**evalrun's checks failed.**")
    assert "no report" in comment_text(tmp_path, "failure")
    write(tmp_path, {"validation.md": "## Validation passed", "pull-request.md": "<!-- evalrun -->\n## Worse"})
    assert comment_text(tmp_path, "failure").endswith("\n\n## Validation passed\n\n## Worse\n")


def test_github_trouble_is_one_clear_message(repo, github, evalrun, monkeypatch):
    github.refuse_writes = 403
    done = evalrun(repo, "ci", "comment", "--pull-request", 7)
    assert (done.returncode, "permissions:" in done.stderr) == (0, True)
    github.refuse_writes = 500
    with pytest.raises(HarnessError, match="answered 500"):
        GitHub().keep_comment(7, "text")
    monkeypatch.delenv("GITHUB_TOKEN")
    with pytest.raises(InputError, match="GITHUB_TOKEN is not set"):
        GitHub()


@pytest.fixture
def branched(repo):
    (repo / ".opencode/agent").mkdir(parents=True)
    (repo / ".opencode/agent/linked.md").symlink_to("../../library/linked.md")
    config = '{"agent": {"helper": {"prompt": "{file:prompts/helper.txt}"}}}'
    commit(repo, {"opencode.json": config, "prompts/helper.txt": "Help.", "library/linked.md": "Link."})
    git(repo, "switch", "--create", "change")
    return repo


def test_which_files_count_as_agent_files(branched):
    shaping = [".opencode/context/é.md", "agents/helper/tests/a.yaml", "library/linked.md", "prompts/helper.txt"]
    shaping += ["src/AGENTS.md"]
    commit(branched, dict.fromkeys([*shaping, "README.md", "src/agents/x.py", "prompts/other.txt"], "new"))
    assert touched_agent_files(Project(branched), "main") == shaping


def test_touched_sets_the_steps_output(branched, evalrun, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_OUTPUT", str(tmp_path / "output"))
    for name in ("README.md", "AGENTS.md"):
        commit(branched, {name: "new"})
        evalrun(branched, "ci", "touched", "--against", "main")
    assert (tmp_path / "output").read_text() == "agents=false\nagents=true\n"
