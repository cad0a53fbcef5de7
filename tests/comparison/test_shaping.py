import pytest

from evalrun.cases.agents import find_agent
from evalrun.cases.shaping import same_prompt
from evalrun.ci.pull_request import shaping_or_testing
from evalrun.project import Project
from tests.runner.harness import agent
from tests.support import commit, write

PROMPT = "Read `docs/rules.md`, **STYLE.md** and all of guides/. Obey policy.yaml and @src/shape.py. Edit src/app.py."
FILES = {
    ".opencode/agent/helper.md": agent(body=PROMPT),
    "opencode.json": '{"plugin": ["./tools/guard.ts"], "command": {"ship": {"template": "{file:./ship.tpl}"}}}',
    "tools/guard.ts": 'import { check } from "./lib/check.js"',
    "docs/rules.md": "See also [more](more/my page.md).",
    "skills/tidy/SKILL.md": "---\nname: tidy\ndescription: Tidies\n---\n",
}
SHAPING = ["CLAUDE.md", "src/AGENTS.md", ".claude/skills/a/SKILL.md", ".agents/skills/b/notes.txt", "ship.tpl"]
SHAPING += [".opencode/command/go.md", "docs/rules.md", "docs/more/my page.md", "team/STYLE.md", "guides/deep/a.md"]
SHAPING += ["policy.yaml", "src/shape.py", "tools/lib/check.ts", "skills/tidy/scripts/run.py"]
OTHERS = ["README.md", "docs/other.md", "src/app.py", "guides/code.py", "tools/unused.ts", "package.json"]


def test_the_hash_and_the_pull_request_agree_on_what_shapes_an_agent(repo):
    commit(repo, dict.fromkeys(SHAPING + OTHERS, "old") | FILES)
    project = Project(repo)
    assert shaping_or_testing(project, SHAPING + OTHERS) == SHAPING
    for name in SHAPING + OTHERS:
        before = find_agent(project, "helper").prompt_hash
        write(repo, {name: (repo / name).read_text() + "\nnew"})
        assert same_prompt(before, find_agent(project, "helper").prompt_hash) == (name in OTHERS), name


def test_a_page_that_the_change_deletes_still_counts(repo):
    commit(repo, FILES)
    assert shaping_or_testing(Project(repo), ["guides/gone.md", "gone.md"]) == ["guides/gone.md"]


def test_line_ends_and_a_skills_cases_are_no_part_of_the_prompt(repo):
    commit(repo, FILES | {"CLAUDE.md": "Ask\nfirst.\n"})
    before = find_agent(Project(repo), "helper").prompt_hash
    write(repo, {"CLAUDE.md": "\ufeffAsk\r\nfirst.\r\n", "skills/tidy/evals/evals.json": "{}"})
    assert find_agent(Project(repo), "helper").prompt_hash == before


@pytest.mark.parametrize(
    ("stored", "same"),
    [("aaaaaaaa", True), ("cccccccc", False), ("aaaaaaaa-bbbbbbbb", True), ("aaaaaaaa-cccccccc", False)],
)
def test_an_older_hash_is_compared_by_what_it_covered(stored, same):
    assert same_prompt(stored, "aaaaaaaa-bbbbbbbb") is same_prompt("aaaaaaaa-bbbbbbbb", stored) is same
