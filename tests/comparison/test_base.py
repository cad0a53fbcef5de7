import pytest

from evalrun.cases.shaping import tree_files
from evalrun.comparison.base import open_base
from evalrun.errors import InputError
from evalrun.project import Project
from tests.support import commit, git, write

HELPER = ".opencode/agent/helper.md"


def read(base, name):
    return (base.project.root / name).read_text()


def test_the_export_is_the_merge_base_and_the_repository_is_untouched(repo):
    fork = commit(repo, {HELPER: "old", "agents/a/tests/x.yaml": "x", ".gitattributes": "agents export-ignore\n"})
    commit(repo, {HELPER: "main moved on"})
    git(repo, "checkout", "-b", "change", fork)
    commit(repo, {HELPER: "new", "opencode.json": "{}", "evals/agents/b/tests/y.yaml": "y"})
    write(repo, {HELPER: "unsaved", "src/app.py": "print()"})
    before = {file: file.read_bytes() for file in repo.rglob("*") if file.is_file()}
    with open_base(Project(repo), "main") as base:
        assert base.commit == fork
        assert read(base, HELPER) == "old"
        assert (base.project.cases / "a/tests/x.yaml").is_file()
        assert not (base.project.root / "opencode.json").exists()
        assert not (base.project.root / "src/app.py").exists()
    assert not base.project.root.exists()
    assert {file: file.read_bytes() for file in repo.rglob("*") if file.is_file()} == before


def test_whatever_the_agent_files_lead_to_comes_from_the_base(repo):
    named = ["prompts/build.txt", "docs/rules/a.md", "linked/agent/x.md", "sample/AGENTS.md", "elsewhere/c.yaml"]
    (repo / ".opencode").symlink_to("linked")
    settings = '{"agent": {"build": {"prompt": "{file:./prompts/build.txt}"}}, "instructions": ["docs/rules/*.md"]}'
    config = "\ufeffworkspace: sample/\r\ntest_cases_path: elsewhere\r\n"
    commit(repo, dict.fromkeys(named, "old") | {"opencode.json": settings, "agents/a/config.yaml": config})
    write(repo, dict.fromkeys([*named, "docs/rules/b.md"], "new"))
    with open_base(Project(repo), "HEAD") as base:
        assert {read(base, name) for name in [*named, ".opencode/agent/x.md"]} == {"old"}
        assert not (base.project.root / "docs/rules/b.md").exists()


def test_both_sides_get_what_git_ignores(repo):
    commit(repo, {HELPER: "old", ".gitignore": "opencode.json\nprivate.md\n"})
    write(repo, {"opencode.json": "{}", ".opencode/agent/private.md": "mine", ".opencode/agent/new.md": "new"})
    with open_base(Project(repo), "HEAD") as base:
        assert (read(base, "opencode.json"), read(base, ".opencode/agent/private.md")) == ("{}", "mine")
        assert not (base.project.root / ".opencode/agent/new.md").exists()


def test_no_other_ignored_file_and_no_uninitialised_submodule_gets_in(repo):
    first = commit(repo, {HELPER: "old", ".gitignore": ".env\nnode_modules\n"})
    git(repo, "update-index", "--add", "--cacheinfo", f"160000,{first},vendor")
    git(repo, "commit", "--message", "Pin a submodule")
    write(repo, {".env": "KEY=1", ".opencode/node_modules/a/index.js": ""})
    with open_base(Project(repo), "HEAD") as base:
        assert sorted(tree_files(base.project.root)) == [".gitignore", HELPER]


def test_a_submodule_is_taken_at_the_commit_that_the_base_names(repo):
    (inner := repo / ".opencode").mkdir()
    git(inner, "init")
    commit(inner, {"agent/helper.md": "old"})
    commit(repo)
    commit(inner, {"agent/helper.md": "new"})
    with open_base(Project(repo), "HEAD") as base:
        assert read(base, HELPER) == "old"


@pytest.mark.parametrize(
    ("ref", "said"),
    [("mian", "Did you mean main"), ("other", "Did you mean origin/other"), ("origin/other", "fetch-depth: 0")],
)
def test_a_ref_that_cannot_serve_gets_its_remedy(repo, tmp_path, ref, said):
    commit(repo)
    git(repo, "branch", "other")
    commit(repo)
    git(tmp_path, "clone", "--depth=1", "--no-single-branch", f"file://{repo}", "shallow")
    with pytest.raises(InputError, match=said), open_base(Project(tmp_path / "shallow"), ref):
        pass
