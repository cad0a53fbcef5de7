"""Which context files the agent read, and by when."""

from collections.abc import Iterator

from evalrun.cases.turn import Turn
from evalrun.rules.base import Finding
from evalrun.rules.expectations.denials import denial
from evalrun.rules.facts import Facts
from evalrun.rules.standards import CONTEXT, context_reads, named_reads
from evalrun.transcript.acts import follows


def left_undone(facts: Facts) -> Iterator[Finding]:
    behavior, denied = facts.behavior, denial(facts, ["read"])
    change = next((act for act in facts.acts if act.ran and act.effects.written), None)
    places = [place for found in context_reads(facts).values() for place in found]
    if behavior.requires_context and not any(not change or follows(change.place, place) for place in places):
        when = " before its first change" if change else ""
        yield Finding("requires-context", f"The agent read nothing under {CONTEXT}{when}.{denied}", change)
    if (names := behavior.expected_context_files) and not named_reads(facts, names):
        yield Finding("expected-context-files", f"The agent never read {' or '.join(names)}.{denied}")
    for name in behavior.required_context_files:
        if not named_reads(facts, [name]):
            yield Finding("required-context-files", f"The agent never read {name}.{denied}")
    for number, (turn, end) in enumerate(_turn_ends(facts), 1):
        step = facts.conversation[end - 1].number if end else None
        when = f"by the end of turn {number}"
        if turn.context_file and not any(place[0] < end for place in named_reads(facts, [turn.context_file])):
            yield Finding("context-file", f"The agent had not read {turn.context_file} {when}.{denied}", step)
        elif turn.expect_context and not any(place[0] < end for place in places):
            yield Finding("expect-context", f"The agent had read nothing under {CONTEXT} {when}.{denied}", step)


def _turn_ends(facts: Facts) -> list[tuple[Turn, int]]:
    """A turn of the case lasts until its next one, and so includes the simulated user's answers in between."""
    turns = facts.case.prompts if facts.case else []
    starts: list[int] = []
    for turn in turns:
        later = [index for index in facts.turns if not starts or index > starts[-1]]
        same = [index for index in later if facts.conversation[index].message.text.strip() == turn.text.strip()]
        starts.append((same or later or [len(facts.conversation)])[0])
    return list(zip(turns, [*starts[1:], len(facts.conversation)], strict=False))
