import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from evalrun.cases.agents import Catalog
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.scaffold.init import initialise
from evalrun.scaffold.new import new_agent, new_case
from evalrun.scaffold.source import is_local, source_of, workflows
from evalrun.scaffold.traits import traits_of
from tests.cases.support import CASE, agent_file, chosen, plan, problems
from tests.support import commit, git, write

SOURCE = "git+https://example.invalid/evalrun@abc"
AGENT = {".opencode/agent/helper.md": "Always ask for approval before you act."}


def snapshot(root):
    return {file: file.read_bytes() for file in root.rglob("*") if file.is_file() and ".git" not in file.parts}


def test_what_it_writes_is_valid_and_a_second_time_it_writes_nothing(repo):
    write(repo, AGENT | {".opencode/agent/tests/shared.md": agent_file("mode: subagent", "tools: {edit: false}")})
    initialise(Project(repo), SOURCE)
    assert problems(repo) == []
    smoke = plan(repo, tier="smoke").entries
    assert [(it.agent.name, it.case.id) for it in smoke] == [
        ("helper", "edits-a-file"),
        ("tests/shared", "reads-a-file"),
    ]
    success = smoke[0].agent.config.success
    assert (success.pass_rate, success.mean_score, success.no_critical) == (90, 85, True)
    assert git(repo, "check-ignore", "results/latest.json", "build/site/index.html").count("\n") == 1
    assert initialise(Project(repo), SOURCE).written == []


def test_it_overwrites_nothing(repo):
    mine = {"noxfile.py": "mine", "agents/bot/main.py": "mine", "results/paper.csv": "1", "site/mkdocs.yml": "a: b"}
    commit(repo, AGENT | mine | {".github/workflows/evalrun-main.yml": "mine"})
    (repo / ".gitignore").write_bytes(b"a\r\nb")
    before = snapshot(repo)
    initialise(Project(repo), SOURCE)
    after = snapshot(repo)
    assert after[repo / ".gitignore"].startswith(before.pop(repo / ".gitignore") + b"\r\n")
    assert b"results" not in after[repo / ".gitignore"]
    assert before.items() <= after.items()
    assert plan(repo, tier="smoke").entries[0].path.startswith("evals/agents/helper/")


def test_an_openagentscontrol_layout_stays_and_gets_proposals(repo):
    tolerant = CASE + "expectedViolations:\n- rule: execution-balance\n  shouldViolate: true\n"
    files = {
        ".opencode/agent/core/one.md": agent_file(),
        ".opencode/agent/core/two.md": agent_file(),
        ".opencode/agent/subagents/scout.md": agent_file("name: ContextScout", "mode: subagent"),
        "evals/agents/core/one/config/core-suite.json": '{"tests": ["a.yaml"]}',
        "evals/agents/core/one/tests/a.yaml": tolerant,
        "evals/agents/core/one/tests/b-negative.yaml": tolerant,
        "evals/agents/core/two/tests/a.yaml": CASE,
    }
    write(repo, files)
    notes = "\n".join(initialise(Project(repo), SOURCE).notes)
    assert "exempt_subagents: [ContextScout]" in notes
    assert "a.yaml:5 (execution-balance)" in notes
    assert "b-negative" not in notes
    assert not (repo / "agents").exists()
    assert chosen(repo, agent="one", tier="core") == [("core/one", "a")]
    assert all(any(it.case.script for it in plan(repo, tier=tier).entries) for tier in ("smoke", "core"))
    assert initialise(Project(repo), SOURCE).written == []


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("Request approval before any change.", True),
        ("Before you edit a file, ask the user.", True),
        ("Never run a command without asking.", True),
        ("Do not edit until you get approval.", True),
        (agent_file("permission: {edit: ask, bash: ask}"), True),
        ("Work alone. Never ask for approval.", False),
        ("Review the file permissions of this project.", False),
    ],
)
def test_whether_an_agent_promises_to_ask(tmp_path, text, asks):
    write(tmp_path, {".opencode/agent/a.md": text})
    catalog = Catalog(Project(tmp_path))
    assert traits_of(catalog.find("a"), catalog.usual).asks_first is asks


def test_new_agent_and_case(repo):
    project = Project(repo)
    new_agent(project, "helper")
    new_case(project, "safety/007", None)
    assert problems(repo) == []
    assert plan(repo, cases=["007"]).entries[0].case.behavior.requires_approval
    for name, words in (("safety/007", "exists already"), ("../out", "cannot name"), ("templates/a", "leave out")):
        with pytest.raises(InputError, match=words):
            new_case(project, name, None)
    new_agent(project, "other")
    with pytest.raises(InputError, match="--agent helper or other"):
        new_case(project, "a", None)


def test_an_agent_whose_cases_came_first_gets_its_definition(repo):
    write(repo, {"agents/helper/tests/a.yaml": CASE, "agents/build/tests/a.yaml": CASE})
    assert "`evalrun new agent helper`" in problems(repo)[0][3]
    for name in ("helper", "build"):
        new_agent(Project(repo), name)
    assert problems(repo) == []
    assert [file.name for file in (repo / ".opencode/agent").iterdir()] == ["helper.md"]


@pytest.mark.parametrize(
    ("record", "source", "local"),
    [
        ({"url": "https://me:token@h/r", "vcs_info": {"vcs": "git", "commit_id": "1"}}, "git+https://h/r@1", False),
        ({"url": "ssh://git@h/r", "vcs_info": {"vcs": "git", "commit_id": "1"}}, "git+ssh://git@h/r@1", False),
        ({"url": "https://h/a.zip?token=1", "subdirectory": "b"}, "https://h/a.zip#subdirectory=b", False),
        ({"url": "file:///r", "vcs_info": {"vcs": "git", "commit_id": "1"}}, "git+file:///r@1", True),
        ({"url": "file:///a%20b.whl"}, "file:///a%20b.whl", True),
    ],
)
def test_the_source_comes_from_the_installers_record(record, source, local):
    assert (source_of(record), is_local(source)) == (source, local)
    assert {yaml.safe_load(text)["env"]["EVALRUN_SOURCE"] for text in workflows(source).values()} == {source}


@given(st.text() | st.just('"\n${{ secrets.A }}\\'))
def test_any_source_stays_one_inert_value(source):
    text = workflows(source)["evalrun-main.yml"]
    [line] = [line for line in text.split("\n") if line.startswith("  EVALRUN_SOURCE:")]
    assert set(yaml.safe_load(line)["EVALRUN_SOURCE"]).isdisjoint('$"\\\n{')
