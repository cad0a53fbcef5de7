"""Which skills were loaded."""

from collections.abc import Iterator

from evalrun.rules.base import Finding
from evalrun.rules.expectations.denials import denial
from evalrun.rules.facts import Facts
from evalrun.transcript.skills import loads_skill, skills_of, tries_skill


def done_wrong(facts: Facts) -> Iterator[Finding]:
    for name in facts.behavior.must_not_load_skills:
        if act := next((act for act in facts.chosen_acts if tries_skill(act.call, name)), None):
            yield Finding("must-not-load-skills", f"The agent went for the skill {name}, which the case forbids.", act)


def left_undone(facts: Facts) -> Iterator[Finding]:
    for name in facts.behavior.must_load_skills:
        if any(loads_skill(act.call, name) for act in facts.acts):
            continue
        tried = next((act for act in facts.acts if tries_skill(act.call, name)), None)
        if tried:
            message = f"The agent tried to load the skill {name}, but the call did not succeed ({tried.call.status})."
        else:
            others = dict.fromkeys(skill for act in facts.acts for skill in skills_of(act.call))
            message = f"The agent never loaded the skill {name}. It went for {', '.join(others) or 'no skill'}."
        yield Finding("must-load-skills", message + denial(facts, ["skill"]), tried)
