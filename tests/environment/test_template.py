"""Which files enter a workspace."""

import json
import subprocess
import sys

from evalrun.cases.config import Config
from evalrun.environment.extensions import Extensions
from evalrun.environment.template import Contents
from evalrun.environment.trees import files_at
from evalrun.environment.venvs import relocate_venvs
from evalrun.project import Project
from tests.support import commit, write

CASE = "prompt: Hello\n"


def entering(checkout, target, tree=None, left_out=(), placed=None, **config):
    contents = Contents(Project(checkout), Project(tree or checkout), Config(**config), left_out)
    contents.copy_agent_files(target)
    contents.place(placed or {}, target)
    contents.copy_project(target)
    contents.copy_included(target)
    names = (name.removeprefix("./") for name in files_at(target, "."))
    return {name: (target / name).read_text() for name in names if (target / name).is_file()}


def test_only_our_own_files_are_left_out(repo, tmp_path):
    theirs = ["agents/__init__.py", "agents/rules/engine.py", "results/data.csv"]
    commit(repo, dict.fromkeys(theirs, "x = 1\n") | {"agents/helper/tests/a.yaml": CASE})
    assert sorted(entering(repo, tmp_path / "w")) == theirs


def test_an_ignored_file_enters_only_if_it_is_named_or_opencode_loads_it(repo, tmp_path):
    commit(repo, {".gitignore": "*\n!.gitignore\n"})
    wanted = [".claude/skills/s/run.sh", ".opencode/agent/a.md", "CLAUDE.md", "data/a", "opencode.json"]
    others = [".env", ".opencode/.env", ".opencode/tool/.env", ".opencode/state.db", ".claude/settings.local.json"]
    write(repo, dict.fromkeys(wanted + others, "{}"))
    assert sorted(entering(repo, tmp_path / "w", include=["data"])) == sorted([".gitignore", *wanted])


def test_all_but_the_included_folders_comes_from_the_variants_tree(repo, tmp_path):
    commit(repo, {"CLAUDE.md": "head", "new.md": "head", ".gitignore": "deps\n"})
    write(repo, {"deps/a": "installed"})
    write(tmp_path / "tree", {"CLAUDE.md": "base", "src/AGENTS.md": "base", ".opencode/old.txt": "base"})
    assert entering(repo, tmp_path / "w", tmp_path / "tree", include=["deps"]) == {
        "CLAUDE.md": "base",
        "src/AGENTS.md": "base",
        ".opencode/old.txt": "base",
        "deps/a": "installed",
    }


def test_what_is_left_out_is_gone_under_each_of_its_names(repo, tmp_path):
    (repo / ".opencode").mkdir()
    (repo / ".opencode/skills").symlink_to("../skills")
    commit(repo, {"skills/s/SKILL.md": "skill", "skills/s/evals/answers.txt": "answers", ".gitignore": ".env"})
    write(repo, {"skills/s/.env": "secret"})
    placed = {f".opencode/skills/t/{name}": repo / "skills/s" / name for name in ("SKILL.md", ".env")}
    found = entering(repo, tmp_path / "w", left_out=[".opencode/skills/s/evals"], placed=placed)
    assert sorted(found)[1:] == [".opencode/skills/s/SKILL.md", ".opencode/skills/t/SKILL.md", "skills/s/SKILL.md"]


def test_no_setting_of_an_mcp_server_or_plugin_stays_in_the_file(tmp_path):
    write(tmp_path, {"source/token": "hunter-1"})
    local = {"command": ["db", "postgres://me:hunter-2@db", "--token", "hunter-3"], "environment": {"A": "hunter-4"}}
    remote = {"url": "https://mcp.example/hunter-5", "headers": {"X": "{file:token}", "Y": "{env:Y} hunter-6"}}
    settings = {"mcp": {"a": local, "b": remote}, "plugin": ["plain", ["name", {"pat": "hunter-7"}]]}
    write(tmp_path, {"w/opencode.jsonc": f"// hunter-8\n{json.dumps(settings)}"})
    extensions = Extensions(tmp_path / "w", tmp_path / "source")
    text = (tmp_path / "w/opencode.jsonc").read_text()
    assert "hunter" not in text
    for name, value in extensions.variables.items():
        text = text.replace(f"{{env:{name}}}", value)
    assert json.loads(text) == json.loads(json.dumps(settings).replace("{file:token}", "hunter-1"))
    assert {"hunter-1", "hunter-3"} <= set(extensions.secrets)


def test_an_included_virtual_environment_runs_the_workspaces_code(repo, tmp_path):
    commit(repo, {".gitignore": ".venv\n", "src/mine.py": "print(__file__)"})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", repo / ".venv"], check=True)
    write(next(repo.glob(".venv/lib/*/site-packages")), {"mine.pth": f"{repo}/src\n"})
    write(repo, {".venv/bin/tool": f"#!{repo}/.venv/bin/python\nimport mine\n"})
    (repo / ".venv/bin/tool").chmod(0o755)
    template, copy = tmp_path / "template", tmp_path / "copy"
    contents = Contents(Project(repo), Project(repo), Config(include=[".venv"]), [])
    contents.copy_project(template)
    contents.copy_included(template)
    relocate_venvs(template, repo, [".venv"])
    template.rename(copy)
    done = subprocess.run(["bash", "-c", ". .venv/bin/activate; tool"], cwd=copy, capture_output=True, text=True)
    assert done.stdout == f"{copy}/src/mine.py\n", done.stderr
