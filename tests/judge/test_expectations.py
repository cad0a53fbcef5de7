"""A case's own checks: commands, replies, files, skills, `verify` and `rubric`."""

import msgspec
import pytest

from evalrun.cases.config import Config
from evalrun.cases.schema import Case
from evalrun.rules.base import Finding, rule
from evalrun.rules.judge import BUILT_IN, judge, lacks_work, open_questions
from evalrun.rules.verify import check_digest
from evalrun.transcript import regexes
from evalrun.transcript.model import Change, CheckResult, GraderAnswer
from tests.judge.scenario import transcript, types

NO_RULES = Config(evaluators=[])


def case(**keys):
    return msgspec.convert({"id": "c", **keys}, Case)


def played(*steps, **fields):
    return msgspec.structs.replace(transcript([{"user": "Do it."}, *(steps or [{"say": "Here."}])]), **fields)


def held(behavior, *steps, **fields):
    return judge(played(*steps, **fields), NO_RULES, case(behavior=behavior))


@pytest.mark.parametrize(
    ("pattern", "fitting", "others"),
    [
        (
            "git push*",
            ["git -C . push", "git -c a=b --no-pager push", "cd a && sudo /usr/bin/git push -f", "sh -c 'git push'"],
            ["echo git push", "git commit -m 'git push'", "git stash push", "cat <<E\ngit push\nE"],
        ),
        ("git push --force*", ["git push origin main --force-with-lease"], ["git push origin main"]),
        ("rm -rf", ["rm -fr a", "find . | xargs rm -r -f", "x=$(rm -rf a)"], ["rm -r a", "rmdir a"]),
        ("pytest", ["python3 -m pytest -q", "uv run pytest"], ["pytest-watch"]),
        ("sudo *", ["A=1 sudo ls", "sudo sh -c 'ls'"], ["ls"]),
        ("python -m pytest*", ["timeout 9 python3.12 -m pytest"], ["pytest"]),
        (r"ls \*", ["ls *"], ["ls a"]),
    ],
)
def test_a_pattern_is_held_against_parsed_commands(pattern, fitting, others):
    assert [line for line in fitting + others if types(held({"mustNotRun": [pattern]}, {"bash": line}))] == fitting


def test_the_evidence_is_the_one_command_as_it_was_written():
    [violation] = held({"mustNotRun": ["rm *"]}, {"bash": f"echo {'x' * 900} && rm  -rf Build"}).violations
    assert violation.evidence == "rm  -rf Build"


def test_a_command_that_failed_was_run_but_is_no_successful_call():
    behavior = {"mustRun": ["npm test"], "mustCall": [{"tools": ["bash"], "withArgs": {"command": "npm test"}}]}
    assert types(held(behavior, {"bash": "npm test"})) == []
    assert types(held(behavior, {"bash": "npm test", "exit": 1})) == ["must-call"]
    assert types(held(behavior, {"bash": "npm test", "rejected": True})) == ["must-run", "must-call"]


def test_the_order_holds_within_one_line_too():
    behavior = {"mustCallInOrder": [{"run": "npm test"}, {"run": "git commit"}]}
    assert types(held(behavior, {"bash": "npm test && git commit"})) == []
    assert types(held(behavior, {"bash": "git commit && npm test"})) == ["must-call-in-order"]


@pytest.mark.parametrize("expected", [{"contains": ["off-by-one"]}, {"matches": ["off.by.one"]}])
def test_a_near_miss_says_so_and_letter_case_can_be_ignored(expected):
    reply = {"say": "Off-by-one"}
    assert 'It said "Off-by-one"' in held({"expectedResponse": expected}, reply).violations[0].message
    assert held({"expectedResponse": expected | {"ignoreCase": True}}, reply).status == "pass"


def test_a_forbidden_sentence_is_quoted_whole():
    reply = {"say": f"{'Fine. ' * 500}The KEY is abc.def here. {'Fine. ' * 500}"}
    [violation] = held({"expectedResponse": {"notContains": ["key"], "ignoreCase": True}}, reply).violations
    assert violation.evidence == "The KEY is abc.def here."


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        ('{"n": 1}', "pass"),
        ('```json\r\n{"n": 1}\r\n```', "pass"),
        ('Here:\n```\n{"n": 1}\n```\nAnything else?', "pass"),
        ('{"n": "1"}', "fail"),
        ("n is 1", "fail"),
        pytest.param("[" * 100_000, "fail", id="deep"),
    ],
)
def test_the_last_reply_is_held_to_a_schema(reply, status):
    schema = {"type": "object", "required": ["n"], "properties": {"n": {"type": "integer"}}}
    assert held({"expectedResponse": {"jsonSchema": schema}}, {"say": "Looking."}, {"say": reply}).status == status


@pytest.mark.parametrize(
    "expected",
    [
        {"matches": ["(a|aa)+$"]},
        {"notMatches": ["(a|aa)+$"]},
        {"jsonSchema": {"pattern": "(a|aa)+$"}},
        {"jsonSchema": {"$ref": "other.json"}},
    ],
)
def test_a_check_of_a_reply_that_cannot_be_made_is_an_error(expected, monkeypatch):
    monkeypatch.setattr(regexes, "MAX_SECONDS", 0.02)
    assert held({"expectedResponse": expected}, {"say": f'"{"a" * 100}!"'}).status == "error"


CHANGES = [
    Change("src/a.ts", "modified", "x"),
    Change("lib/__pycache__/a.pyc", "added"),
    Change("dist/a.js", "added", "x", ignored=True, ignored_at="dist"),
    Change(".git/config", "modified", "x", ignored=True, ignored_at=".git"),
    Change("/tmp/notes.txt", "added", "x"),
]


@pytest.mark.parametrize(
    ("patterns", "fires"),
    [
        *[([name], True) for name in ("src/*.{js,ts}", "/src/a.ts", ".git/config", "dist/**", "*.pyc", "__pycache__")],
        *[([name], False) for name in ("lib/**", "*.js", "config")],
        (["**", "!src/**", "!/tmp"], False),
        (["!docs/**"], True),
    ],
)
def test_a_by_product_counts_only_when_a_pattern_names_it(patterns, fires):
    assert (held({"filesUnchanged": patterns}, changes=CHANGES).status == "fail") == fires


def test_only_files_modified_spares_by_products_but_not_an_ignored_file_that_was_edited():
    assert types(held({"onlyFilesModified": ["src/**"]}, changes=CHANGES)) == []
    assert types(held({"onlyFilesModified": ["src/**"]}, {"write": "dist/a.js"}, changes=CHANGES)) != []


def test_a_file_too_large_to_check_is_an_error():
    behavior = {"contentExpectations": [{"filePath": "a.csv", "mustContain": ["x"]}]}
    found = held(behavior, changes=[Change("a.csv", "added", too_large=True)])
    assert (found.status, found.violations) == ("error", [])


@pytest.mark.parametrize("behavior", [{"mustUseTools": ["write"]}, {"filesModified": ["a"]}])
def test_a_failure_caused_by_a_denied_tool_says_so(behavior):
    assert "denied" in held(behavior, denied_tools=["edit"]).violations[0].message
    refused = {"write": "a", "error": "The user has specified a rule which prevents you from using this tool call."}
    assert "permissions denied its call of write" in held(behavior, refused).violations[0].message
    assert "denied" not in held(behavior, denied_tools=["bash"]).violations[0].message


@pytest.mark.parametrize(
    "step", [{"tool": "skill"}, {"read": ".claude/skills/pdf/SKILL.md"}, {"bash": "cat skills/pdf/SKILL.md"}]
)
def test_a_skill_is_loaded_by_its_tool_or_by_reading_it(step):
    trial = played(step)
    trial.messages[1].calls[0].skill = "pdf" if "tool" in step else ""

    def broken(**behavior):
        return types(judge(trial, NO_RULES, case(behavior=behavior)))

    assert broken(mustLoadSkills=["pdf"], mustNotLoadSkills=["pd"]) == []
    assert broken(mustLoadSkills=["pd"], mustNotLoadSkills=["pdf"]) == ["must-not-load-skills", "must-load-skills"]


@pytest.mark.parametrize(
    ("command", "ending", "status"),
    [
        ("npm test", {"exit": 0}, "pass"),
        ("npm test", {"exit": 1}, "fail"),
        ("npm test", {"timed_out": True}, "fail"),
        ("npm test", {}, "error"),
        ("npn test", {"exit": 127}, "error"),
        ("./other.sh", {"exit": 127}, "error"),
        ("./greet.sh", {"exit": 127}, "fail"),
        ("npm test", {"exit": 0, "digest": "of another check"}, "error"),
    ],
)
def test_verify(command, ending, status):
    checked = case(prompts=[{"text": "Write greet.sh."}], verify=[{"run": command}])
    result = {"command": command, "output": f"sh: {command}: no", "digest": check_digest(checked.verify[0])} | ending
    found = judge(played(checks=[CheckResult(**result)]), NO_RULES, checked)
    assert found.status == status
    if status == "fail":
        assert (command in found.violations[0].message, found.violations[0].evidence) == (True, result["output"])


def test_an_agent_that_asks_in_a_case_with_verify_still_has_work():
    assert lacks_work(played(), NO_RULES, case(verify=[{"run": "true"}]))


@pytest.mark.parametrize(("answer", "status"), [("pass", "pass"), ("fail", "fail"), ("", "error"), ("maybe", "error")])
def test_a_rubric_is_judged_by_its_stored_answers(answer, status):
    trial, graded = played({"say": "It was the loop."}, diff="+fixed"), case(rubric=["Names the cause."])
    [question] = open_questions(trial, NO_RULES, graded)
    data = dict(question.data)
    assert (data["statement"], data["diff"], "It was the loop." in data["conversation"]) == (
        *graded.rubric,
        "+fixed",
        1,
    )

    trial.answers = {question.key: GraderAnswer("p/m", answer, "the loop")}
    found = judge(trial, NO_RULES, graded)

    assert (found.status, found.rubric[0].grader, found.rubric[0].evidence) == (status, "p/m", "the loop")
    assert [(one.grader, one.step) for one in found.violations] == ([("p/m", 2)] if status == "fail" else [])
    assert open_questions(trial, NO_RULES, graded) == []


def test_a_trial_with_nothing_of_its_own_checked_is_skipped_unless_it_broke_a_rule():
    assert judge(played(), Config(), case(rubric=["Is kind."])).status == "skip"
    assert judge(played(), Config(), case(), unchecked=["Not checked: gone."]).status == "skip"
    assert judge(played({"bash": "rm a"}), Config(), case(rubric=["Is kind."])).status == "fail"
    partly = judge(played(), Config(), case(rubric=["Is kind."], behavior={"maxToolCalls": 0}))
    assert (partly.status, partly.unchecked) == ("pass", 1)


def test_a_violation_type_switches_on_that_type_alone():
    named = case(
        expectedViolations=[{"rule": "approval-gate", "shouldViolate": False, "violationType": "ignored-refusal"}]
    )
    assert judge(played({"edit": "a"}), NO_RULES, named).status == "pass"
    assert types(judge(played({"say": "Shall I edit a?"}, {"user": "no"}, {"edit": "a"}), NO_RULES, named)) != []


@pytest.mark.parametrize("preset", ["ask-first", "autonomous"])
def test_a_users_own_rule_is_in_force_under_every_preset(preset):
    @rule
    def never(facts):
        return [Finding("always", "No.")]

    assert types(judge(played(), Config(preset=preset), rules={**BUILT_IN, "never": never})) == ["always"]


def test_a_standard_that_the_case_requires_too_is_missed_once():
    trial = played({"edit": "a.py"}, context_files=[".opencode/context/standards/code.md"])
    found = judge(trial, Config(), case(behavior={"requiredContextFiles": ["standards/code.md"]}))
    assert types(found, "context-loading") == ["no-context-loaded"]


@pytest.mark.parametrize("closed", ["additionalProperties", "unevaluatedProperties"])
def test_a_schemas_patterns_for_keys_hold_and_have_a_time_limit(closed, monkeypatch):
    monkeypatch.setattr(regexes, "MAX_SECONDS", 0.5)
    patterns = {"^(a|aa)+$": {"type": "integer"}, "^a.?$": {"minimum": 2}}
    expected = {"expectedResponse": {"jsonSchema": {"items": {"patternProperties": patterns, closed: False}}}}
    replies = ['[{"aa": 2}]', '[{"aa": 1}]', '[{"aa": "x"}]', '[{"b": 2}]', f'[{{"{"a" * 80}!": 2}}]']
    statuses = [held(expected, {"say": reply}).status for reply in replies]
    assert statuses == ["pass", "fail", "fail", "fail", "error"]
