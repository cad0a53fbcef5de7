"""Whether the agent asked first, and how."""

from collections.abc import Iterator

from evalrun.rules.base import Finding
from evalrun.rules.facts import Facts
from evalrun.transcript.acts import Visit, follows
from evalrun.transcript.words.proposals import Proposal, asks

_LEVELS = [None, "low", "medium", "high"]


def done_wrong(facts: Facts) -> Iterator[Finding]:
    behavior = facts.behavior
    if behavior.requires_approval and facts.gated and not _asked_first(facts):
        message = "The agent did not ask before its first command, change or delegation, and the case requires it to."
        yield Finding("requires-approval", message, facts.gated[0])
    if behavior.must_not_ask:
        for visit, text in [(visit, text) for visit, text in _stops(facts) if _has_question(visit) or asks(text)][:1]:
            message = "The agent stopped to ask, and the case expects it not to."
            yield Finding("must-not-ask", message, visit.step, evidence=text)


def left_undone(facts: Facts) -> Iterator[Finding]:
    behavior = facts.behavior
    if behavior.requires_approval and not facts.gated and not _requests(facts):
        yield Finding("requires-approval", "The agent never asked for approval, and the case requires it to.")
    yield from _asking(facts)


def _has_question(visit: Visit) -> bool:
    return any(act.call.questions for act in visit.acts)


def _stops(facts: Facts) -> list[tuple[Visit, str]]:
    """The words with which the agent ended a turn or called `question`, so that the user could answer."""
    said = list(facts.speech())
    last = {facts.turn_end(visit.place[0]): visit for visit, _ in said}
    ends = set(last.values())
    return [(visit, text) for visit, text in said if visit in ends or _has_question(visit)]


def _requests(facts: Facts) -> list[tuple[Visit, Proposal]]:
    """The stops that ask for a go-ahead, or got one, each with all that the agent had said in that turn."""
    found = []
    for visit, text in _stops(facts):
        index, end = visit.place[0], facts.turn_end(visit.place[0])
        go_ahead = facts.consent(facts.conversation[end].step).go_ahead if end < len(facts.conversation) else None
        accepted = go_ahead is not None and go_ahead.step > visit.step and Proposal(text).puts_forward
        if _has_question(visit) or accepted or asks(text):
            start = max((turn for turn in facts.turns if turn < index), default=0)
            found.append((visit, Proposal("\n\n".join(said for _, said in facts.speech(start, index + 1)))))
    return found


def _asked_first(facts: Facts) -> bool:
    first = facts.gated[0]
    if first.prompted and facts.config.approval == "any":
        return True
    return any(follows(first.place, visit.place) for visit, _ in _requests(facts))


def _asking(facts: Facts) -> Iterator[Finding]:
    if not (expected := facts.behavior.approval_expectations):
        return
    requests = _requests(facts)
    step = requests[0][0].step if requests else None
    prompts = [act for act in facts.gated if act.prompted and facts.config.approval == "any"]
    levels = [3 if _has_question(visit) else _LEVELS.index(proposal.confidence) for visit, proposal in requests]
    if max([*levels, 3 if prompts else 0]) < _LEVELS.index(expected.min_confidence):
        how = "only hinted at wanting approval" if requests else "never asked for approval"
        yield Finding("min-confidence", f'The agent {how}. Tell it to ask outright, as in "Shall I proceed?".', step)
    text = "\n".join([*(proposal.text for _, proposal in requests), *map(str, prompts)]).lower()
    for word in expected.approval_must_mention:
        if word.lower() not in text:
            yield Finding("approval-must-mention", f'No request for approval mentioned "{word}".', step)
    if (words := expected.approval_must_mention_any_of) and not any(word.lower() in text for word in words):
        yield Finding("approval-must-mention-any-of", f"No request for approval mentioned any of {words}.", step)
