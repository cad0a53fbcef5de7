import json

import pytest

from evalrun.cases.formats.placement import placement, without_skill
from evalrun.cases.select import every_case
from evalrun.errors import InputError
from evalrun.project import Project
from tests.cases.support import CASE, chosen, plan, problems
from tests.support import write

SKILL = "---\nname: notes\ndescription: Takes notes\n---\nWrite in verse.\n"
TASK = {"id": 1, "prompt": "Take a note.", "assertions": ["It rhymes."]}


def evals(*cases, **more):
    return json.dumps({"skill_name": "notes", "evals": list(cases or [TASK]), **more}, indent=1)


def skill_with(root, *cases, folder="skills/notes", files=None):
    write(root / folder, {"SKILL.md": SKILL, "evals/evals.json": evals(*cases)} | (files or {}))
    return plan(root, skill="notes").entries


@pytest.mark.parametrize(
    ("folder", "installed"),
    [
        (".", [".opencode/skills/notes"]),
        ("skills/notes", [".opencode/skills/notes", "skills/notes"]),
        ("plugins/x/skills/jot", [".opencode/skills/notes", "plugins/x/skills/jot"]),
        (".claude/skills/notes", [".claude/skills/notes"]),
        (".agents/skills/jot", [".opencode/skills/notes"]),
        (".opencode/skill/notes", [".opencode/skill/notes"]),
    ],
)
def test_a_skill_is_found_anywhere_and_installed_without_its_answers(repo, folder, installed):
    write(repo, {".gitignore": ".env\n.claude\n"})
    secret = {} if folder.startswith(".claude") else {".env": "KEY=1"}
    [entry] = skill_with(repo, folder=folder, files={"scripts/a.py": "", **secret})
    assert (entry.agent.key, entry.agent.name, entry.agent.config.preset) == ("skills/notes", "build", "autonomous")
    assert (entry.case.prompts[0].skill, entry.case.rubric) == ("notes", ["It rhymes."])
    placed = placement(entry.agent, Project(repo))
    assert set(placed.placed) == {f"{place}/{name}" for place in installed for name in ("SKILL.md", "scripts/a.py")}
    assert f"{folder}/evals".removeprefix("./") in placed.left_out
    baseline = placement(without_skill(entry).agent, Project(repo))
    assert not baseline.placed
    assert {"SKILL.md", "scripts"} <= set(baseline.left_out) if folder == "." else folder in baseline.left_out
    assert chosen(repo) == chosen(repo, agent="skills/notes") == [("skills/notes", "1")]
    assert not problems(repo)


@pytest.mark.parametrize("file", ["evals/evals.json", "evals/notes/evals.json", "notes-workspace/evals/evals.json"])
def test_cases_may_lie_apart_from_their_skill(repo, file):
    write(
        repo, {"skills/notes/SKILL.md": SKILL, "skills/other/SKILL.md": SKILL.replace("notes", "other"), file: evals()}
    )
    [entry] = plan(repo, skill="notes").entries
    assert (entry.path, entry.agent.skill.folder, entry.skip) == (file, "skills/notes", "")
    assert placement(entry.agent, Project(repo)).left_out == sorted([file.rpartition("/")[0], "skills/notes"])


def test_copies_links_and_samples_are_not_further_skills(repo):
    skill_with(
        repo, files={"evals/files/sample/SKILL.md": SKILL, "evals/files/sample/evals/evals.json": evals(TASK, TASK)}
    )
    skill_with(repo, folder=".agents/skills/notes")
    (repo / ".claude").mkdir()
    (repo / ".claude/skills").symlink_to("../skills")
    [entry] = plan(repo).entries
    assert entry.path == "skills/notes/evals/evals.json"
    assert {".agents/skills/notes", ".claude/skills/notes"} <= set(placement(entry.agent, Project(repo)).left_out)
    skill_with(repo, TASK | {"id": 2}, folder="other/notes")
    assert len({agent for agent, _ in chosen(repo, skill="notes")}) == 2


def test_no_agent_sees_a_skills_answers(repo):
    skill_with(repo, files={"trigger-queries.json": '[{"query": "Note it", "should_trigger": true}]'})
    write(repo, {"agents/build/tests/a.yaml": CASE})
    [entry] = plan(repo, agent="build").entries
    assert placement(entry.agent, Project(repo)).left_out == ["skills/notes/evals", "skills/notes/trigger-queries.json"]


@pytest.mark.parametrize(
    ("keys", "rubric"),
    [
        ({"expectations": ["A", "B"], "assertions": ["A"], "expected_output": "C"}, ["A", "B"]),
        ({"assertions": [], "expected_output": "C", "files": None}, ["The result matches this description: C"]),
        ({"assertions": [{"text": "A"}, {"id": "x", "text": "B"}, {"name": "x", "description": "C"}]}, ["A", "B", "C"]),
        ({"assertions": [{"type": "content_contains", "value": "v", "description": "A"}]}, ["A (content_contains: v)"]),
        ({"expected_behavior": ["A"]}, ["A"]),
        ({"must_have": ["a+"], "must_not_have": ["b"]}, []),
    ],
)
def test_each_way_to_say_what_is_expected(repo, keys, rubric):
    [entry] = skill_with(repo, {"prompt": "Take a note.", **keys})
    assert (entry.case.rubric, entry.skip) == (rubric, "")
    assert not problems(repo)


def test_a_fault_costs_only_its_case(repo):
    broken = [{"files": ["nowhere.csv"]}, {"prompt": ""}, {"assertions": []}, {"files": {"a": 1}}, {"must_have": ["("]}]
    cases = [TASK | {"id": number} | keys for number, keys in enumerate(broken)]
    entries = skill_with(repo, *cases, TASK | {"id": "a", "colour": 1}, TASK | {"id": "b", "colour": 2})
    assert [bool(entry.skip) for entry in entries] == [True] * 5 + [False] * 2
    assert [severity for _, _, severity, _ in problems(repo)] == ["warning"] * 6
    [warning] = plan(repo).warnings
    assert "unknown key `colour`" in warning


def test_a_file_may_have_comments_but_not_be_broken(repo):
    skill_with(repo)
    file = "skills/notes/evals/evals.json"
    write(repo, {file: '\ufeff// mine\r\n{"test_cases": [{"id": 0, "prompt": "Hi", "assertions": ["A",],},]}'})
    assert chosen(repo) == [("skills/notes", "0")]
    write(repo, {file: '{"evals": [\n{"id": 0}\n{"id": 1}]}'})
    with pytest.raises(InputError, match=r"evals\.json:3: not valid JSON"):
        plan(repo, skill="notes")
    assert every_case(Project(repo)) == []


@pytest.mark.parametrize(
    ("files", "prompt", "places"),
    [
        (["evals/files/a.png"], "See evals/files/a.png.", ["evals/files/a.png"]),
        (["evals/files/a.png"], "看data/a.png吧", ["data/a.png"]),
        (["files/a.png"], "See a.png or ~/Pictures/a.png", ["a.png"]),
        (["skills/notes/evals/files/a.png", "evals\\files\\app\\b.py"], "See these", ["a.png", "app/b.py"]),
        (["evals/files/app/"], "See this", ["app/b.py"]),
        (["evals/files/app/b.py"], "See the project in evals/files/app", ["evals/files/app/b.py"]),
        (["evals"], "See all", ["evals/files/a.png", "evals/files/app/b.py"]),
    ],
)
def test_input_files_lie_where_the_prompt_finds_them(repo, files, prompt, places):
    inputs = {"evals/files/a.png": "", "evals/files/app/b.py": ""}
    [entry] = skill_with(repo, TASK | {"files": files, "prompt": prompt}, files=inputs)
    assert sorted(entry.inputs) == places
    listed = entry.case.prompts[0].text.removeprefix(f"{prompt}\n\nInput files: ").split(", ")
    assert all(place.startswith(tuple(listed)) for place in places)


def test_hashes_follow_the_skill_and_the_inputs(repo):
    def hashes(**files):
        [entry] = skill_with(repo, TASK | {"files": ["a.csv"]}, files={"evals/a.csv": files["a"], "b.py": files["b"]})
        return entry.hash, entry.agent.prompt_hash

    case, prompt = hashes(a="1", b="1")
    assert [one == other for one, other in zip(hashes(a="22", b="1"), (case, prompt), strict=True)] == [False, True]
    assert [one == other for one, other in zip(hashes(a="1", b="22"), (case, prompt), strict=True)] == [True, False]


def test_the_baseline_is_not_asked_for_the_skill(repo):
    cases = [TASK, TASK | {"id": 2, "prompt": "/jot this"}, TASK | {"id": 3, "prompt_baseline": "Plainly."}]
    entries = skill_with(repo, *cases, folder="skills/jot")
    assert entries[1].case.prompts[0].text == "/notes this"
    turns = [without_skill(entry).case.prompts[0] for entry in entries]
    assert [(turn.text, turn.skill) for turn in turns] == [("Take a note.", None), ("this", None), ("Plainly.", None)]


YES, NO = {"query": "Note it", "should_trigger": True}, {"query": "Sing", "should_trigger": False}


@pytest.mark.parametrize(
    "content",
    [
        [YES | {"note": "x", "split": "train"}, NO],
        {"eval_queries": [YES, NO]},
        {"skill_name": "notes", "evals": [{"prompt": "Note it", "should_trigger": True}, NO]},
        {"should_trigger": ["Note it"], "should_not_trigger": [{"query": "Sing"}]},
    ],
)
def test_each_form_of_trigger_file(repo, content):
    skill_with(repo, files={"evals/train.json": json.dumps(content)})
    yes, no = entries = plan(repo, tags=["trigger"]).entries
    assert (yes.case.behavior.must_load_skills, no.case.behavior.must_not_load_skills) == (["notes"], ["notes"])
    assert yes.case.min_pass_rate == 0.5 < no.case.min_pass_rate < 2 / 3
    for entry in entries:
        assert (entry.case.trigger, entry.case.trials, entry.case.prompts[0].skill) == (True, 3, None)
        assert without_skill(entry) is None
    assert not problems(repo)


@pytest.mark.parametrize("file", ["tests/trigger-queries.json", "evals/more/train.json", "eval_queries.json"])
def test_trigger_files_lie_in_many_places(repo, file):
    entries = skill_with(repo, folder=".", files={file: json.dumps([YES])})
    assert {entry.path for entry in entries} == {"evals/evals.json", file}
    assert list(placement(entries[0].agent, Project(repo)).placed) == [".opencode/skills/notes/SKILL.md"]


def test_a_config_chooses_the_agent_and_the_rules(repo):
    own = {
        "agents/skills/notes/config.yaml": "agent: plan\npreset: ask-first",
        "agents/skills/notes/tests/a.yaml": CASE,
    }
    write(repo, own | {"agents/shared/tests/s.yaml": CASE})
    entries = skill_with(repo)
    assert [(entry.agent.key, entry.case.id) for entry in entries] == [("skills/notes", "a"), ("skills/notes", "1")]
    assert {(entry.agent.name, entry.agent.config.preset) for entry in entries} == {("plan", "ask-first")}
    assert not problems(repo)


def test_what_is_missing_is_named(repo):
    write(repo, {"evals/evals.json": evals()})
    assert "no SKILL.md" in plan(repo).entries[0].skip
    with pytest.raises(InputError, match="Did you mean notes"):
        plan(repo, skill="note")
    write(repo, {"SKILL.md": "---\nname: notes\n---\nText."})
    [(name, _, severity, message)] = problems(repo)
    assert (name, severity, "description" in message) == ("SKILL.md", "warning", True)


def test_the_skills_that_a_skill_names_are_installed_with_it(repo):
    def skill(name, body=""):
        return f"---\nname: {name}\ndescription: Helps\n---\n{body}\n"

    write(
        repo,
        {
            "skills/house-style/SKILL.md": skill("house-style", "See ../spelling/SKILL.md, and notes."),
            "skills/house-style/evals/evals.json": "[]",
            "skills/spelling/SKILL.md": skill("spelling"),
            "skills/style/SKILL.md": skill("style"),
            ".claude/skills/dates/SKILL.md": skill("dates"),
            "skills/dates/SKILL.md": skill("dates"),
        },
    )
    task = TASK | {"prompt": "/house-style Take a note."}
    [entry] = skill_with(repo, task, files={"references/more.md": "Load `house-style` and dates first."})
    siblings = {".opencode/skills/house-style/SKILL.md", ".opencode/skills/spelling/SKILL.md"}
    assert {path for path in placement(entry.agent, Project(repo)).placed if "/notes/" not in path} == siblings
    assert set(placement(without_skill(entry).agent, Project(repo)).placed) == siblings
    assert not problems(repo)
