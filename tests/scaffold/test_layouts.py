"""Where agent files may lie, and which files in a project are ours."""

import json

import pytest

from evalrun.cases.agents import Catalog
from evalrun.cases.config import Config
from evalrun.cases.definitions import agent_files, referenced_files
from evalrun.cases.layout import rule_files
from evalrun.cases.opencode_json import relocate_references
from evalrun.cases.own_files import own_files
from evalrun.cases.reading.configs import read_config, source_configs
from evalrun.project import Project
from tests.cases.support import CASE, agent_file, chosen, problems
from tests.support import write

RULE = "from evalrun.rules import Finding, rule\n\n@rule\ndef mine(facts):\n    '''Mine.'''\n    return []\n"
OURS = {
    "agents/helper/config.yaml": "timeout: 5000\n",
    "agents/helper/tests/a.yaml": CASE,
    "agents/helper/tests/_archive/old.yaml": CASE,
    "agents/helper/suites/core.json": '{"tests": ["a.yaml"]}',
    "agents/rules/mine.py": RULE,
    "results/report.md": "<!-- evalrun -->\n# Report\n",
}
THEIRS = {
    ".opencode/agent/helper.md": agent_file(),
    "agents/__init__.py": "",
    "agents/config.yaml": "model: small\ntemperature: 0.2\n",
    "agents/rules/engine.py": "'''Unlike\nfrom evalrun.rules import rule\n'''\nraise SystemExit('ran')\n",
    "agents/planner/config/config.yaml": "role: planner\ngoal: plan\n",
    "agents/planner/tests/test_plan.py": "",
    "agents/planner/tests/samples.yaml": "- question: a\n  answer: b\n  prompt: c\n",
    "agents/planner/sessions/store.py": "",
    "results/latest.json": '{"accuracy": 0.9}',
    "results/runs/1/loss.csv": "0.1\n",
}


def test_a_projects_own_package_and_data_are_neither_ours_nor_read(tmp_path):
    write(tmp_path, OURS | THEIRS)
    assert own_files(Project(tmp_path)) == set(OURS)
    assert chosen(tmp_path) == [("helper", "a")]
    assert problems(tmp_path) == []


def test_a_fixture_is_ours_only_in_the_cases_folder(tmp_path):
    cases = "- {prompt: a, fixture: ../start}\n- prompt: b\n  fixture: ../../../examples  # borrowed\n"
    write(tmp_path, {"agents/a/tests/a.yaml": cases, "agents/a/start/x.txt": "", "examples/x.txt": ""})
    assert own_files(Project(tmp_path)) == {"agents/a/tests/a.yaml", "agents/a/start"}


@pytest.mark.parametrize(
    ("text", "ours"),
    [
        ("\ufeff" + RULE.replace("\n", "\r\n"), True),
        ("from evalrun import rules", True),
        ("import evalrun.rules as r", True),
        ("from evalrun.rules import rule\ndef broken(", True),
        ("import evalrun\nevalrun.run()", False),
        ("from .evalrun.rules import rule", False),
        ("from engine import rule\n@rule\ndef a(): ...", False),
    ],
)
def test_a_rule_file_is_known_by_its_import(tmp_path, text, ours):
    write(tmp_path, {"agents/rules/a.py": text})
    assert bool(rule_files(Project(tmp_path), None)) is ours


def test_a_misspelt_config_amid_code_is_still_reported(tmp_path):
    write(tmp_path, OURS | THEIRS | {"agents/config.yaml": "preset: autonomous\nsucess: {}\n"})
    assert "Did you mean success?" in problems(tmp_path)[0][3]


@pytest.mark.parametrize("folder", [".config/opencode", "opencode/", ".", "plugins/crew", "packages/app/.opencode"])
def test_the_config_names_the_folder_of_the_agents(tmp_path, folder):
    files = {"agents/writer.md": agent_file(), "commands/go.md": "Go.", "AGENTS.md": "Be brief.", "src/main.ts": ""}
    write(tmp_path / folder, files)
    write(tmp_path, {"evals/agents/config.yaml": f"opencode_folder: {folder}\n"})
    before = Catalog(Project(tmp_path)).find("writer")
    assert before.definition.place == ".opencode/agents/writer.md"
    places = agent_files(Project(tmp_path), before.config)
    assert {".opencode/commands/go.md", "AGENTS.md"} <= set(places)
    assert (".opencode/src/main.ts" in places) is ("opencode" in folder)
    assert source_configs(Project(tmp_path))[1].opencode_folder == folder.rstrip("/")
    write(tmp_path / folder, {"agents/writer.md": "Another prompt."})
    assert Catalog(Project(tmp_path)).find("writer").prompt_hash != before.prompt_hash


def test_a_packs_config_brings_the_files_that_it_names(tmp_path):
    settings = {"instructions": ["docs/**.md"], "agent": {"a": {"prompt": "{file:./prompts/a.txt}"}}}
    write(tmp_path / "pack", {"opencode.json": json.dumps(settings), "prompts/a.txt": "A", "docs/b.md": "B"})
    found = referenced_files(Project(tmp_path), Config(opencode_folder="pack"))
    assert set(found) == {".opencode/prompts/a.txt", "docs/b.md"}


def test_dotfiles_that_name_their_installed_place_get_the_copy(tmp_path):
    settings = {
        "instructions": ["~/.config/opencode/rules/*.md"],
        "agent": {"a": {"prompt": "{file:~/.config/opencode/a.txt}"}},
        "permission": {"external_directory": {"~/.config/opencode/*": "allow"}},
    }
    write(tmp_path, {".opencode/opencode.json": json.dumps(settings)})
    relocate_references(tmp_path, Config(opencode_folder="opencode"))
    moved = {"instructions": [".opencode/rules/*.md"], "agent": {"a": {"prompt": "{file:./a.txt}"}}}
    assert json.loads((tmp_path / ".opencode/opencode.json").read_text()) == settings | moved


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("preset: autonomus", "Did you mean autonomous?"),
        ("models: ['*opus*', sonnet]", "Write provider/model"),
        ("models: a/b", "must be a list"),
        ("network: [localhost:5432, none]", "Write `network: none`"),
        ("read: ['~/*.pem']", "no plain path"),
        ("opencode_folder: nowhere", "no folder nowhere"),
        ("opencode_folder: ~/.config/opencode", "leads out of the project"),
        ("suites: {core: ['evalrun:safty']}", "ships no suite"),
        ("suites: {core: []}", "is empty"),
    ],
)
def test_a_wrong_value_is_named_with_its_line(tmp_path, text, words):
    write(tmp_path, {"config.yaml": f"timeout: 5000\n{text}\n"})
    [problem] = read_config(tmp_path / "config.yaml", tmp_path).found.problems
    assert (problem.line, problem.severity) == (2, "error")
    assert words in problem.message


@pytest.mark.parametrize(
    ("name", "front"), [("plan", "permission: {bash: deny}"), ("title", "disable: true"), ("old", "disable: true")]
)
def test_a_file_that_only_restricts_or_disables_needs_no_prompt(tmp_path, name, front):
    write(tmp_path, {f".opencode/agent/{name}.md": f"---\n{front}\n---\n"})
    assert Catalog(Project(tmp_path)).usual.definitions[0].problem == ""


@pytest.mark.parametrize(
    ("patterns", "released"),
    [  # each hash is what f163ae7 gives
        (["docs/*.md"], "fc49bfce"),
        (["docs/**/*.md"], "8ece2590"),
        (["docs/**.md", "docs/é.txt"], "cff7c5bd"),
        (["**"], "42554c08"),
        (["docs/a/**", "./docs/Z.md", "docs/a.md", "docs/?.md"], "b0711790"),
        (["docs/.*", "docs/*/.x/*"], "c1ebc093"),
        (["docs/{a,b}.md", "docs/!a.md", "!docs/Z.md"], "f3b10780"),
        (["docs/[^a].md"], "b21e5a8a"),
        (["docs/[!a].md", "docs/[[]id]/*"], "68b34e98"),
        (["docs/\\a.md", "docs/@(a|Z).md"], "13e55663"),
        (["*/*/*.md", "docs/a/"], "627f0686"),
    ],
)
def test_instructions_give_the_prompt_hash_of_the_first_release(tmp_path, patterns, released):
    names = "a.md Z.md .hidden.md ^.md !a.md {a,b}.md a-b/c.md a/b.md a/.x/c.md node_modules/m.md [id]/p.md é.txt"
    write(tmp_path, {f"docs/{name}": name for name in names.split()} | {"other/o.md": "Linked."})
    write(tmp_path, {"opencode.json": json.dumps({"instructions": patterns})})
    (tmp_path / "docs/link").symlink_to("../other")
    assert Catalog(Project(tmp_path)).find("build").prompt_hash.partition("-")[0] == released


def test_braces_in_instructions_are_expanded_but_not_for_the_stored_part_of_the_hash(tmp_path):
    config = json.dumps({"instructions": ["docs/{style,safety}.md", "{..,docs}/none.md"]})
    write(tmp_path, {"opencode.json": config, "docs/style.md": "One.", "docs/safety.md": "Two.", "docs/other.md": ""})
    assert set(referenced_files(Project(tmp_path), Config())) == {"docs/style.md", "docs/safety.md"}

    before = Catalog(Project(tmp_path)).find("build").prompt_hash
    write(tmp_path, {"docs/style.md": "Changed."})
    after = Catalog(Project(tmp_path)).find("build").prompt_hash
    assert before.partition("-")[0] == after.partition("-")[0]
    assert before != after
