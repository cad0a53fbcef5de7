"""Exported sessions, which have no case: what they are held to, and each subagent's share of the verdict."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from evalrun.cases.config import Config, rule_name
from evalrun.errors import InputError, did_you_mean
from evalrun.grading.grade import GradingSpec
from evalrun.grading.user_rules import load_rules
from evalrun.opencode.exports import link_children, started_sessions
from evalrun.project import find_project
from evalrun.rules.base import Rule
from evalrun.rules.verdict import Status, Verdict
from evalrun.transcript.metrics import Metrics, measure
from evalrun.transcript.model import Transcript, steps


class JudgedSession(Struct, kw_only=True):
    name: str  # its file, or its id
    verdict: Verdict
    tool_calls: int  # its own, without its subagents'
    metrics: Metrics
    subagents: "list[JudgedSession]" = []  # those given along with it, each with the part that its steps caused


class Family(Struct, kw_only=True):
    """A session, with the sessions of its subagents in their places."""

    name: str
    transcript: Transcript
    subagents: Mapping[str, tuple[str, Transcript]] = {}  # each one's name and transcript, by its id

    def judged(self, verdict: Verdict) -> JudgedSession:
        """Share the whole's verdict out."""
        session = _judged(self.name, self.transcript, verdict)
        walked = steps(self.transcript.messages) if self.subagents else []
        calls = [call for step in walked for call in step.message.calls if call.session in self.subagents]
        owners = {id(message): call.session for call in calls for message in call.messages}
        own_steps = defaultdict(set)
        for step in walked:
            if owner := owners.get(id(step.message)):
                own_steps[owner].add(step.number)
        for owner, numbers in own_steps.items():
            session.subagents.append(_judged(*self.subagents[owner], _share(verdict, numbers)))
        return session


class Exports:
    """The sessions that were given, read one at a time, so that a thousand take no more memory than one."""

    def __init__(self, readers: Mapping[str, Callable[[], Transcript]]) -> None:
        self.readers = readers  # by name
        self.unreadable: list[str] = []  # why, for each
        self.subagents: set[str] = set()  # the names of those that turned out to be a part of another

    def families(self) -> Iterator[Family]:
        """Give a session that starts no other and names no parent at once, and the rest when all are read."""
        related: dict[str, Transcript] = {}
        given_out: dict[str, str] = {}  # names by id
        for name, read in self.readers.items():
            try:
                transcript = read()
            except InputError as error:
                self.unreadable.append(str(error))
                continue
            if transcript.parent or started_sessions(transcript):
                related[name] = transcript
            else:
                given_out[transcript.session] = name
                yield Family(name=name, transcript=transcript)
        # A bare array of messages does not say that it is a subagent's.
        started = {session for transcript in related.values() for session in started_sessions(transcript)}
        related |= {given_out[session]: self.readers[given_out[session]]() for session in started & given_out.keys()}
        placed = link_children(related.values())
        subagents = {one.session: (name, one) for name, one in related.items() if one.session in placed}
        self.subagents = {name for name, one in related.items() if one.session in placed}
        for name, transcript in related.items():
            if name not in self.subagents:
                yield Family(name=name, transcript=transcript, subagents=subagents)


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


def _judged(name: str, transcript: Transcript, verdict: Verdict) -> JudgedSession:
    tool_calls = sum(len(message.calls) for message in transcript.messages)
    return JudgedSession(name=name, verdict=verdict, tool_calls=tool_calls, metrics=measure(transcript))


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
