"""Every way to write a case comes out as the one form."""

import textwrap

import msgspec
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from evalrun.cases.hashing import case_hash
from evalrun.cases.problems import errors_in
from evalrun.cases.reading.loading import read_cases
from evalrun.cases.reading.nodes import MAX_BYTES, parse


def read(tmp_path, text):
    file = tmp_path / "sample.yaml"
    file.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
    return read_cases(file)


def load(tmp_path, text):
    file = read(tmp_path, text)
    assert errors_in(file.found.problems) == []
    return [loaded.case for loaded in file.cases]


def test_a_prompt_is_enough(tmp_path):
    [case] = load(tmp_path, "prompt: Hello")
    assert (case.id, [turn.text for turn in case.prompts]) == ("sample", ["Hello"])


def test_a_scalar_is_what_its_key_wants(tmp_path):
    text = "id: 007\nprompts: [{text: yes}, no, 1.10, null]\nbehavior: {requiresApproval: Yes, mustContain: [404]}"
    [case] = load(tmp_path, text)
    assert [case.id, *(turn.text for turn in case.prompts)] == ["007", "yes", "no", "1.10", "null"]
    assert case.behavior.requires_approval is True
    assert case.behavior.expected_response.contains == ["404"]


@pytest.mark.parametrize(
    ("written", "folded"),
    [
        ("behavior: {forbiddenTools: [a], mustNotUseTools: [b]}", {"mustNotUseTools": ["b", "a"]}),
        (
            "behavior: {mustContain: [a], mustNotContain: [b], expectedResponse: {contains: [c]}}",
            {"expectedResponse": {"contains": ["c", "a"], "notContains": ["b"]}},
        ),
        ("expectedOutput: [{type: contains, text: a}]", {"expectedResponse": {"contains": ["a"]}}),
        (
            "expected: {pass: true, minMessages: 1, maxMessages: 4, toolCalls: [bash], filesModified: [a]}",
            {"minMessages": 1, "maxMessages": 4, "mustUseTools": ["bash"], "filesModified": ["a"]},
        ),
        (
            "assertions: [{type: tool_called, tool: task, with_args: {n: 1}}, {type: output_contains, value: a}]",
            {"mustCall": [{"tools": ["task"], "withArgs": {"n": 1}}], "expectedResponse": {"contains": ["a"]}},
        ),
        (
            "expectations: [{type: context_loaded, contexts: [a.md]}, {type: tool_usage, tools: [a], min_count: 2}]",
            {"requiredContextFiles": ["a.md"], "mustCall": [{"tools": ["a"], "minCount": 2}]},
        ),
        (
            "evaluators: [{type: delegation, config: {should_delegate: true, expected_subagent: a}}]",
            {"shouldDelegate": True, "delegationExpectations": {"subagentType": "a"}},
        ),
        (
            "evaluators: [{type: context_bundle, config: {should_create_bundle: true, bundle_location: out/}}]",
            {"filesModified": ["out/**"]},
        ),
        (
            "evaluators: [{type: approval_gate, config: {should_request_approval: true, approval_keywords: [a]}}]",
            {"requiresApproval": True, "approvalExpectations": {"approvalMustMentionAnyOf": ["a"]}},
        ),
        (
            "evaluators: [{type: response_quality, config: {should_contain: [a], min_length: 9}}]",
            {"expectedResponse": {"contains": ["a"], "minLength": 9}},
        ),
        ("evaluators: [{type: context_loading, config: {required_files: [a]}}]", {"requiredContextFiles": ["a"]}),
        (
            "expected_behavior: {approval_requested: false, tool_used: read, context_loaded: true}",
            {"mustNotAsk": True, "mustUseTools": ["read"], "requiresContext": True},
        ),
    ],
)
def test_older_keys_become_behavior(tmp_path, written, folded):
    [case] = load(tmp_path, f"prompt: Hello\n{written}")
    assert msgspec.to_builtins(case.behavior) == folded
    assert case.evaluators is None


@pytest.mark.parametrize("head", ["", "name: List\ntests:\n", "description: List\ntest_cases:\n"])
def test_lists(tmp_path, head):
    items = "- {id: a, input: Hi, evaluators: [Approval_Gate], pass_threshold: 75}\n- {id: b, prompt: Ho}"
    first, second = load(tmp_path, head + items)
    assert (first.prompts[0].text, first.evaluators, first.pass_threshold) == ("Hi", ["approval-gate"], 75)
    assert second.id == "b"


def test_how_a_file_was_saved_and_its_script_leave_the_hash_alone(tmp_path):
    def hash_of(text):
        return case_hash(load(tmp_path, text)[0])

    clean = hash_of("prompt: |\n  Hi\n  there\n")
    assert (
        hash_of(b"\xef\xbb\xbf---\r\nprompts:\r\n- text: |\r\n    Hi\r\n    there\r\nscript: [Ho]\r\n---\r\n") == clean
    )
    assert hash_of("prompt: |\n  Hi\n  you\n") != clean


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
CHAIN = "a0: &a0 x\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 2000))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("prompt: a\nbehaviour: {}", 2, "Did you mean behavior?"),
        ("prompt: a\nmustUseTools: [read]", 2, "belongs under `behavior`"),
        ("prompt: a\nbehavior:\n  mustNotUseTools: bash, write", 3, "Write [bash, write]"),
        ("prompt: a\nbehavior:\n  maxToolCalls: -1", 3, "whole number"),
        ("prompt: a\napprovalStrategy:\n  type: auto-aprove", 3, "Did you mean auto-approve?"),
        ("prompt: a\nexpectedViolations:\n- rule: a", 3, "needs `shouldViolate`"),
        ("prompt: a\nprompt: b", 2, "line 1 too"),
        ("id: a", 1, "no prompt"),
        ("# nothing", 1, "holds no case"),
        ("prompt: a\n---\nprompt: b", 3, "second YAML document"),
        ("id: a\nprompt: Do this: now", 2, "not valid YAML"),
        ("prompt: a\nbehavior:\n\tmustNotAsk: true", 3, "not tabs"),
        ("id:\xa0a\nprompt: b", 2, "no-break space"),
        ("id: a\nprompt: !important", 2, "quotes"),
        ("id: a\nprompt: \x07", 2, "control character"),
        (b"id: a\nprompt: caf\xe9", 2, "UTF-8"),
        ("- {id: a, prompt: a}\n- {id: a, prompt: b}", 2, "Rename one"),
        ("prompt: a\nscript:\n- {read: a, bash: b}", 3, "read and bash"),
        ("prompt: a\nscript:\n- Done: all good", 3, "put quotes"),
        ("prompt: a\nscript:\n- task: a\n  script:\n  - {read: a, old: b}", 5, "goes with `edit`"),
        ("prompt: a\ncontrol:\n  fails: a\n  script:\n  - calls:\n    - {}", 6, "does nothing"),
        ("prompt: a\nfiles:\n  ok: a\n  ../x: a", 4, "out of the workspace"),
        ("prompt: a\nfiles:\n  /tmp/../etc/x: a", 3, "out of the workspace"),
        ("prompt: a\nfiles:\n  /etc/x: a", 3, "out of the workspace"),
        ("prompt: a\nfiles:\n  .git/hooks/x: a", 3, "git's own"),
        ("prompt: a\nfiles:\n  a: a\n  a/b: b", 4, "a file too"),
        ("prompt: a\nbehavior:\n  contentExpectations:\n  - filePath: a\n    mustMatch: (", 5, "regular expression"),
        ("prompt: a\nassertions:\n- type: tool_called", 3, "needs `tool`"),
        ("prompt: a\nminPassRate: 80", 2, "such as 0.8"),
        ("a: &a [*a]", 1, "no anchor"),
        pytest.param(BOMB, 11, "aliases written out", id="alias bomb"),
        pytest.param(CHAIN, 65, "levels deep", id="alias chain"),
        pytest.param("[" * 500_000, 1, "nest", id="nested brackets"),
        pytest.param("- " * 500_000, 1, "levels deep", id="nested lists"),
        pytest.param("#" * (MAX_BYTES + 1), 1, "larger than", id="size"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, line, words):
    [problem] = errors_in(read(tmp_path, text).found.problems)
    assert words in problem.message
    assert problem.line == line


def test_merge_keys_and_temporary_files(tmp_path):
    text = "- &base {id: a, prompt: Hi, files: {/tmp/a.log: x, empty.txt: }}\n- {<<: *base, id: b}"
    _, case = load(tmp_path, text)
    assert (case.id, case.files) == ("b", {"/tmp/a.log": "x", "empty.txt": ""})


KEYS = st.sampled_from("id prompt prompts text behavior script calls task files control evaluators tests type".split())
SCALARS = st.none() | st.booleans() | st.integers(-9, 9) | st.text("ab /.:#\n", max_size=5)
DATA = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4))


@given(st.dictionaries(KEYS, DATA))
def test_any_data_gives_cases_or_errors(tmp_path_factory, data):
    text = yaml.safe_dump(data)
    assert parse(text).data() == data
    file = read(tmp_path_factory.getbasetemp(), text.encode())
    assert errors_in(file.found.problems) or (file.cases and all(loaded.case.prompts for loaded in file.cases))
