"""Exported sessions, which have no case: what they are held to, and each subagent's share of the verdict."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from evalrun.cases.config import Config, rule_name
from evalrun.errors import InputError, did_you_mean
from evalrun.grading.grade import GradingSpec
from evalrun.grading.user_rules import load_rules
from evalrun.project import find_project
from evalrun.rules.base import Rule
from evalrun.rules.verdict import Status, Verdict
from evalrun.transcript.model import Transcript, steps


class JudgedSession(Struct, kw_only=True):
    name: str  # its file, or its id
    verdict: Verdict
    transcript: Transcript  # not redacted
    subagents: "list[JudgedSession]" = []  # those given along with it, each with the part that its steps caused


def export_spec(
    folder: Path | None = None,
    *,
    agent: str | None = None,
    preset: Literal["ask-first", "autonomous"] | None = None,
    only: Sequence[str] = (),
) -> GradingSpec:
    """The config and rules of an agent of the project in `folder`; with none named, the built-in ones."""
    config, rule_files = Config(), []
    if agent:
        from evalrun.cases.agents import find_agent

        found = find_agent(find_project(folder), agent)
        config, rule_files = found.config, found.rule_files
    rules = load_rules(rule_files)
    for name in config.evaluators or []:
        known_rule(name, rules)
    if preset:
        config = replace(config, preset=_known_preset(preset), evaluators=None)
    if only:
        names = [known_rule(name, rules) for given in only for name in given.split(",")]
        config = replace(config, evaluators=names)
        rules = {name: rule for name, rule in rules.items() if name in names}
    return GradingSpec(config=config, rules=rules)


def known_rule(name: str, rules: Mapping[str, Rule]) -> str:
    """The canonical name of one of these rules."""
    if rule_name(name) not in rules:
        raise InputError(f"There is no rule {name}.{did_you_mean(name, rules, 1)} `evalrun rules` lists them.")
    return rule_name(name)


def judged_with_subagents(
    name: str, transcript: Transcript, verdict: Verdict, subagents: Mapping[str, tuple[str, Transcript]]
) -> JudgedSession:
    """`subagents` holds the name and the transcript of each subagent's session that was given, by its id."""
    session = JudgedSession(name=name, verdict=verdict, transcript=transcript)
    if not subagents:
        return session
    walked = steps(transcript.messages)
    calls = [call for step in walked for call in step.message.calls if call.session in subagents]
    owners = {id(message): call.session for call in calls for message in call.messages}
    own_steps = defaultdict(set)
    for step in walked:
        if owner := owners.get(id(step.message)):
            own_steps[owner].add(step.number)
    for owner, numbers in own_steps.items():
        name, transcript = subagents[owner]
        session.subagents.append(JudgedSession(name=name, verdict=_share(verdict, numbers), transcript=transcript))
    return session


def _known_preset(name: str) -> Literal["ask-first", "autonomous"]:
    match rule_name(name):
        case "ask-first":
            return "ask-first"
        case "autonomous":
            return "autonomous"
    raise InputError(f"There is no preset {name}. Write ask-first or autonomous.")


def _share(verdict: Verdict, own_steps: set[int]) -> Verdict:
    """The part of a verdict that these steps caused."""
    violations = [violation for violation in verdict.violations if violation.step in own_steps]
    cleared = {violation.rule for violation in verdict.violations} - {violation.rule for violation in violations}
    rules = {name: "pass" if name in cleared else outcome for name, outcome in verdict.rules.items()}
    status: Status = "error" if "unknown" in rules.values() else "pass"
    if any(violation.fatal for violation in violations):
        status = "fail"
    return Verdict(status=status, rules=rules, violations=violations, reason=verdict.reason)
