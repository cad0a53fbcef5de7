"""How often a skill loaded for its trigger queries."""

from collections.abc import Iterator

from evalrun.results.record import Result
from evalrun.stats import wilson
from evalrun.wording import percent


def load_rate(results: list[Result]) -> str:
    """The share of these queries' trials in which the skill loaded, with its interval."""
    loaded = sum(result.loaded for result in results)
    judged = sum(result.judged for result in results)
    low, high = wilson(loaded, judged)
    return f"{loaded} of {judged} ({percent(loaded / judged)}; 95% interval {low:.0%} to {high:.0%})"


def describe_query(result: Result) -> str:
    """Nothing for a case that is no trigger query, or has no verdict."""
    if result.should_trigger is None or not result.judged:
        return ""
    return f"should {'load' if result.should_trigger else 'not load'}; loaded in {load_rate([result])}"


def trigger_facts(results: list[Result]) -> Iterator[tuple[str, str]]:
    """For each skill, a line on the queries that should load it and one on those that should not."""
    queries = [result for result in results if result.should_trigger is not None and result.judged]
    for skill in sorted({result.agent for result in queries}):
        for should, words in ((True, "where it should"), (False, "where it should not")):
            if group := [result for result in queries if (result.agent, result.should_trigger) == (skill, should)]:
                yield "Skill loaded", f"{skill}, {words}: {load_rate(group)}"
