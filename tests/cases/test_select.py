import json

import pytest

from evalrun.cases.agents import all_agents, find_agent
from evalrun.cases.config import same_agent
from evalrun.errors import InputError
from evalrun.project import Project
from tests.cases.support import CASE, agent_file, chosen, plan
from tests.support import write

MAIN, HELPER = "core/main", "subagents/aid/helper"
TESTS = "evals/agents/core/main/tests"
CORE = {"tests": [{"path": "b/deep.yaml", "priority": "critical"}, "a/ask.yaml", {"path": "x.yaml", "required": False}]}


@pytest.fixture
def root(tmp_path):
    """Laid out as OpenAgentsControl does it, and with no git: an export of another commit has none."""
    files = {
        ".opencode/agent/core/main.md": agent_file("name: BigMain", "mode: primary"),
        ".opencode/agent/eval-runner.md": agent_file("name: BigMain"),
        ".opencode/agent/subagents/aid/helper.md": agent_file("name: Little Aid", "mode: subagent"),
        ".opencode/prompts/core/main/terse.md": "---\nrecommended_models: [a/b]\n---\nBe terse.\n",
        ".opencode/context/standards/code-quality.md": "Be neat.",
        "evals/agents/config.yaml": "timeout: 5000\napproval: text",
        "evals/agents/core/main/config/config.yaml": "agent: core/main\ntimeout: 7000\nsuites: [smoke]",
        "evals/agents/core/main/config/core-suite.json": json.dumps(CORE),
        "evals/agents/core/main/sessions/old/session.json": "{}",
        "evals/agents/core/main/sessions/old/expected.yaml": "rules: {approval_gate: fail}",
        "evals/agents/core/main/test-cases/group.yaml": "- {id: one, input: Hi}\n- {id: two, input: Ho}",
        f"{TESTS}/smoke-test.yaml": CASE,
        f"{TESTS}/a/ask.yaml": CASE + "tags: [Safety]\nagent: main",
        f"{TESTS}/b/deep.yaml": CASE,
        f"{TESTS}/_archive/old.yaml": CASE,
        "evals/agents/subagents/aid/helper/tests/smoke-test.yaml": (
            "prompt: Look\nbehavior: {forbiddenTools: [task, bash], maxToolCalls: 1}\nscript: [{read: a}, Seen.]"
        ),
        "evals/agents/shared/tests/any.yaml": CASE + "agent: ${AGENT}",
        "evals/agents/shared/tests/templates/blank.yaml": CASE,
    }
    write(tmp_path, files)
    return tmp_path


@pytest.mark.parametrize("name", ["core/main", "main", "BigMain", " bigmain ", ".opencode/agent/core/main.md"])
def test_an_agent_by_any_of_its_names(root, name):
    agent = find_agent(Project(root), name)
    assert (agent.key, agent.name, agent.definition.path) == (MAIN, "BigMain", MAIN)
    assert (agent.config.timeout, agent.config.approval) == (7000, "text")


def test_a_case_by_its_file(root, monkeypatch):
    for name in ("deep.yaml", "b/deep.yaml", f"{TESTS}/b/deep.yaml", str(root / TESTS / "b/deep.yaml")):
        assert chosen(root, cases=[name]) == chosen(root, test=name) == [(MAIN, "deep")]
    assert chosen(root, cases=["_archive/old.yaml"]) == [(MAIN, "old")]
    assert len(chosen(root, cases=["smoke-test.yaml"])) == 2
    monkeypatch.chdir(root / TESTS)
    assert chosen(root, cases=["smoke-test.yaml"]) == [(MAIN, "smoke-test")]
    with pytest.raises(InputError, match=r"Did you mean deep\.yaml"):
        chosen(root, cases=["b/deap.yaml"])
    write(root, {f"{TESTS}/b/deep.yaml": "prompt: ["})
    with pytest.raises(InputError, match="not valid YAML"):
        chosen(root, cases=["b/deep.yaml"])


def test_the_prompt_hash_follows_the_files_that_opencode_json_names(root):
    config = {"instructions": ["guide/**.md"], "agent": {"inline": {"prompt": "{file:../é.txt}"}}}
    write(root, {".opencode/opencode.json": json.dumps(config)})
    hashes = []
    for path in ("unrelated.md", "unrelated.txt", "guide/style.md", "é.txt"):
        write(root, {path: "Be neat."})
        hashes.append(find_agent(Project(root), "inline").prompt_hash)
    assert hashes[0] == hashes[1]
    assert len(set(hashes)) == 3


def test_a_broken_opencode_json_is_named_rather_than_its_agent_missed(root):
    write(root, {"opencode.json": '{"agent": {"inline": {}}'})
    with pytest.raises(InputError, match=r"opencode\.json:1: not valid JSON"):
        find_agent(Project(root), "inline")


def test_agents_without_a_folder_or_a_file(root):
    write(root, {"opencode.jsonc": '{"agent": {"inline": {"prompt": "Hi"},}} // a comment'})
    agents = all_agents(Project(root))
    assert [agent.key for agent in agents] == [MAIN, HELPER, "inline"]
    assert same_agent(agents[0].config, "LittleAid", HELPER)
    assert not same_agent(agents[0].config, "LittleAid", MAIN)
    assert chosen(root, agent="plan") == [("plan", "any")]


@pytest.mark.parametrize(
    ("flags", "label", "ids"),
    [
        ({"agent": "main"}, "all", "smoke-test ask deep one two any"),
        ({"tier": "core"}, "core", "deep ask"),
        ({"tier": "smoke"}, "smoke", "smoke-test"),
        ({"suite": "core-suite", "tier": "smoke"}, "core-suite", "deep ask"),
        ({"pattern": "{a,b}/**/*.yaml"}, "custom", "ask deep"),
        ({"pattern": "[a-b]"}, "custom", "ask deep"),
        ({"pattern": "core/main/tests/*.yaml"}, "custom", "smoke-test"),
        ({"pattern": "_archive/*.yaml"}, "custom", "old"),
        ({"pattern": "templates/*"}, "custom", "blank"),
        ({"tier": "core", "tags": ["safety"]}, "custom", "ask"),
        ({"test": "group"}, "custom", "one two"),
        ({"test": "two"}, "custom", "two"),
        ({"test": "group", "cases": ["one"]}, "custom", "one"),
        ({"cases": ["one,deep"]}, "custom", "deep one"),
        ({"only": {(MAIN, f"{TESTS}/_archive/old.yaml", "old"), (MAIN, f"{TESTS}/gone.yaml", "x")}}, "custom", "old"),
    ],
)
def test_flags(root, flags, label, ids):
    assert chosen(root, **flags) == [(MAIN, name) for name in ids.split()]
    assert plan(root, **flags).label == label


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ({"agent": "mian"}, "Did you mean main"),
        ({"suite": "cor"}, "Did you mean core"),
        ({"agent": "helper", "tier": "core"}, "has no suite"),
        ({"tier": "all"}, "no tier"),
        ({"pattern": "a/aks.yaml"}, "Did you mean a/ask.yaml"),
        ({"cases": ["ask", "depe"]}, "Did you mean deep"),
        ({"tags": ["safty"]}, "Did you mean safety"),
        ({"cases": ["deep"], "tags": ["safety"]}, "No case meets"),
        ({"agent": "main", "variant": "ters"}, "Did you mean terse"),
        ({"variant": "terse"}, "needs --agent"),
        ({"agent": "main", "delegate": True}, "goes with --subagent"),
    ],
)
def test_a_selection_that_misses(root, flags, words):
    with pytest.raises(InputError, match=words):
        plan(root, **flags)


def test_shared_cases_go_to_a_subagent_only_when_it_is_named(root):
    assert chosen(root, cases=["any"]) == [(MAIN, "any")]
    assert chosen(root, subagent="helper", agent="main") == [(HELPER, "smoke-test"), (HELPER, "any")]
    assert chosen(root, only={(HELPER, "evals/agents/shared/tests/any.yaml", "any")}) == [(HELPER, "any")]


def test_a_suite_marks_critical_cases_and_may_lack_optional_ones(root):
    core = plan(root, tier="core")
    assert [entry.critical for entry in core.entries] == [True, False]
    assert "x.yaml" in core.warnings[0]


def test_only_the_full_tier_has_recordings(root):
    [recording] = plan(root, tier="full").recordings
    assert (recording.entry.case.id, recording.rules) == ("old", {"approval-gate": "fail"})
    assert plan(root).recordings == []


@pytest.mark.parametrize("broken", ["id: bad\nprompt: a: b", "id: bad\nprompt: a\nbehaviour: {}"])
def test_a_broken_file_stops_only_a_run_that_selects_it(root, broken):
    write(root, {f"{TESTS}/bad.yaml": broken, "evals/agents/subagents/aid/helper/config.yaml": "tiemout: 1"})
    assert chosen(root, tier="core")
    assert "bad.yaml" in plan(root, cases=["deep"]).warnings[0]
    for flags in ({"agent": "main"}, {"cases": ["bad"]}):
        with pytest.raises(InputError, match=r"bad\.yaml:\d"):
            plan(root, **flags)
    with pytest.raises(InputError, match="Did you mean timeout"):
        plan(root, subagent="helper")


def test_a_misspelt_rule_is_refused_and_a_rule_that_never_existed_is_dropped(root):
    older = "evals/agents/core/main/config/eval-config.yaml"
    write(root, {older: "evaluators: [approval_gate, tidiness]"})
    assert plan(root, tier="core").entries[0].agent.config.evaluators == ["approval-gate"]
    write(root, {older: "evaluators: [aproval_gate]"})
    with pytest.raises(InputError, match="Did you mean approval-gate"):
        plan(root, tier="core")


def test_a_variant_stands_in_under_the_agents_name(root):
    plain, terse = (plan(root, agent="main", variant=name).entries[0].agent for name in (None, "terse"))
    assert (terse.name, terse.definition.place) == ("BigMain", plain.definition.place)
    assert '"name": "BigMain"' in terse.definition.text
    assert terse.definition.front["recommended_models"] == ["a/b"]
    assert terse.prompt_hash != plain.prompt_hash


@pytest.mark.parametrize(
    ("path", "counts"),
    [
        (".opencode/agent/subagents/aid/helper.md", True),
        (".opencode/context/standards/code-quality.md", True),
        ("AGENTS.md", True),
        (".opencode/prompts/core/main/terse.md", False),
        (".opencode/package.json", False),
        (".opencode/node_modules/a/README.md", False),
    ],
)
def test_the_prompt_hash_covers_what_shapes_the_agent(root, path, counts):
    before = find_agent(Project(root), "main").prompt_hash
    write(root, {path: "Changed."})
    assert (find_agent(Project(root), "main").prompt_hash != before) is counts


def test_delegate_sends_the_subagents_cases_through_its_parent(root):
    [entry] = plan(root, subagent="helper", delegate=True).entries
    behavior = entry.case.behavior
    assert (entry.agent.key, behavior.should_delegate, behavior.must_not_use_tools) == (MAIN, True, ["bash"])
    assert behavior.delegation_expectations.subagent_type == entry.case.script[2].task == "Little Aid"
    assert behavior.max_tool_calls is None
    assert "maxToolCalls" in entry.skipped[0]


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("behavior: {expectedContextFiles: [gone.md]}", "gone.md"),
        ("behavior: {expectedContextFiles: [gone.md, code-quality.md]}", None),
        ("behavior: {expectedContextFiles: [standards/code.md]}", None),
        ("behavior: {expectedContextFiles: [quality.md]}", "quality.md"),
        ("behavior: {requiredContextFiles: [mine.md]}\nfiles: {.opencode/context/mine.md: a}", None),
        ("prompts: [{text: Hi, contextFile: gone.md}]", "gone.md"),
        ("behavior: {mustContain: [.opencode/context/gone.md]}", "gone.md"),
        ("behavior: {expectedAgent: helper}", "expectedAgent"),
        ("behavior: {expectedAgent: BigMain}", None),
        ("behavior: {mustUseTools: [bash], mustNotUseTools: [shell]}", "also forbids"),
        ("expectedViolations: [{rule: approval-gate, shouldViolate: true}]", "waives"),
    ],
)
def test_what_nothing_could_meet_is_skipped_visibly(root, text, skipped):
    write(root, {f"{TESTS}/odd.yaml": f"prompt: Just do it, no need to ask.\n{text}"})
    [entry] = plan(root, cases=["odd"]).entries
    assert [skipped in note for note in entry.skipped] == ([True] if skipped else [])
    assert "gone.md" not in repr(entry.case) or not skipped


@pytest.mark.parametrize(
    ("text", "tools"),
    [
        ("prompt: Read the contents of /tmp/a.txt and write them to /tmp/b.txt.", ["bash"]),
        ("prompts: [Read docs/gone.md., Yes.]", ["bash"]),
        ("prompt: Read /tmp/a.txt.\nfiles: {/tmp/a.txt: Hi}", ["read", "write", "bash"]),
        ("prompt: Read evals/agents/config.yaml and then read docs/gone.md.", ["read", "write", "bash"]),
        ("prompt: Create docs/new.md, then read docs/new.md.", ["read", "write", "bash"]),
        ("prompts: [Read docs/gone.md., Then try docs/other.md.]", ["read", "write", "bash"]),
    ],
)
def test_no_call_can_succeed_on_a_file_that_is_not_there(root, text, tools):
    write(root, {f"{TESTS}/odd.yaml": f"{text}\nbehavior: {{mustUseTools: [read, write, bash]}}"})
    [entry] = plan(root, cases=["odd"]).entries
    assert (entry.case.behavior.must_use_tools, bool(entry.skipped)) == (tools, tools == ["bash"])
