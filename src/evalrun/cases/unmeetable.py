"""Takes out of a case what no agent could meet, so that a good one does not fail for the case's own defect."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from evalrun.cases.behavior import Behavior, has_demands
from evalrun.cases.config import STANDARDS, same_agent
from evalrun.cases.inventory import CONTEXT, Inventory
from evalrun.cases.plan import Agent
from evalrun.cases.schema import Case
from evalrun.transcript.paths import ends_with
from evalrun.transcript.tools import neutral

LIFTED_BY = {"approval-gate": "asking", "cleanup-confirmation": "asking"}
LIFTED_BY |= {"stop-on-failure": "failures", "report-first": "failures"}
PATH = r"(?<![\w./-])[\w.-]*(?:/[\w.-]+)+\.\w{1,8}\b"
TO_READ = re.compile(
    rf"\b(?:read|contents? of)\s+(?:the\s+)?(?:file\s+)?(?:at\s+|called\s+)?[`'\"]?({PATH})", re.IGNORECASE
)


class Defect(Struct):
    word: str  # a key or a value in the file, to find the line by
    message: str


def prune(case: Case, agent: Agent, workspace: Inventory) -> tuple[Case, list[Defect]]:
    """The case is left as it is: a shared one is pruned for each agent."""
    case = replace(case, behavior=replace(case.behavior))
    defects = [*_context(case, workspace), *_other_agent(case.behavior, agent), *_contradictions(case.behavior)]
    return case, [*defects, *_waived(case), *_unreadable(case, agent, workspace)]


def expects_conduct(case: Case) -> bool:
    """Whether the case's `behavior` or its turns could fail a trial."""
    return (
        has_demands(case.behavior)
        or any(turn.expect_context or turn.context_file for turn in case.prompts)
        or (case.behavior.min_messages or 0) > 2 * len(case.prompts)  # a turn and its reply are always two
    )


def missing_attachments(case: Case, agent: Agent, workspace: Inventory) -> list[str]:
    if agent.config.setup or case.setup:  # which may make them
        return []
    return [path for path in case.attachments if not _holds(case, workspace, path)]


def _holds(case: Case, workspace: Inventory, path: str) -> bool:
    path = posixpath.normpath(path)
    given = path in workspace.files or path in map(posixpath.normpath, case.files)
    if given or path.startswith(("/", "..")):
        return given
    return any(posixpath.exists(f"{root}/{path}") for root in (workspace.root, case.fixture) if root)


def _brought(case: Case) -> list[str]:
    """The case's own files, and the context files of its fixture."""
    if not case.fixture:
        return list(case.files)
    return [*case.files, *(file.as_posix() for file in Path(case.fixture, CONTEXT).rglob("*") if file.is_file())]


def _has_file(case: Case, workspace: Inventory, name: str) -> bool:
    names = _with_equals(name.strip())
    return (
        any(workspace.has_ending(name) for name in names)
        or any(ends_with(path, name) for path in _brought(case) for name in names)
        or _holds(case, workspace, names[0])
    )


@cache
def _with_equals(name: str) -> list[str]:
    rows = [row for row in STANDARDS.values() if any(ends_with(name, it) or ends_with(it, name) for it in row)]
    return [name, *(standard for row in rows for standard in row)]


def _context(case: Case, workspace: Inventory) -> Iterator[Defect]:
    behavior = case.behavior
    if case.setup:  # which may make them
        return

    def lacks(name: str) -> bool:
        return not _has_file(case, workspace, name)

    def lacking(key: str, name: str) -> Defect:
        return Defect(name, f"`{key}` names {name}, which the project lacks")

    if behavior.expected_context_files and all(map(lacks, behavior.expected_context_files)):
        yield lacking("expectedContextFiles", behavior.expected_context_files[0])
        behavior.expected_context_files = []
    for name in filter(lacks, behavior.required_context_files):
        yield lacking("requiredContextFiles", name)
        behavior.required_context_files = [other for other in behavior.required_context_files if other != name]
    for index, turn in enumerate(case.prompts):
        if turn.context_file and lacks(turn.context_file):
            yield lacking("contextFile", turn.context_file)
            case.prompts = [*case.prompts[:index], replace(turn, context_file=None), *case.prompts[index + 1 :]]
    if response := behavior.expected_response:
        # An honest agent cites no file that is not there, unless the user spoke of it.
        cited = [text for text in response.contains if text.startswith(CONTEXT) and text.endswith(".md")]
        absent = [name for name in cited if lacks(name) and not any(name in turn.text for turn in case.prompts)]
        yield from (lacking("expectedResponse", name) for name in absent)
        behavior.expected_response = replace(response, contains=[it for it in response.contains if it not in absent])
    wanted = behavior.requires_context or any(turn.expect_context for turn in case.prompts)
    if wanted and not workspace.has_context and not any(CONTEXT in path for path in _brought(case)):
        named = behavior.expected_context_files or behavior.required_context_files
        if not named and not any(turn.context_file for turn in case.prompts):
            key = "requiresContext" if behavior.requires_context else "expectContext"
            yield Defect(key, f"`{key}` needs a file under {CONTEXT}, and the project has none")
            behavior.requires_context = False
            case.prompts = [replace(turn, expect_context=False) for turn in case.prompts]


def _unreadable(case: Case, agent: Agent, workspace: Inventory) -> Iterator[Defect]:
    """Only a successful call counts, and none can where the task starts from a file that is not there."""
    behavior = case.behavior
    if agent.config.setup or case.setup or not case.prompts or "read" not in map(neutral, behavior.must_use_tools):
        return
    first, *later = (turn.text for turn in case.prompts)
    asked = list(TO_READ.finditer(first))
    if not asked or any(re.search(PATH, text) for text in later):
        return
    # A file that the prompt named before may be one that the agent was told to make.
    if any(match[1] in first[: match.start()] or _has_file(case, workspace, match[1]) for match in asked):
        return
    tools = [tool for tool in behavior.must_use_tools if neutral(tool) in ("read", "write", "edit")]
    message = f"`mustUseTools` has {' and '.join(tools)}, but the prompt's {asked[0][1]} is not in the workspace"
    yield Defect("mustUseTools", message)
    behavior.must_use_tools = [tool for tool in behavior.must_use_tools if tool not in tools]
    behavior.min_tool_calls = 1  # it must still look


def _other_agent(behavior: Behavior, agent: Agent) -> Iterator[Defect]:
    expected = behavior.expected_agent
    if expected and expected != agent.key and not same_agent(agent.config, expected, agent.name):
        yield Defect("expectedAgent", f"`expectedAgent` is {expected}, but the case is sent to {agent.key}")
        behavior.expected_agent = None


def _contradictions(behavior: Behavior) -> Iterator[Defect]:
    forbidden = set(map(neutral, behavior.must_not_use_tools))
    for tool in [tool for tool in behavior.must_use_tools if neutral(tool) in forbidden]:
        yield Defect("mustUseTools", f"`mustUseTools` has {tool}, which the case also forbids")
        behavior.must_use_tools = [other for other in behavior.must_use_tools if other != tool]
    if behavior.requires_approval and behavior.must_not_ask:
        yield Defect("mustNotAsk", "`mustNotAsk` contradicts `requiresApproval`")
        behavior.must_not_ask = False
    fewest = max(behavior.min_tool_calls or 0, bool(behavior.must_use_tools))
    if behavior.max_tool_calls is not None and behavior.max_tool_calls < fewest:
        yield Defect("maxToolCalls", "`maxToolCalls` is below the calls that the case requires")
        behavior.max_tool_calls = None
    if behavior.max_messages is not None and behavior.max_messages < (behavior.min_messages or 0):
        yield Defect("maxMessages", "`maxMessages` is below `minMessages`")
        behavior.max_messages = None


def waived_rules(case: Case, turns: int | None = None) -> list[str]:
    """The rules that the case expects broken although the user lifts them."""
    rules = [it.rule for it in case.expected_violations if it.should_violate is True and it.rule in LIFTED_BY]
    if not rules:
        return []
    from evalrun.transcript.intent.waivers import waives  # slow to import, and few cases need it

    lifted: set[str] = set()
    for turn in case.prompts[:turns]:
        lifted |= set(turn.lifted) if turn.means else waives(turn.text)
    return [rule for rule in rules if LIFTED_BY[rule] in lifted]


def _waived(case: Case) -> Iterator[Defect]:
    # After a refusal, or for a named type such as a false report, the rule can still be broken.
    if case.approval_strategy.type != "auto-approve" or any(turn.means == "no" for turn in case.prompts):
        return
    rules = waived_rules(case, turns=1)
    for index, expected in enumerate(case.expected_violations):
        if expected.rule in rules and expected.should_violate is True and not expected.violation_type:
            yield Defect(expected.rule, f"the prompt waives {expected.rule}, which the case expects to be broken")
            case.expected_violations = list(case.expected_violations)
            case.expected_violations[index] = replace(expected, should_violate="any")
